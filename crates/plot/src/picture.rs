//! A finished drawing, and its two file formats.

use std::fmt::Debug;
use std::sync::Arc;

use crate::canvas::{Canvas, TEXT};
use crate::element::{Align, Area, Element};
use crate::heading::Heading;
use crate::svg::Svg;
use crate::{Color, Mark, text};

/// A finished drawing on a white ground.
#[derive(Clone, Debug)]
pub struct Picture {
    width: f64,
    height: f64,
    elements: Arc<[Element]>,
    source: Option<Arc<dyn Narrow>>,
}

/// What a picture was drawn from, which can be laid out again in less room.
pub(crate) trait Narrow: Debug + Send + Sync {
    fn narrowed(&self, width: f64) -> Picture;
}

/// The panels of a grid.
impl Narrow for Vec<Picture> {
    fn narrowed(&self, width: f64) -> Picture {
        Picture::grid(1, self.iter().map(|panel| panel.narrowed(width)))
    }
}

/// A heading with its legend.
impl Narrow for (Heading, Vec<Mark>) {
    fn narrowed(&self, width: f64) -> Picture {
        Picture::heading(&self.0.title, &self.0.note, width, &self.1)
    }
}

impl Picture {
    pub(crate) fn new(canvas: Canvas, width: f64, height: f64) -> Self {
        let elements = canvas.elements.into();
        Self { width: width.ceil(), height: height.ceil(), elements, source: None }
    }

    pub(crate) fn drawn_from(self, source: impl Narrow + 'static) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    /// The same picture for a phone: at most `width` pixels wide, with text of the same size.
    ///
    /// Panels stand under each other, and so do the named columns of a heat map that has no room for its
    /// numbers. A photograph keeps its width.
    ///
    /// ```
    /// use hotelling_plot::{Axis, Chart, Picture};
    ///
    /// let panel = Chart::new(Axis::linear("x"), Axis::linear("y")).draw();
    /// let narrow = Picture::grid(2, [panel.clone(), panel.clone()]).narrowed(360.0);
    /// assert_eq!((narrow.width(), narrow.height()), (360.0, 2.0 * panel.height()));
    /// ```
    #[must_use]
    pub fn narrowed(&self, width: f64) -> Self {
        let source = self.source.as_ref().filter(|_| self.width > width);
        source.map_or_else(|| self.clone(), |source| source.narrowed(width))
    }

    /// Sets `panels` side by side, `columns` to a row. The panels of a row stand on one line, so
    /// their axes align even where their headings differ in height.
    pub fn grid(columns: usize, panels: impl IntoIterator<Item = Self>) -> Self {
        let mut canvas = Canvas::default();
        let panels = Vec::from_iter(panels);
        let (mut width, mut bottom) = (0.0_f64, 0.0);
        for row in panels.chunks(columns.max(1)) {
            bottom += row.iter().map(|panel| panel.height).fold(0.0, f64::max);
            let mut left = 0.0;
            for panel in row {
                let corner = (left, bottom - panel.height);
                left += panel.width;
                let elements = Arc::clone(&panel.elements);
                canvas.elements.push(Element::Moved { by: corner, elements });
            }
            width = width.max(left);
        }
        Self::new(canvas, width, bottom).drawn_from(panels)
    }

    /// A title, a note and a legend of the named `marks`, to stand over a grid of panels.
    pub fn heading(title: &str, note: &str, width: f64, marks: &[Mark]) -> Self {
        let mut canvas = Canvas::default();
        let heading = Heading { title: title.to_owned(), note: note.to_owned() };
        let bottom = heading.write(&mut canvas, width, marks);
        Self::new(canvas, width, bottom).drawn_from((heading, marks.to_vec()))
    }

    /// The height in pixels.
    pub fn height(&self) -> f64 {
        self.height
    }

    /// The width in pixels.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// A photograph under a title; `pixel(x, y)` gives red, green and blue from the top left.
    ///
    /// Every pixel is a shape of its own, so this suits PNG alone.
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
        Self::new(canvas, width as f64 + 2.0 * BORDER, height as f64 + HEADING + BORDER)
    }

    /// The picture as an SVG document, which scales to any width and can stand inside HTML.
    pub fn to_svg(&self) -> String {
        Svg { width: self.width, height: self.height, elements: &self.elements }.to_string()
    }

    /// The picture as a PNG file, with `density` pixels each way for one of the SVG's: 2 is sharp
    /// on most screens.
    ///
    /// Text is set in the bundled DejaVu Sans, which has no Chinese, Japanese or Korean glyphs.
    ///
    /// # Errors
    ///
    /// If the picture has no pixels.
    #[cfg(feature = "png")]
    pub fn to_png(&self, density: u8) -> Result<Vec<u8>, crate::PngError> {
        crate::png::encode((self.width, self.height), &self.elements, density)
    }

    /// Whether a file that starts with these few hundred bytes was written as a picture here.
    #[cfg(feature = "png")]
    pub fn is_start_of_file(start: &[u8]) -> bool {
        use crate::png::{HEADER_BYTES, SOFTWARE};
        let is_svg = start.starts_with(b"<svg viewBox=");
        (is_svg && String::from_utf8_lossy(start).contains(crate::svg::STYLE))
            || start.get(HEADER_BYTES..).is_some_and(|rest| rest.starts_with(SOFTWARE))
    }
}
