//! Marks between two axes.

use crate::axis::{Span, Tick};
use crate::canvas::{Canvas, MARGIN, TEXT};
use crate::element::{Align, Area, Pen};
use crate::heading::Heading;
use crate::labels::Labels;
use crate::mark::Shape;
use crate::paint::paint;
use crate::picture::Narrow;
use crate::{Axis, Color, Mark, Picture, Point, text};

/// The room that a line of tick names or an axis label takes, in pixels.
const LINE: f64 = 22.0;
/// The distance between ticks that is aimed at, in pixels.
const TICK_SPACING: f64 = 58.0;

/// Marks between two axes, under a title and a legend. The crate's docs have an example.
#[derive(Clone, Debug)]
pub struct Chart {
    heading: Heading,
    x: Axis,
    y: Axis,
    marks: Vec<Mark>,
    width: f64,
    height: f64,
    equal_aspect: bool,
    /// The room for the y axis, unless it follows from the ticks.
    left: Option<f64>,
}

/// Where the axes lie in the picture, and what they span.
#[derive(Clone, Copy)]
struct Frame {
    area: Area,
    x: Span,
    y: Span,
}

impl Frame {
    fn across(self, position: f64) -> f64 {
        self.area.left + self.x.fraction(position) * self.area.width
    }

    fn down(self, position: f64) -> f64 {
        self.area.bottom() - self.y.fraction(position) * self.area.height
    }
}

impl Narrow for Chart {
    fn narrowed(&self, width: f64) -> Picture {
        // With true angles the height shrinks too, as far as the label of the y axis allows.
        let least = text::width(&self.y.label, TEXT + 1.0);
        let share = if self.equal_aspect { width / self.width } else { 1.0 };
        let height = (share * self.height).max(least).min(self.height).round();
        self.clone().size(width, height).draw()
    }
}

impl Chart {
    /// An empty chart, 720 pixels wide.
    pub fn new(x: Axis, y: Axis) -> Self {
        let (heading, marks) = (Heading::default(), Vec::new());
        Self { heading, x, y, marks, width: 720.0, height: 340.0, equal_aspect: false, left: None }
    }

