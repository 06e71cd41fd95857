//! The one way from a table to what was found in it, for every front end.
//!
//! A [`fit`] reads a table, fits a model, writes the files that are asked for, and gives
//! [`Findings`]. Those are computed once, and the crate `hotelling-report` shows them.
//! [`show`], [`apply`], [`monitor`], [`moments`], [`eigen`] and [`compress`] are the other jobs.
//!
//! Settings are plain values, tables come from a [`Source`](hotelling_io::Source), and nothing here
//! knows a flag, a terminal or a path. Where a [`Message`] advises a change of settings, it holds a
//! [`Remedy`], which the front end puts into its own words.
//!
//! ```
//! use hotelling_analysis::{FitFiles, FitSettings, Method, Remedy, Silent, fit};
//! use hotelling_io::Source;
//!
//! let table = Source::bytes("people.csv", "metres,grams\n1.6,55000\n1.7,71000\n1.9,80000\n");
//! let (method, settings) = (Method::default(), FitSettings::default());
//! let findings = fit(table, &method, &settings, FitFiles::default(), &Silent)?;
//!
//! let wording = |remedy: &Remedy| format!("the control {:?}", remedy.setting);
//! assert_eq!((findings.rows, findings.features().len()), (Some(3), 2));
//! assert!(findings.warnings[0].worded(&wording).ends_with("use the control Scale."));
//! # Ok::<(), hotelling_analysis::Error>(())
//! ```

/// Calls a function that is generic over the number type, with the type that suits a file.
macro_rules! in_precision {
    ($precision:expr, $function:ident($($argument:expr),*)) => {
        match $precision {
            hotelling_io::Precision::Single => $function::<f32>($($argument),*),
            hotelling_io::Precision::Double => $function::<f64>($($argument),*),
        }
    };
}

/// A [`Message`] of texts and remedies, in the order given.
macro_rules! message {
    ($($part:expr),* $(,)?) => {
        $crate::Message::default()$(.then($part))*
    };
}

mod apply;
mod compress;
pub mod dates;
mod eigen;
mod empty_rows;
mod error;
mod files;
mod findings;
mod fit;
mod input;
mod message;
mod models;
mod moments;
mod monitor;
mod naming;
mod observer;
mod outcome;
mod pipeline;
mod restore;
mod settings;
mod show;
pub mod spelling;
pub mod words;

pub use apply::{Application, apply};
pub use compress::{CompressSettings, compress};
pub use eigen::{EigenSettings, Tracer, eigen};
pub use error::{Error, Result};
pub use files::FitFiles;
pub use findings::{Findings, Limits, Loadings, Map, MapPoint, Row, Sample, Suggestion, Table};
pub use findings::{Standing, Supplement};
pub use hotelling_message::{Remedy, Setting};
pub use message::{Message, lines};
pub use models::*;
pub use moments::{Shards, moments};
pub use monitor::{History, MonitorSettings, Monitoring, Run, Stretch, monitor, trusted_monitor};
pub use naming::Naming;
pub use observer::{Observer, Progress, Silent};
pub use outcome::Outcome;
pub use pipeline::{fit, fit_shards};
pub use settings::{Detail, FitSettings, MissingRule, TableSettings};
pub use show::show;
