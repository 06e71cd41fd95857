//! Writes a picture's elements as SVG.

use std::fmt::{Display, Formatter, Result};

use crate::element::{Align, DASHES, Element, Pen, Text};
use crate::{Color, Point};

/// What follows the size in every document.
pub const STYLE: &str = concat!(
    r#" stroke-linejoin="round" font-family="DejaVu Sans, Verdana, sans-serif">"#,
    r#"<rect width="100%" height="100%" fill="white"/>"#
);

/// A whole SVG document.
pub struct Svg<'a> {
    pub width: f64,
    pub height: f64,
    pub elements: &'a [Element],
}

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let Self { width, height, elements } = self;
        write!(out, r#"<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg""#)?;
        write!(out, r#" width="{width}" height="{height}"{STYLE}"#)?;
        write_all(out, elements)?;
        out.write_str("</svg>")
    }
}

fn write_all(out: &mut Formatter<'_>, elements: &[Element]) -> Result {
    elements.iter().try_for_each(|element| write_one(out, element))
}

fn write_one(out: &mut Formatter<'_>, element: &Element) -> Result {
    match element {
        Element::Line { points, pen } => {
            write_path(out, points)?;
            write_stroke(out, *pen)
        }
        Element::Polygon { corners, color, opacity } => {
            write_path(out, corners)?;
            write_fill(out, *color, *opacity)
        }
        Element::Rectangle { area, color } => {
            let [x, y, width, height] = [area.left, area.top, area.width, area.height].map(snap);
            write!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}""#)?;
            write_fill(out, *color, 1.0)
        }
        Element::Disc { centre, radius, color, opacity } => {
            let [x, y, radius] = [centre.0, centre.1, *radius].map(snap);
            write!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}""#)?;
            write_fill(out, *color, *opacity)
        }
        Element::Text(text) => write_text(out, text),
        Element::Hinted { hint, elements } => {
            write!(out, "<g><title>{}</title>", escaped(hint))?;
            write_all(out, elements)?;
            out.write_str("</g>")
        }
        Element::Moved { by: (x, y), elements } => {
            write!(out, r#"<g transform="translate({x},{y})">"#)?;
            write_all(out, elements)?;
            out.write_str("</g>")
        }
    }
}

/// Opens a tag, which a stroke or a fill then closes.
fn write_path(out: &mut Formatter<'_>, points: &[Point]) -> Result {
    out.write_str(r#"<path d=""#)?;
    for (index, &(x, y)) in points.iter().enumerate() {
        write!(out, "{}{} {}", if index == 0 { 'M' } else { 'L' }, snap(x), snap(y))?;
    }
    out.write_str("\"")
}

fn write_stroke(out: &mut Formatter<'_>, pen: Pen) -> Result {
    write!(out, r#" fill="none" stroke="{}" stroke-width="{}""#, hex(pen.color), pen.width)?;
    if pen.dashed {
        write!(out, r#" stroke-dasharray="{} {}""#, DASHES[0], DASHES[1])?;
    }
    out.write_str("/>")
}

fn write_fill(out: &mut Formatter<'_>, color: Color, opacity: f64) -> Result {
    write!(out, r#" fill="{}""#, hex(color))?;
    if opacity < 1.0 {
        write!(out, r#" fill-opacity="{opacity:.2}""#)?;
    }
    out.write_str("/>")
}

fn write_text(out: &mut Formatter<'_>, text: &Text) -> Result {
    let (x, y) = (snap(text.at.0), snap(text.at.1));
    write!(out, r#"<text x="{x}" y="{y}" font-size="{}" fill="{}""#, text.size, hex(text.color))?;
    match text.align {
        Align::Left => {}
        Align::Centre => out.write_str(r#" text-anchor="middle""#)?,
        Align::Right => out.write_str(r#" text-anchor="end""#)?,
        Align::Upward => write!(out, r#" text-anchor="middle" transform="rotate(-90,{x},{y})""#)?,
    }
    write!(out, ">{}</text>", escaped(&text.content))
}

/// Quarters of a pixel print in few digits, and hide the last bits of a computation.
fn snap(pixels: f64) -> f64 {
    (pixels * 4.0).round() / 4.0
}

fn hex(Color([red, green, blue]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Text for between two tags. No text of a user's goes into an attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
