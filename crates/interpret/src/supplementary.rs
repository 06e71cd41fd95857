//! Columns that had no part in the fit, and how they go with its components.
//!
//! A number goes with a component as far as it correlates with the scores. A category does as far
//! as the scores differ between its groups: the *correlation ratio* η² is the share of their
//! variance that lies between the groups' means. Both are gathered one row at a time.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};
use hotelling_pca::Error;
use hotelling_pca::support::check_width;
use libm::{hypot, sqrt};

/// The running mean and spread of one variable (Welford 1962; West 1979).
#[derive(Debug, Clone, Copy, PartialEq, Default)]
struct Running {
    /// The first value, from which the others are measured, so that a large mean costs no digits.
    origin: f64,
    mean: f64,
    deviation: f64,
}

impl Running {
    /// Adds a value that has this `share` of the weight so far.
    ///
    /// Returns what the old deviation and the value contribute to the new one: a cosine and a sine.
    fn push(&mut self, value: f64, share: f64) -> (f64, f64) {
        if share == 1.0 {
            *self = Self { origin: value, ..Self::default() };
        }
        let step = (value - self.origin) - self.mean;
        let (old, new) = (sqrt(1.0 - share) * self.deviation, sqrt(share * (1.0 - share)) * step);
        (self.mean, self.deviation) = (self.mean + share * step, hypot(old, new));
        if self.deviation == 0.0 {
            (0.0, 0.0)
        } else {
            (old / self.deviation, new / self.deviation)
        }
    }
}

/// The running means and spreads of k scores.
#[derive(Debug, Clone, PartialEq)]
struct Scores {
    weight: f64,
    columns: Vec<Running>,
}

impl Scores {
    fn new(k: usize) -> Self {
        Self { weight: 0.0, columns: vec![Running::default(); k] }
    }

    /// Checks a row and counts its weight. Returns its share, unless it weighs nothing.
    fn admit<T: Real>(&mut self, scores: &[T], weight: f64) -> Result<Option<f64>, Error> {
        check_width(scores.len(), self.columns.len())?;
        if let Some(column) = scores.iter().position(|score| !score.is_finite()) {
            return Err(Error::NotFinite { row: 0, column });
        }
        if weight < 0.0 || !(self.weight + weight).is_finite() {
            return Err(Error::Weight { row: 0 });
        }
        self.weight += weight;
        Ok((weight > 0.0).then(|| weight / self.weight))
    }

    fn push<T: Real>(&mut self, scores: &[T], weight: f64) -> Result<(), Error> {
        let Some(share) = self.admit(scores, weight)? else { return Ok(()) };
        self.columns
            .iter_mut()
            .zip(scores)
            .for_each(|(sum, score)| _ = sum.push(score.to_f64(), share));
        Ok(())
    }
}

/// A numeric column's correlation with each of k scores.
///
/// ```
/// use hotelling_interpret::SupplementaryNumber;
///
/// let mut age = SupplementaryNumber::new(2);
/// for (scores, years) in [([-1.0, 1.0], 20.0), ([0.0, -2.0], 30.0), ([1.0, 1.0], 40.0)] {
///     age.push(&scores, years, 1.0)?;
/// }
/// assert!((age.correlations()[0] - 1.0).abs() < 1e-15 && age.correlations()[1].abs() < 1e-15);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct SupplementaryNumber {
    scores: Scores,
    values: Running,
    correlations: Vec<f64>,
}

impl SupplementaryNumber {
    /// No rows yet, for a model with this many components.
    pub fn new(components: usize) -> Self {
        let correlations = vec![0.0; components];
        Self { scores: Scores::new(components), values: Running::default(), correlations }
    }

    /// Adds a row's scores and its value, as often as `weight` says, in O(k) operations.
    ///
    /// # Errors
    /// If there are not k scores, or the weight is negative, or a number is not finite. The value
    /// counts as column k.
    pub fn push<T: Real>(&mut self, scores: &[T], value: f64, weight: f64) -> Result<(), Error> {
        if !(value - self.values.origin).is_finite() {
            return Err(Error::NotFinite { row: 0, column: scores.len() });
        }
        let Some(share) = self.scores.admit(scores, weight)? else { return Ok(()) };
        let (old_value, new_value) = self.values.push(value, share);
        for ((sum, score), r) in
            self.scores.columns.iter_mut().zip(scores).zip(&mut self.correlations)
        {
            let (old_score, new_score) = sum.push(score.to_f64(), share);
            *r = (*r * old_value * old_score + new_value * new_score).clamp(-1.0, 1.0);
        }
        Ok(())
    }

    /// The k correlations. One is zero if the value or that score does not vary.
    pub fn correlations(&self) -> &[f64] {
        &self.correlations
    }
}

/// How far each of k scores differs between the groups of a category.
///
/// ```
/// use hotelling_interpret::SupplementaryCategory;
///
/// let mut treated = SupplementaryCategory::new(1);
/// for (score, group) in [(-3.0, 0), (-1.0, 0), (1.0, 1), (3.0, 1)] {
///     treated.push(&[score], group, 1.0)?;
/// }
/// assert_eq!(format!("{:.3}", treated.correlation_ratios()[0]), "0.800");
/// assert_eq!(treated.means().as_slice(), [-2.0, 2.0]);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct SupplementaryCategory {
    all: Scores,
    groups: BTreeMap<usize, Scores>,
}

impl SupplementaryCategory {
    /// No rows yet, for a model with this many components.
    pub fn new(components: usize) -> Self {
        Self { all: Scores::new(components), groups: BTreeMap::new() }
    }

    /// Adds a row's scores and the number of its group, as often as `weight` says.
    ///
    /// # Errors
    /// If there are not k scores, or the weight is negative, or a number is not finite.
    pub fn push<T: Real>(&mut self, scores: &[T], group: usize, weight: f64) -> Result<(), Error> {
        self.all.push(scores, weight)?;
        self.groups.entry(group).or_insert_with(|| Scores::new(scores.len())).push(scores, weight)
    }

    /// η² for each component, from 0 to 1. It is zero if that score does not vary.
    #[doc(alias = "eta2")]
    pub fn correlation_ratios(&self) -> Vec<f64> {
        let ratio = |(j, all): (usize, &Running)| {
            let between = self.groups.values().map(|group| {
                let own = group.columns[j];
                let offset = ((own.origin - all.origin) + (own.mean - all.mean)) / all.deviation;
                group.weight / self.all.weight * offset * offset
            });
            if all.deviation == 0.0 { 0.0 } else { between.sum::<f64>().min(1.0) }
        };
        self.all.columns.iter().enumerate().map(ratio).collect()
    }

    /// The mean scores, with a row for each group that was seen, in the order of their numbers.
    pub fn means(&self) -> Matrix<f64> {
        let groups = Vec::from_iter(self.groups.values());
        Matrix::from_fn(groups.len(), self.all.columns.len(), |i, j| {
            groups[i].columns[j].origin + groups[i].columns[j].mean
        })
    }
}
