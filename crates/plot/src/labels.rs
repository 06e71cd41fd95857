//! Places labels near their points without letting any two overlap.
//!
//! Each label in turn tries rings of places around its point and takes the cheapest free one,
//! paying for distance and for the ink that it would cover.

use std::f64::consts::TAU;

use crate::canvas::{Canvas, TEXT};
use crate::element::{Align, Area, Pen};
use crate::mark::Shape;
use crate::{Color, Mark, Point, text};

/// The gaps between a point and its label that are tried, in pixels.
const GAPS: [f64; 6] = [6.0, 16.0, 28.0, 44.0, 64.0, 90.0];
/// However narrow the chart, a label of this many pixels is not shortened.
const LEAST_ROOM: f64 = 200.0;
const DIRECTIONS: u8 = 16;
/// The distance between the samples of a line's ink, in pixels.
const SAMPLE_STEP: f64 = 3.0;
/// What one covered sample costs, in pixels of gap: labels may lie on a cloud, but avoid lines.
const DOT_COST: f64 = 1.5;
const LINE_COST: f64 = 6.0;
/// The cost of touching another label's point, which the reader would take to be the one meant.
const RIVAL_COST: f64 = 40.0;

/// The labels of one chart, and what they should keep clear of.
#[derive(Debug, Default)]
pub struct Labels {
    waiting: Vec<(Point, String, Color)>,
    ink: Vec<(Point, f64)>,
    /// What no label may hide: the labelled points, and the samples of every arrow.
    points: Vec<Point>,
    taken: Vec<Area>,
}

impl Labels {
    /// Takes note of a mark that lies at `pixels`.
    pub fn note(&mut self, mark: &Mark, pixels: &[Option<Point>]) {
        match (&mark.shape, pixels) {
            (Shape::Label(text), &[Some(at)]) => {
                self.waiting.push((at, text.clone(), mark.pen.color));
                self.ink.push((at, RIVAL_COST));
                self.points.push(at);
            }
            (Shape::Text(text), &[Some(at)]) => self.taken.push(extent(text, at)),
            (Shape::Arrow, &[Some(from), Some(to)]) => {
                self.note_line(from, to);
                self.points.extend(samples(from, to));
            }
            (Shape::Dots, _) => self.ink.extend(pixels.iter().flatten().map(|&at| (at, DOT_COST))),
            _ => {
                for pair in pixels.windows(2) {
                    if let &[Some(from), Some(to)] = pair {
                        self.note_line(from, to);
                    }
                }
            }
        }
    }

    fn note_line(&mut self, from: Point, to: Point) {
        self.ink.extend(samples(from, to).map(|at| (at, LINE_COST)));
    }

    /// Writes every label that finds room within `frame`.
    pub fn write(mut self, canvas: &mut Canvas, frame: Area) {
        for (at, text, color) in std::mem::take(&mut self.waiting) {
            let text = text::fit(&text, TEXT, (0.45 * frame.width).max(LEAST_ROOM));
            let Some((gap, area)) = self.best_place(at, &text, frame) else { continue };
            if gap > GAPS[0] {
                let edge = area.nearest(at);
                canvas.stroke(&[at, edge], Pen::solid(Color::GREY, 0.75));
                self.note_line(at, edge);
            }
            canvas.polygon(&area.corners(), Color::WHITE, 0.75);
            canvas.text(area.centre(), &text, TEXT, Align::Centre, color);
            self.taken.push(area);
        }
    }

    fn best_place(&self, at: Point, text: &str, frame: Area) -> Option<(f64, Area)> {
        let Area { width, height, .. } = extent(text, at);
        let place = |gap: f64, direction: u8| {
            let (sine, cosine) = (-TAU * f64::from(direction) / f64::from(DIRECTIONS)).sin_cos();
            // Pushed out until the label's nearest side or corner faces the point.
            let side = |component: f64| (2.0 * component).clamp(-1.0, 1.0) / 2.0;
            let x = at.0 + gap * cosine + side(cosine) * width;
            let y = at.1 + gap * sine + side(sine) * height;
            (gap, Area::around((x, y), width, height))
        };
        GAPS.into_iter()
            .flat_map(|gap| (0..DIRECTIONS).map(move |direction| place(gap, direction)))
            .filter(|(_, area)| area.corners().into_iter().all(|corner| frame.contains(corner)))
            .filter(|(_, area)| !self.taken.iter().any(|other| other.overlaps(*area)))
            .filter(|&(_, area)| !self.points.iter().any(|&point| padded(area).contains(point)))
            .min_by_key(|&(gap, area)| {
                (self.crosses_a_label(at, area.nearest(at)), (gap + self.ink_under(area)) as u64)
            })
    }

    fn crosses_a_label(&self, from: Point, to: Point) -> bool {
        samples(from, to).any(|at| self.taken.iter().any(|other| other.contains(at)))
    }

    fn ink_under(&self, area: Area) -> f64 {
        self.ink.iter().filter(|(at, _)| padded(area).contains(*at)).map(|(_, cost)| cost).sum()
    }
}

/// A label with the air that it needs, which is as wide as the gap between two samples.
fn padded(area: Area) -> Area {
    Area::around(area.centre(), area.width + 2.0 * SAMPLE_STEP, area.height + 2.0 * SAMPLE_STEP)
}

/// Points along a line, a few pixels apart.
fn samples(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let steps = (dx.hypot(dy) / SAMPLE_STEP).ceil().max(1.0);
    let along = (0..=steps as usize).map(move |index| index as f64 / steps);
    along.map(move |t| (from.0 + t * dx, from.1 + t * dy))
}

fn extent(text: &str, centre: Point) -> Area {
    Area::around(centre, text::width(text, TEXT) + 2.0, TEXT + 3.0)
}
