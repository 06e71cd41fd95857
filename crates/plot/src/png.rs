//! Rasterises a picture's elements with tiny-skia. Text is filled as outlines of a bundled font.

use tiny_skia::{
    FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use crate::element::{Align, DASHES, Element, Pen, Text};
use crate::{Color, Point};

/// PNG's signature and its first chunk.
pub const HEADER_BYTES: usize = 33;
/// The chunk that names the maker of a file, between its length and its CRC-32.
pub const SOFTWARE: &[u8] = b"\0\0\0\x12tEXtSoftware\0Hotelling\x49\x26\x7a\x55";

/// A picture could not become a PNG file.
#[derive(Debug, thiserror::Error)]
#[error("cannot encode the picture as PNG: {0}")]
pub struct PngError(String);

pub fn encode(size: Point, elements: &[Element], density: u8) -> Result<Vec<u8>, PngError> {
    let [width, height] = [size.0, size.1].map(|length| (length * f64::from(density)) as u32);
    let mut pixmap = Pixmap::new(width, height)
        .ok_or_else(|| PngError(format!("it has {width} by {height} pixels")))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    let font = Face::parse(dejavu::sans::regular(), 0).map_err(|e| PngError(e.to_string()))?;

    let mut raster = Raster { pixmap, font };
    raster.draw_all(elements, Transform::from_scale(density.into(), density.into()));
    let mut bytes = raster.pixmap.encode_png().map_err(|error| PngError(error.to_string()))?;
    bytes.splice(HEADER_BYTES..HEADER_BYTES, SOFTWARE.iter().copied());
    Ok(bytes)
}

struct Raster {
    pixmap: Pixmap,
    font: Face<'static>,
}

impl Raster {
    fn draw_all(&mut self, elements: &[Element], place: Transform) {
        for element in elements {
            self.draw(element, place);
        }
    }

    fn draw(&mut self, element: &Element, place: Transform) {
        match element {
            Element::Line { points, pen } => self.stroke(through(points), *pen, place),
            Element::Polygon { corners, color, opacity } => {
                self.fill(through(corners), &paint(*color, *opacity), place);
            }
            Element::Rectangle { area, color } => {
                let [x, y, width, height] =
                    [area.left, area.top, area.width, area.height].map(|length| length as f32);
                let path = Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect);
                self.fill(path, &paint(*color, 1.0), place);
            }
            Element::Disc { centre: (x, y), radius, color, opacity } => {
                let path = PathBuilder::from_circle(*x as f32, *y as f32, *radius as f32);
                self.fill(path, &paint(*color, *opacity), place);
            }
            Element::Text(text) => self.write(text, place),
            Element::Hinted { elements, .. } => self.draw_all(elements, place),
            Element::Moved { by: (x, y), elements } => {
                self.draw_all(elements, place.pre_translate(*x as f32, *y as f32));
            }
        }
    }

    /// A path without extent is `None`, and leaves no ink.
    fn fill(&mut self, path: Option<Path>, paint: &Paint<'_>, place: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, paint, FillRule::Winding, place, None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, pen: Pen, place: Transform) {
        let Some(path) = path else { return };
        let dash = StrokeDash::new(DASHES.map(f32::from).into(), 0.0).filter(|_| pen.dashed);
        let (width, line_join) = (pen.width as f32, LineJoin::Round);
        let stroke = Stroke { width, line_join, dash, ..Stroke::default() };
        self.pixmap.stroke_path(&path, &paint(pen.color, 1.0), &stroke, place, None);
    }

    fn write(&mut self, text: &Text, place: Transform) {
        let mut line = Outlines::default();
        for character in text.content.chars() {
            // Glyph 0 is the box that stands for a character that the font lacks.
            let glyph = self.font.glyph_index(character).unwrap_or_default();
            self.font.outline_glyph(glyph, &mut line);
            line.advance += f32::from(self.font.glyph_hor_advance(glyph).unwrap_or(0));
        }
        let (share_before_point, degrees) = match text.align {
            Align::Left => (0.0, 0.0),
            Align::Centre => (0.5, 0.0),
            Align::Right => (1.0, 0.0),
            Align::Upward => (0.5, -90.0),
        };
        let scale = text.size as f32 / f32::from(self.font.units_per_em());
        let place = place
            .pre_translate(text.at.0 as f32, text.at.1.round() as f32)
            .pre_rotate(degrees)
            .pre_scale(scale, -scale)
            .pre_translate(-share_before_point * line.advance, 0.0);
        self.fill(line.path.finish(), &paint(text.color, 1.0), place);
    }
}

fn paint(Color([red, green, blue]): Color, opacity: f64) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (255.0 * opacity).round() as u8);
    paint
}

fn through(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.0 as f32, first.1 as f32);
    rest.iter().for_each(|&(x, y)| path.line_to(x as f32, y as f32));
    path.finish()
}

/// The glyphs of one line, in the font's units, which count upwards.
#[derive(Default)]
struct Outlines {
    path: PathBuilder,
    /// Where the next glyph starts.
    advance: f32,
}

impl OutlineBuilder for Outlines {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.advance + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.advance + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.advance + x1, y1, self.advance + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.advance + x1, y1, self.advance + x2, y2, self.advance + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
