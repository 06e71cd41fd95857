//! A finished drawing, and its two file formats.

use kuva::RasterBackend;
use kuva::backend::svg::SvgBackend;
use kuva::render::render::{Primitive, Scene};

use crate::canvas::{Align, Area, Canvas, TEXT};
use crate::{Color, text};

/// A finished drawing on a white ground.
#[derive(Debug)]
pub struct Picture {
    scene: Scene,
}

/// The PNG encoder refused a picture.
#[derive(Debug, thiserror::Error)]
#[error("cannot encode the picture as PNG: {0}")]
pub struct PngError(String);

impl Picture {
    pub(crate) fn new(width: f64, height: f64, elements: Vec<Primitive>) -> Self {
        let mut scene = Scene::new(width, height);
        scene.font_family = Some("DejaVu Sans, Verdana, sans-serif".to_owned());
        scene.elements = elements;
        Self { scene }
    }

    pub(crate) fn into_elements(self) -> Vec<Primitive> {
        self.scene.elements
    }

    /// Sets `panels` side by side, `columns` to a row. The panels of a row stand on one line, so
    /// their axes align even where their headings differ in height.
    pub fn grid(columns: usize, panels: impl IntoIterator<Item = Self>) -> Self {
        let mut canvas = Canvas::default();
        let mut panels = panels.into_iter().peekable();
        let (mut width, mut bottom) = (0.0_f64, 0.0);
        while panels.peek().is_some() {
            let row: Vec<Self> = panels.by_ref().take(columns.max(1)).collect();
            bottom += row.iter().map(|panel| panel.scene.height).fold(0.0, f64::max);
            let mut left = 0.0;
            for panel in row {
                let corner = (left, bottom - panel.scene.height);
                left += panel.scene.width;
                canvas.place(corner, panel);
            }
            width = width.max(left);
        }
        canvas.finish(width, bottom)
    }

    /// A photograph under a title; `pixel(x, y)` gives red, green and blue from the top left.
    ///
    /// Every pixel is a shape of its own, so this suits [`to_png`](Self::to_png) alone.
    pub fn photograph(
        title: &str,
        (width, height): (usize, usize),
        pixel: impl Fn(usize, usize) -> [u8; 3],
    ) -> Self {
        const BORDER: f64 = 8.0;
        const HEADING: f64 = 32.0;
        let mut canvas = Canvas::default();
        let title = text::fit(title, TEXT + 2.0, width as f64);
        canvas.text((BORDER, 18.0), &title, TEXT + 2.0, Align::Left, Color::INK);
        for y in 0..height {
            for x in 0..width {
                let (left, top) = (BORDER + x as f64, HEADING + y as f64);
                canvas.rectangle(Area { left, top, width: 1.0, height: 1.0 }, Color(pixel(x, y)));
            }
        }
        canvas.finish(width as f64 + 2.0 * BORDER, height as f64 + HEADING + BORDER)
    }

    /// The picture as an SVG document, which scales to any width and can stand inside HTML.
    pub fn to_svg(&self) -> String {
        let opening = format!(r#"<svg viewBox="0 0 {} {}" "#, self.scene.width, self.scene.height);
        SvgBackend::new().render_scene(&self.scene).replacen("<svg ", &opening, 1)
    }

    /// The picture as a PNG file, with `density` pixels each way for one of the SVG's: 2 is sharp
    /// on most screens.
    ///
    /// Text is set in the bundled DejaVu Sans, which has no Chinese, Japanese or Korean glyphs.
    ///
    /// # Errors
    ///
    /// If the picture has no pixels.
    pub fn to_png(&self, density: u8) -> Result<Vec<u8>, PngError> {
        RasterBackend::new().with_scale(density.into()).render_scene(&self.scene).map_err(PngError)
    }
}
