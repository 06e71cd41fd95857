//! Drawing in pixels, from the top left, on a kuva scene.

use std::fmt::Write;

use kuva::render::color::Color as KuvaColor;
use kuva::render::render::{PathData, Primitive, TextAnchor};

use crate::{Color, Picture, Point, text};

/// The size of all text but titles, in pixels.
pub const TEXT: f64 = 13.0;
/// The empty border of a picture.
pub const MARGIN: f64 = 14.0;

/// A rectangle in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn centre(self) -> Point {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn corners(self) -> [Point; 4] {
        let (left, top, right, bottom) = (self.left, self.top, self.right(), self.bottom());
        [(left, top), (right, top), (right, bottom), (left, bottom)]
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.left..=self.right()).contains(&x) && (self.top..=self.bottom()).contains(&y)
    }

    pub fn nearest(self, (x, y): Point) -> Point {
        (x.clamp(self.left, self.right()), y.clamp(self.top, self.bottom()))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right()
            && other.left < self.right()
            && self.top < other.bottom()
            && other.top < self.bottom()
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub color: Color,
    pub width: f64,
    pub dashed: bool,
}

impl Pen {
    pub fn solid(color: Color, width: f64) -> Self {
        Self { color, width, dashed: false }
    }
}

/// Where text lies from its point.
#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading from bottom to top.
    Upward,
}

/// A picture in the making.
#[derive(Debug, Default)]
pub struct Canvas {
    elements: Vec<Primitive>,
}

impl Canvas {
    pub fn stroke(&mut self, points: &[Point], pen: Pen) {
        self.elements.push(Primitive::PolyLine {
            points: points.iter().map(|&(x, y)| (snap(x), snap(y))).collect(),
            stroke: kuva_color(pen.color),
            stroke_width: pen.width,
            stroke_dasharray: pen.dashed.then(|| "7 5".to_owned()),
        });
    }

    pub fn outline(&mut self, corners: &[Point], pen: Pen) {
        let closed: Vec<Point> = corners.iter().chain(corners.first()).copied().collect();
        self.stroke(&closed, pen);
    }

    pub fn polygon(&mut self, corners: &[Point], color: Color, opacity: f64) {
        let mut d = String::new();
        for (x, y) in corners {
            let command = if d.is_empty() { 'M' } else { 'L' };
            let _ = write!(d, "{command} {x:.1} {y:.1} ");
        }
        self.elements.push(Primitive::Path(Box::new(PathData {
            d: d + "Z",
            fill: Some(kuva_color(color)),
            stroke: KuvaColor::None,
            stroke_width: 0.0,
            opacity: (opacity < 1.0).then_some(opacity),
            stroke_dasharray: None,
        })));
    }

    pub fn rectangle(&mut self, area: Area, color: Color) {
        self.elements.push(Primitive::Rect {
            x: snap(area.left),
            y: snap(area.top),
            width: snap(area.width),
            height: snap(area.height),
            fill: kuva_color(color),
            stroke: None,
            stroke_width: None,
            opacity: None,
        });
    }

    pub fn disc(&mut self, (x, y): Point, radius: f64, color: Color, opacity: f64) {
        self.elements.push(Primitive::Circle {
            cx: snap(x),
            cy: snap(y),
            r: snap(radius),
            fill: kuva_color(color),
            fill_opacity: (opacity < 1.0).then_some(opacity),
            stroke: None,
            stroke_width: None,
        });
    }

    /// Writes one line of `content`, with the middle of its height at the point.
    pub fn text(&mut self, (x, y): Point, content: &str, size: f64, align: Align, color: Color) {
        let to_baseline = 0.35 * size;
        let (x, y, anchor, rotate) = match align {
            Align::Left => (x, y + to_baseline, TextAnchor::Start, None),
            Align::Centre => (x, y + to_baseline, TextAnchor::Middle, None),
            Align::Right => (x, y + to_baseline, TextAnchor::End, None),
            Align::Upward => (x + to_baseline, y, TextAnchor::Middle, Some(-90.0)),
        };
        self.elements.push(Primitive::Text {
            x: snap(x),
            y: snap(y),
            // kuva would read what stands between two dollar signs as mathematics.
            content: text::printable(content).replace('$', "\\$"),
            size: size as u32,
            anchor,
            rotate,
            bold: false,
            color: Some(kuva_color(color)),
        });
    }

    /// Runs `draw`, and has an SVG viewer show `hint` when the pointer rests on the result.
    pub fn with_hint(&mut self, hint: Option<&str>, draw: impl FnOnce(&mut Self)) {
        let Some(hint) = hint else { return draw(self) };
        let title = Some(text::printable(hint));
        self.elements.push(Primitive::GroupStart { transform: None, title, extra_attrs: None });
        draw(self);
        self.elements.push(Primitive::GroupEnd);
    }

    /// Lays a finished picture down, with its top left at the point.
    pub fn place(&mut self, (x, y): Point, picture: Picture) {
        let transform = Some(format!("translate({x},{y})"));
        self.elements.push(Primitive::GroupStart { transform, title: None, extra_attrs: None });
        self.elements.extend(picture.into_elements());
        self.elements.push(Primitive::GroupEnd);
    }

    pub fn finish(self, width: f64, height: f64) -> Picture {
        Picture::new(width.ceil(), height.ceil(), self.elements)
    }
}

/// Quarters of a pixel print in few digits, and hide the last bits of a computation.
fn snap(pixels: f64) -> f64 {
    (pixels * 4.0).round() / 4.0
}

fn kuva_color(Color([red, green, blue]): Color) -> KuvaColor {
    KuvaColor::Rgb(red, green, blue)
}
