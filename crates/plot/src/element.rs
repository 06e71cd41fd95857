//! What a picture is made of: shapes and text in pixels, from the top left.

use std::sync::Arc;

use crate::Color;

/// A place in a chart: across, then up.
pub type Point = (f64, f64);

/// The length of a dash and of the gap after it, in pixels.
pub const DASHES: [u8; 2] = [7, 5];

/// One part of a picture. Later ones cover earlier ones.
#[derive(Debug)]
pub enum Element {
    Line { points: Vec<Point>, pen: Pen },
    Polygon { corners: Vec<Point>, color: Color, opacity: f64 },
    Rectangle { area: Area, color: Color },
    Disc { centre: Point, radius: f64, color: Color, opacity: f64 },
    Text(Text),
    Hinted { hint: String, elements: Vec<Element> },
    Moved { by: Point, elements: Arc<[Element]> },
}

/// One line of text.
#[derive(Debug)]
pub struct Text {
    /// A point of the baseline.
    pub at: Point,
    pub content: String,
    pub size: f64,
    pub align: Align,
    pub color: Color,
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading from bottom to top.
    Upward,
}