    /// Sets the title.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.heading.title = title.into();
        self
    }

    /// Sets a sentence or two under the title.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.heading.note = note.into();
        self
    }

    /// Sets the width of the picture and the height between its axes, in pixels.
    pub fn size(mut self, width: f64, height: f64) -> Self {
        (self.width, self.height) = (width, height);
        self
    }

    /// Widens one axis until a unit is equally long on both, so that angles are true.
    pub fn equal_aspect(mut self) -> Self {
        self.equal_aspect = true;
        self
    }

    /// Fixes the room for the y axis, in pixels, so that charts above each other line up.
    pub fn left_margin(mut self, pixels: f64) -> Self {
        self.left = Some(pixels);
        self
    }

    /// Adds a mark.
    pub fn mark(self, mark: Mark) -> Self {
        self.marks([mark])
    }

    /// Adds marks.
    pub fn marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }

    /// Draws the chart.
    pub fn draw(&self) -> Picture {
        let mut canvas = Canvas::default();
        let frame = self.lay_out(&mut canvas);
        let is_diagram = self.x.is_blank() && self.y.is_blank();
        if !is_diagram {
            self.draw_x_axis(&mut canvas, frame);
            self.draw_y_axis(&mut canvas, frame);
            canvas.outline(&frame.area.corners(), Pen::solid(Color::GREY, 1.0));
        }
        let mut labels = Labels::default();
        for mark in &self.marks {
            let pixels = self.pixels(mark, frame);
            paint(&mut canvas, mark, &pixels);
            labels.note(mark, &pixels);
        }
        labels.write(&mut canvas, frame.area);
        let lines = 1.0 + self.x_label(frame).len() as f64;
        let below = if is_diagram { MARGIN } else { lines * LINE + 8.0 };
        Picture::new(canvas, self.width, frame.area.bottom() + below).drawn_from(self.clone())
    }

    /// The pixel at which [`draw`](Self::draw) puts a point, unless it leaves the point out.
    pub fn pixel_of(&self, point: Point) -> Option<Point> {
        self.pixels(&Mark::dots([point]), self.lay_out(&mut Canvas::default()))[0]
    }

    /// The point that lies at a pixel, or the nearest one within the axes.
    pub fn point_at(&self, pixel: Point) -> Point {
        let Frame { area, x, y } = self.lay_out(&mut Canvas::default());
        let (across, down) = area.nearest(pixel);
        (
            self.x.value(x.low + x.length() * (across - area.left) / area.width),
            self.y.value(y.low + y.length() * (area.bottom() - down) / area.height),
        )
    }

    /// Writes the heading, and finds room for the axes under it.
    fn lay_out(&self, canvas: &mut Canvas) -> Frame {
        let top = self.heading.write(canvas, self.width, &self.marks);
        // The margin follows from the ticks, which with equal aspect follow from the margin.
        let left = self.left.unwrap_or_else(|| self.room_for_y_axis(self.frame(top, 3.0 * LINE)));
        self.frame(top, left)
    }

    fn frame(&self, top: f64, left: f64) -> Frame {
        let area = Area { left, top, width: self.width - left - MARGIN, height: self.height };
        let mut x = self.x.span(self.marks.iter().flat_map(Mark::xs));
        let mut y = self.y.span(self.marks.iter().flat_map(Mark::ys));
        if self.equal_aspect {
            let per_pixel = (x.length() / area.width).max(y.length() / area.height);
            (x, y) =
                (x.with_length(per_pixel * area.width), y.with_length(per_pixel * area.height));
        }
        Frame { area, x, y }
    }

    /// The densest ticks whose names stay apart.
    fn x_ticks(&self, frame: Frame) -> Vec<Tick> {
        let are_apart = |pair: &[Tick]| {
            let names = text::width(&pair[0].1, TEXT) + text::width(&pair[1].1, TEXT);
            frame.across(pair[1].0) - frame.across(pair[0].0) > names / 2.0 + 14.0
        };
        let ticks =
            |sparseness: f64| self.x.ticks(frame.x, frame.area.width / TICK_SPACING / sparseness);
        let fitting =
            [1.0, 1.5, 2.0].into_iter().map(ticks).find(|ticks| ticks.windows(2).all(are_apart));
        fitting.unwrap_or_else(|| ticks(3.0))
    }

    fn y_ticks(&self, frame: Frame) -> Vec<Tick> {
        // With fewer than three to aim at, a low chart might get a single tick, and so no scale.
        let ticks = self.y.ticks(frame.y, (frame.area.height / TICK_SPACING).max(3.0));
        let fitted = |(at, name): Tick| (at, text::fit(&name, TEXT, 0.45 * self.width));
        ticks.into_iter().map(fitted).collect()
    }

    fn room_for_y_axis(&self, frame: Frame) -> f64 {
        let names = self.y_ticks(frame).into_iter().map(|(_, name)| text::width(&name, TEXT) + 6.0);
        let label = if self.y.label.is_empty() { 0.0 } else { LINE };
        (MARGIN + label + names.fold(0.0, f64::max)).round()
    }

    fn draw_x_axis(&self, canvas: &mut Canvas, frame: Frame) {
        let area = frame.area;
        for (position, name) in self.x_ticks(frame) {
            let (x, half) = (frame.across(position), text::width(&name, TEXT) / 2.0);
            if self.x.has_grid {
                canvas.stroke(&[(x, area.top), (x, area.bottom())], Pen::solid(Color::GRID, 1.0));
            }
            if x + half <= self.width {
                canvas.text((x, area.bottom() + 13.0), &name, TEXT, Align::Centre, Color::MUTED);
            }
        }
        for (line, number) in self.x_label(frame).iter().zip(1_u8..) {
            let at = (area.centre().0, area.bottom() + 13.0 + LINE * f64::from(number));
            canvas.text(at, line, TEXT + 1.0, Align::Centre, Color::INK);
        }
    }

    fn x_label(&self, frame: Frame) -> Vec<String> {
        text::wrap_to(2, &self.x.label, TEXT + 1.0, frame.area.width)
    }

    fn draw_y_axis(&self, canvas: &mut Canvas, frame: Frame) {
        let area = frame.area;
        for (position, name) in self.y_ticks(frame) {
            let y = frame.down(position);
            if self.y.has_grid {
                canvas.stroke(&[(area.left, y), (area.right(), y)], Pen::solid(Color::GRID, 1.0));
            }
            canvas.text((area.left - 6.0, y), &name, TEXT, Align::Right, Color::MUTED);
        }
        let label = text::fit(&self.y.label, TEXT + 1.0, area.height + 2.0 * LINE);
        canvas.text((MARGIN + 5.0, area.centre().1), &label, TEXT + 1.0, Align::Upward, Color::INK);
    }

    /// The pixel of each of the mark's points, or `None` for one that cannot be shown.
    fn pixels(&self, mark: &Mark, frame: Frame) -> Vec<Option<Point>> {
        let area = frame.area;
        let across = |x| self.x.position(x).map(|position| frame.across(position));
        let down = |y| self.y.position(y).map(|position| frame.down(position));
        let pixels: Vec<Option<Point>> = match mark.shape {
            Shape::Horizontal(y) => [area.left, area.right()].map(|x| Some(x).zip(down(y))).into(),
            Shape::Vertical(x) => [area.top, area.bottom()].map(|y| across(x).zip(Some(y))).into(),
            _ => mark.points.iter().map(|&(x, y)| across(x).zip(down(y))).collect(),
        };
        let bounds = Area::around(area.centre(), area.width + 1.0, area.height + 1.0);
        pixels.into_iter().map(|pixel| pixel.filter(|&at| bounds.contains(at))).collect()
    }
}
