//! What a chart shows, in the units of its axes.

use crate::Color;
use crate::element::{Pen, Point};

/// The shape of a dot, which tells groups apart where colour cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// ●
    Circle,
    /// ▲
    Triangle,
    /// ■
    Square,
    /// ◆
    Diamond,
}

impl Symbol {
    /// The symbol of the series at `index`. With [`Color::series`], twelve series all differ.
    pub fn series(index: usize) -> Self {
        [Self::Circle, Self::Triangle, Self::Square, Self::Diamond][index % 4]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Dots,
    Line,
    Area,
    Arrow,
    Horizontal(f64),
    Vertical(f64),
    Label(String),
    Text(String),
    Suffix(String),
    /// Only a key in the legend: [`Color::scale`] between the texts of its two ends.
    Scale([String; 2]),
}

/// Something drawn in a [`Chart`](crate::Chart). Later marks cover earlier ones.
#[derive(Clone, Debug)]
pub struct Mark {
    pub(crate) shape: Shape,
    pub(crate) points: Vec<Point>,
    pub(crate) pen: Pen,
    pub(crate) opacity: f64,
    pub(crate) symbol: Symbol,
    pub(crate) name: Option<String>,
    pub(crate) hints: Vec<String>,
}

impl Mark {
    fn new(shape: Shape, points: impl IntoIterator<Item = Point>, size: f64) -> Self {
        Self {
            shape,
            points: points.into_iter().collect(),
            pen: Pen::solid(Color::INK, size),
            opacity: 1.0,
            symbol: Symbol::Circle,
            name: None,
            hints: Vec::new(),
        }
    }

    /// A dot at each point.
    pub fn dots(points: impl IntoIterator<Item = Point>) -> Self {
        Self::new(Shape::Dots, points, 4.0)
    }

    /// A line through the points, broken wherever one is left out.
    pub fn line(points: impl IntoIterator<Item = Point>) -> Self {
        Self::new(Shape::Line, points, 2.0)
    }

    /// A filled polygon.
    pub fn area(corners: impl IntoIterator<Item = Point>) -> Self {
        Self::new(Shape::Area, corners, 0.0)
    }

    /// A filled rectangle between two opposite corners.
    pub fn rectangle(from: Point, to: Point) -> Self {
        Self::area([from, (to.0, from.1), to, (from.0, to.1)])
    }

    /// An arrow with its tip at `to`.
    pub fn arrow(from: Point, to: Point) -> Self {
        Self::new(Shape::Arrow, [from, to], 2.0)
    }

    /// A level line across the whole chart.
    pub fn horizontal(y: f64) -> Self {
        Self::new(Shape::Horizontal(y), [], 1.0)
    }

    /// An upright line across the whole chart.
    pub fn vertical(x: f64) -> Self {
        Self::new(Shape::Vertical(x), [], 1.0)
    }

    /// Text near a point, where it covers no other label, no arrow and few marks. Earlier labels choose
    /// first, and one that finds no room is left out.
    pub fn label(at: Point, text: impl Into<String>) -> Self {
        Self::new(Shape::Label(text.into()), [at], 0.0)
    }

    /// Text centred on a point.
    pub fn text(at: Point, text: impl Into<String>) -> Self {
        Self::new(Shape::Text(text.into()), [at], 0.0)
    }

    /// Text that starts just right of a point.
    pub fn text_after(at: Point, text: impl Into<String>) -> Self {
        Self::new(Shape::Suffix(text.into()), [at], 0.0)
    }

    /// The legend's key to [`Color::scale`]: what it shows, and the values at its two ends.
    pub fn scale_key(name: impl Into<String>, ends: [String; 2]) -> Self {
        Self::new(Shape::Scale(ends), [], 0.0).named(name)
    }

    /// Sets the colour, which is [`Color::INK`] at first.
    pub fn color(mut self, color: Color) -> Self {
        self.pen.color = color;
        self
    }

    /// Sets, in pixels, the radius of dots, the width of a line or that of an area's outline.
    pub fn size(mut self, pixels: f64) -> Self {
        self.pen.width = pixels;
        self
    }

    /// Draws a line or an arrow in dashes.
    pub fn dashed(mut self) -> Self {
        self.pen.dashed = true;
        self
    }

    /// Lets what lies under dots or an area show through: 0 is clear and 1 is solid.
    pub fn opacity(mut self, opacity: f64) -> Self {
        self.opacity = opacity;
        self
    }

    /// Sets the shape of dots.
    pub fn symbol(mut self, symbol: Symbol) -> Self {
        self.symbol = symbol;
        self
    }

    /// Lists the mark in the legend.
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Gives each dot, or the one arrow, a text that an SVG viewer shows under the pointer.
    pub fn hints(mut self, hints: impl IntoIterator<Item = String>) -> Self {
        self.hints = hints.into_iter().collect();
        self
    }

    /// The values that the level axis must span.
    pub(crate) fn xs(&self) -> impl Iterator<Item = f64> {
        let rule = if let Shape::Vertical(x) = self.shape { Some(x) } else { None };
        self.points.iter().map(|point| point.0).chain(rule)
    }

    /// The values that the upright axis must span.
    pub(crate) fn ys(&self) -> impl Iterator<Item = f64> {
        let rule = if let Shape::Horizontal(y) = self.shape { Some(y) } else { None };
        self.points.iter().map(|point| point.1).chain(rule)
    }
}
