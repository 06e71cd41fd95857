//! What the hotelling program says, in terms that any front end can put into its own words.
//!
//! A [`Message`] is text with [`Remedy`]s in it, which the command line shows as flags and the
//! browser's page as buttons. A [`Doubt`] is a reason to stop: a place in a file, the evidence, and
//! a remedy for each way of reading it.
//!
//! ```
//! use hotelling_message::{Doubt, Remedy, Setting};
//!
//! let doubt = Doubt::new("-999 lies far from the other values")
//!     .or("if it marks a gap", Setting::Gaps.to(-999))
//!     .or_as_is("if it is a measurement");
//! let control = |remedy: &Remedy| format!("the control {:?}", remedy.setting);
//! assert_eq!(
//!     doubt.message().worded(control),
//!     "-999 lies far from the other values; if it marks a gap, use the control Gaps; \
//!      if it is a measurement, use the control AsIs"
//! );
//! ```

mod doubt;
mod message;
mod remedy;

pub use doubt::{Doubt, Reading};
pub use message::Message;
pub use remedy::{Remedy, Setting};
