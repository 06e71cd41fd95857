//! The charts of the hotelling program and of its documentation.
//!
//! Plain numbers and names go in, and strings or bytes come out; nothing here fits a model or
//! touches a file. [`Chart`], [`BarChart`] and [`HeatMap`] each draw a [`Picture`], which becomes
//! SVG or, with the feature `png`, PNG.
//!
//! The same input gives the same bytes, and no system font is read. Every name stays text,
//! whatever it contains. A number that is not finite is left out of its picture.
//!
//! ```
//! use hotelling_plot::{Axis, Chart, Color, Mark};
//!
//! let errors = [(1.0, 4.7), (2.0, 2.5), (3.0, 1.4)];
//! let picture = Chart::new(Axis::whole("code length"), Axis::linear("error").including(0.0))
//!     .title("Each component removes its eigenvalue")
//!     .mark(Mark::line(errors).color(Color::BLUE))
//!     .mark(Mark::dots(errors).color(Color::BLUE))
//!     .draw();
//! assert!(picture.to_svg().contains("code length"));
//! ```

mod axis;
mod bar_chart;
mod canvas;
mod chart;
mod color;
mod element;
mod heading;
mod heat_map;
mod labels;
mod mark;
mod paint;
mod picture;
#[cfg(feature = "png")]
mod png;
mod svg;
mod text;
mod violin;

pub use axis::Axis;
pub use bar_chart::BarChart;
pub use chart::Chart;
pub use color::Color;
pub use element::Point;
pub use heat_map::{HeatMap, Shading};
pub use mark::{Mark, Symbol};
pub use picture::Picture;
#[cfg(feature = "png")]
pub use png::PngError;
pub use text::{fixed, number, printable, shorten};
pub use violin::violin;
