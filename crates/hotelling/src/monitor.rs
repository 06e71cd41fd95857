//! New rows against a model of normal ones: T², SPE, an alarm, and the feature to blame.
//!
//! `docs/monitoring.md` describes the methods, and has the false alarms that they were measured to
//! give.
//!
//! ```
//! use hotelling::monitor::{Calibration, Monitor};
//! use hotelling::prelude::*;
//!
//! // Four sensors follow one load, each with an error of its own.
//! let wave = |i: usize, speed: f64| (i as f64 * speed).sin();
//! let x = Matrix::from_fn(500, 4, |i, j| wave(i, 0.9) + 0.05 * wave(i, 1.3 + 0.4 * j as f64));
//! let pca = Pca::options().components(1).fit(&x)?;
//! let calibration = Calibration::of_fit(&pca, &x, None)?;
//!
//! let monitor = Monitor::new(&pca, Some(&calibration), 0.99)?;
//! let new = Matrix::from_rows(&[[0.5, 0.5, f64::NAN, 0.5], [0.5, 0.9, 0.5, 0.5]]);
//! let verdicts = monitor.judge(&new)?;
//! assert!(verdicts[0].is_some_and(|verdict| !verdict.is_alarm()));
//! assert!(verdicts[1].is_some_and(|verdict| verdict.is_alarm() && verdict.blame == 1));
//! # Ok::<(), hotelling::Error>(())
//! ```

pub use hotelling_interpret::{Basis, BlockMoments, Calibration, Calibrator, Monitor, Verdict};
