//! What a figure is, what it draws, and the little geometry that several share.

use hotelling::Matrix;
use hotelling_plot::{Axis, Chart, Mark, Picture, Point};

use super::control::Control;
use crate::Result;

/// The width of a panel, which suits a phone, and the height that makes its axes about square.
pub const WIDTH: f64 = 400.0;
pub const HEIGHT: f64 = 320.0;

/// A figure that the reader can change.
#[derive(Debug)]
pub struct Figure {
    /// The name of its still picture in `docs/figures`, whose place it takes in the book.
    pub name: &'static str,
    /// What the reader is asked to do.
    pub(crate) prompt: &'static str,
    pub(crate) start: &'static [f64],
    /// The first value of the still picture, where the start would show too little.
    pub(crate) still: Option<f64>,
    pub(crate) draw: fn(&[f64]) -> Result<Frame>,
}

impl Figure {
    /// The picture for a reader without a browser.
    ///
    /// # Errors
    /// If the figure cannot be computed.
    pub fn still(&self) -> Result<Picture> {
        let mut values = self.start.to_vec();
        values[0] = self.still.unwrap_or(values[0]);
        Ok(Picture::grid(2, (self.draw)(&values)?.panels))
    }
}

/// A figure at one moment.
#[derive(Debug)]
pub struct Frame {
    pub panels: Vec<Picture>,
    /// What the panels show, in words and numbers.
    pub caption: String,
    pub numbers: Vec<f64>,
    pub controls: Vec<Control>,
    pub plane: Option<Plane>,
}

/// A panel whose points can be dragged. Its layout must not depend on them.
#[derive(Debug)]
pub struct Plane {
    pub chart: Chart,
    /// Its place among the panels.
    pub panel: usize,
    /// The index of the value that is the first point's x. Its y and the other points follow.
    pub first: usize,
    /// What a screen reader calls each point.
    pub names: Vec<String>,
    /// The largest magnitude of a coordinate.
    pub reach: f64,
    /// If points keep to a grid, the number of its lines in a unit.
    pub grid: Option<f64>,
}

/// An empty panel that spans ±`reach` both ways, with true angles.
pub fn plane(reach: f64) -> Chart {
    let [x, y] = ["x₁", "x₂"].map(|name| Axis::whole(name).range(-reach, reach));
    Chart::new(x, y).size(WIDTH, HEIGHT).equal_aspect()
}

/// The first two entries of each row.
pub fn points(table: &Matrix<f64>) -> impl Iterator<Item = Point> {
    table.iter_rows().map(|row| (row[0], row[1]))
}

/// The point that lies `length` times `direction` from `start`, or where that path leaves ±`reach`.
pub fn towards(start: Point, direction: Point, length: f64, reach: f64) -> Point {
    let room = |from: f64, step: f64| (reach - from * step.signum()) / step.abs();
    let length = length.min(room(start.0, direction.0)).min(room(start.1, direction.1));
    (start.0 + length * direction.0, start.1 + length * direction.1)
}

/// The line through a point, from edge to edge of ±`reach`.
pub fn line_through(point: Point, (x, y): Point, reach: f64) -> Mark {
    Mark::line([(x, y), (-x, -y)].map(|way| towards(point, way, f64::MAX, reach)))
}

/// The angle between two lines in degrees, from their directions.
pub fn degrees_between(a: Point, b: Point) -> f64 {
    f64::atan2((a.0 * b.1 - a.1 * b.0).abs(), (a.0 * b.0 + a.1 * b.1).abs()).to_degrees()
}
