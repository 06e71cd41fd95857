//! The title, note and legend above a picture.

use crate::canvas::{Canvas, MARGIN, TEXT};
use crate::element::{Align, Area};
use crate::mark::Shape;
use crate::paint::paint_key;
use crate::{Color, Mark, text};

const TITLE: f64 = 16.0;
const LEADING: f64 = 1.4;

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub title: String,
    pub note: String,
}

impl Heading {
    /// Writes the heading, with a legend of the named `marks`, and returns where it ends.
    pub fn write(&self, canvas: &mut Canvas, width: f64, marks: &[Mark]) -> f64 {
        let mut top = MARGIN - 4.0;
        for (content, size, color) in
            [(&self.title, TITLE, Color::INK), (&self.note, TEXT, Color::MUTED)]
        {
            for line in text::wrap(content, size, width - 2.0 * MARGIN) {
                canvas.text((MARGIN, top + size * LEADING / 2.0), &line, size, Align::Left, color);
                top += size * LEADING;
            }
        }
        (write_legend(canvas, top + 4.0, width, marks) + 6.0).round()
    }
}

fn write_legend(canvas: &mut Canvas, top: f64, width: f64, marks: &[Mark]) -> f64 {
    let height = TEXT * LEADING;
    let (mut left, mut bottom) = (f64::INFINITY, top);
    for mark in marks {
        let Some(name) = &mark.name else { continue };
        if let Shape::Scale(ends) = &mark.shape {
            (left, bottom) = (f64::INFINITY, bottom + height);
            write_scale(canvas, bottom - height / 2.0, width, name, ends);
            continue;
        }
        let key_width = if matches!(mark.shape, Shape::Dots | Shape::Area) { 12.0 } else { 30.0 };
        let room = width - 2.0 * MARGIN - key_width - 6.0;
        let entry_width = key_width + 6.0 + text::width(name, TEXT);
        if left + entry_width > width - MARGIN {
            (left, bottom) = (MARGIN, bottom + height);
        }
        let key = Area { left, top: bottom - height, width: key_width, height };
        paint_key(canvas, mark, key);
        for (index, line) in text::wrap_to(2, name, TEXT, room).iter().enumerate() {
            bottom += if index > 0 { height } else { 0.0 };
            let at = (key.right() + 6.0, bottom - height / 2.0);
            canvas.text(at, line, TEXT, Align::Left, Color::INK);
        }
        left += entry_width + 16.0;
    }
    bottom
}

/// One line of the legend, at the height `middle`: a name, and a ramp between its two ends.
fn write_scale(
    canvas: &mut Canvas,
    middle: f64,
    width: f64,
    name: &str,
    [low, high]: &[String; 2],
) {
    const STEPS: u8 = 24;
    const STEP_WIDTH: f64 = 5.0;
    let start = format!("{}: {low}", text::fit(name, TEXT, 0.3 * width));
    canvas.text((MARGIN, middle), &start, TEXT, Align::Left, Color::INK);
    let mut left = (MARGIN + text::width(&start, TEXT) + 6.0).round();
    for step in 0..STEPS {
        let area = Area { left, top: middle - 6.0, width: STEP_WIDTH, height: 12.0 };
        canvas.rectangle(area, Color::scale(f64::from(step) / f64::from(STEPS - 1)));
        left += STEP_WIDTH;
    }
    canvas.text((left + 6.0, middle), high, TEXT, Align::Left, Color::INK);
}
