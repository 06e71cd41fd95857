//! How many components to keep.

use super::{Scree, Verdict, gavish_donoho, minka, parallel, screenot};
use crate::Error;
use crate::frame::Frame;

/// The rule for the number of components.
///
/// Every rule gives the same answer in any unit. A fit keeps one component even if none passes,
/// which [`Pca::choose`](crate::Pca::choose) tells. All rules for noise but Kaiser's need the number
/// of rows, so they cannot serve a fit to a covariance matrix. They count a weight as so many
/// repeated rows.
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
    /// The number with the most Bayesian evidence under probabilistic PCA, in O(d²) operations.
    ///
    /// It takes the noise to be equal in all columns, and keeps many components where it is not.
    #[doc(alias = "mle")]
    Minka,
    /// Horn's parallel analysis: those that beat 95% of random tables with unrelated columns.
    ///
    /// It draws from the fit's seed: 200 tables, or as few as 3 if they are large, each in
    /// O(d·min(m, d)²) operations. It suits standardised columns best.
    Parallel,
    /// Those above Gavish and Donoho's threshold, which rebuilds a noisy table of low rank best.
    ///
    /// It measures the noise from the median eigenvalue, so it keeps at most half.
    GavishDonoho,
    /// Those with more variance than the average column, which is 1 after standardising.
    Kaiser,
    /// Those above Donoho, Gavish and Romanov's threshold, for noise that is uneven or correlated.
    ///
    /// It keeps under half, and is an error unless 13 or more eigenvalues level off into noise.
    ScreeNot,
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

    /// The components that pass, of the `limit` that the table has.
    pub(crate) fn verdict(self, scree: &Scree, limit: usize, seed: u64) -> Result<Verdict, Error> {
        match self {
            Self::All => Ok(Verdict::of(limit)),
            Self::Components(count) => Ok(Verdict::of(count)),
            Self::Variance(share) => scree.enough_for(share),
            Self::Minka => minka::verdict(scree),
            Self::Parallel => parallel::verdict(scree, seed),
            Self::GavishDonoho => gavish_donoho::verdict(scree),
            Self::ScreeNot => screenot::verdict(scree),
            Self::Kaiser => scree.above_average(),
        }
    }
}

/// A rule, with what it needs to know of the table.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub(crate) keep: Keep,
    pub(crate) frame: &'a Frame,
    pub(crate) seed: u64,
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
        let Frame { tally, limit, epsilon, preprocessing, ref spreads, .. } = *self.frame;
        let scree = Scree::new(
            values,
            spreads.iter().copied(),
            tally.if_known(),
            preprocessing.center,
            epsilon,
        );
        Ok(self.keep.verdict(&scree, limit, self.seed)?.count.clamp(1, limit))
    }
}
