//! How many components to keep.

use crate::Error;
use crate::frame::Frame;

/// The rule for the number of components.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub enum Keep {
    /// All that the table has: min(m − 1, d), or min(m, d) without centring.
    #[default]
    All,
    /// Exactly this many.
    Components(usize),
    /// The fewest that explain at least this share of the variance, above 0 and at most 1.
    Variance(f64),
}

impl Keep {
    /// Checks the rule against the most components that the table has.
    pub(crate) fn check(self, limit: usize) -> Result<(), Error> {
        match self {
            Self::Components(requested) if requested == 0 || requested > limit => {
                Err(Error::ComponentCount { requested, limit })
            }
            Self::Variance(share) if !(share > 0.0 && share <= 1.0) => Err(Error::InvalidOption {
                name: "the share of variance",
                requirement: "above 0 and at most 1",
            }),
            _ => Ok(()),
        }
    }
}

/// A rule, with what it needs to know of the table.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub(crate) keep: Keep,
    pub(crate) frame: &'a Frame,
}

impl Wanted<'_> {
    /// The number of components, if it does not depend on the eigenvalues.
    pub(crate) fn fixed(&self) -> Option<usize> {
        match self.keep {
            Keep::All => Some(self.frame.limit),
            Keep::Components(count) => Some(count),
            _ => None,
        }
    }

    /// The number of components, given all the solvers' eigenvalues in falling order.
    pub(crate) fn count(&self, values: &[f64]) -> Result<usize, Error> {
        let count = match self.keep {
            Keep::All => self.frame.limit,
            Keep::Components(count) => count,
            Keep::Variance(share) => enough_for(share, values),
        };
        Ok(count.clamp(1, self.frame.limit))
    }
}

/// The fewest eigenvalues that hold `share` of their sum. Rounding does not decide a tie.
fn enough_for(share: f64, values: &[f64]) -> usize {
    let total: f64 = values.iter().sum();
    let mut spare = (1.0 - share + 4.0 * f64::EPSILON * values.len() as f64) * total;
    let dropped = values.iter().rev().take_while(|&value| {
        spare -= value;
        spare >= 0.0
    });
    values.len() - dropped.count()
}
