//! The options that mean the same for every model.

use crate::Error;
use crate::frame::Preprocessing;

/// The code's length unless another is asked for: enough for a picture.
const DEFAULT_COMPONENTS: usize = 2;

/// What every model's options hold in their field `shared`. `None` stands for the model's default.
#[derive(Debug, Clone, Copy, Default)]
pub struct SharedOptions {
    /// What is done to the columns first.
    pub preprocessing: Preprocessing,
    /// The length k of the code.
    pub components: Option<usize>,
    /// The seed of whatever is random.
    pub seed: u64,
    /// The cap on iterations.
    pub max_iterations: Option<usize>,
    /// The residual at which to stop.
    pub tolerance: Option<f64>,
}

/// When an iteration ends.
#[derive(Debug, Clone, Copy)]
pub struct Stopping {
    /// The cap on iterations.
    pub max_iterations: usize,
    /// The residual at which to stop.
    pub tolerance: f64,
    /// Whether the caller asked for this cap, so that reaching it is no error.
    pub(crate) is_cap_chosen: bool,
}

impl SharedOptions {
    /// The length of the code, for a table that has `limit` components.
    ///
    /// # Errors
    /// If none was asked for, or more than that.
    pub fn count(&self, limit: usize) -> Result<usize, Error> {
        match self.components.unwrap_or(limit.min(DEFAULT_COMPONENTS)) {
            requested if (1..=limit).contains(&requested) => Ok(requested),
            requested => Err(Error::ComponentCount { requested, limit }),
        }
    }

    /// The cap and the tolerance, taken from `default` where none was set.
    ///
    /// # Errors
    /// If the cap is zero, or the tolerance is negative or not finite.
    pub fn stopping(&self, default: Stopping) -> Result<Stopping, Error> {
        let max_iterations = self.max_iterations.unwrap_or(default.max_iterations);
        let tolerance = self.tolerance.unwrap_or(default.tolerance);
        require(max_iterations > 0, "the cap on iterations", "at least 1")?;
        require((0.0..=f64::MAX).contains(&tolerance), "the tolerance", "finite and at least 0")?;
        Ok(Stopping { max_iterations, tolerance, is_cap_chosen: self.max_iterations.is_some() })
    }
}

impl Stopping {
    /// A model's own cap and tolerance.
    pub const fn by_default(max_iterations: usize, tolerance: f64) -> Self {
        Self { max_iterations, tolerance, is_cap_chosen: false }
    }
}

/// Blames the option of this `name` unless the requirement `holds`.
///
/// # Errors
/// If it does not.
pub fn require(holds: bool, name: &'static str, requirement: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::InvalidOption { name, requirement }) }
}

/// Writes the setters of the named [`SharedOptions`]. Docs before a name follow the common ones.
#[macro_export]
macro_rules! shared_setters {
    ($($(#[$docs:meta])* $name:ident),* $(,)?) => {
        $($crate::shared_setters!(@$name $(#[$docs])*);)*
    };
    (@components $(#[$docs:meta])*) => {
        /// The number k of components, which is the length of a code.
        $(#[$docs])*
        #[doc(alias = "n_components")]
        pub fn components(mut self, count: usize) -> Self {
            self.shared.components = Some(count);
            self
        }
    };
    (@center $(#[$docs:meta])*) => {
        /// Whether to subtract each column's mean, as by default.
        $(#[$docs])*
        pub fn center(mut self, center: bool) -> Self {
            self.shared.preprocessing.center = center;
            self
        }
    };
    (@standardize $(#[$docs:meta])*) => {
        /// Whether to give every column a spread of one, as columns in different units need.
        $(#[$docs])*
        #[doc(alias = "scale")]
        pub fn standardize(mut self, standardize: bool) -> Self {
            self.shared.preprocessing.standardize = standardize;
            self
        }
    };
    (@ddof $(#[$docs:meta])*) => {
        /// Divides variances by m − `ddof`: 1 by default, as in scikit-learn and R, or 0.
        $(#[$docs])*
        pub fn ddof(mut self, ddof: usize) -> Self {
            self.shared.preprocessing.ddof = ddof;
            self
        }
    };
    (@seed $(#[$docs:meta])*) => {
        /// The seed of whatever is random in the fit. The default is 0.
        $(#[$docs])*
        #[doc(alias = "random_state")]
        pub fn seed(mut self, seed: u64) -> Self {
            self.shared.seed = seed;
            self
        }
    };
    (@max_iterations $(#[$docs:meta])*) => {
        /// The cap on iterations. A fit that reaches it returns its model, whose `convergence` says
        /// so. Reaching the default cap is an error.
        $(#[$docs])*
        pub fn max_iterations(mut self, max_iterations: usize) -> Self {
            self.shared.max_iterations = Some(max_iterations);
            self
        }
    };
    (@tolerance $(#[$docs:meta])*) => {
        /// The residual at which to stop.
        $(#[$docs])*
        pub fn tolerance(mut self, tolerance: f64) -> Self {
            self.shared.tolerance = Some(tolerance);
            self
        }
    };
}
