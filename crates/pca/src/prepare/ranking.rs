//! Which columns vary most: outright, or for their size.
//!
//! A count's variance grows with its mean, so the genes of largest variance are the abundant ones.
//! The *dispersion*, variance over mean, takes out most of that. For the rest, sort the columns into
//! bins by their means, and ask how far each stands above the others of its bin (Satija and others
//! 2015). It takes O(d log d) operations.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use libm::{ceil, log, log1p, sqrt};

use super::top::{Spread, highest};
use super::{Preparation, TopColumns};
use crate::Error;
use crate::model::check_width;

/// As many as scanpy has.
const BINS: usize = 20;

/// How [`Preparation::top`] compares columns. It is written and parsed as `"dispersion"`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// By their variance after the steps.
    #[default]
    Variance,
    /// By variance over mean, relative to columns of like mean, as scanpy's `highly_variable_genes`
    /// does by default. It is for counts, and is measured before any last logarithms and roots.
    Dispersion,
}

impl Preparation {
    /// The steps whose rows the columns are ranked by, with all columns kept.
    pub fn for_ranking(&self) -> Self {
        self.first_steps(match self.ranking {
            Ranking::Variance => self.steps.len(),
            Ranking::Dispersion => self.before_inverses().len(),
        })
    }

    /// Keeps the best `count` of some `columns`, which have seen the rows of
    /// [`for_ranking`](Self::for_ranking).
    ///
    /// # Errors
    /// If `count` is 0, the width is wrong, or a column that varies has no dispersion, since its mean
    /// is not above 0.
    pub fn keep_top(self, count: usize, columns: &TopColumns) -> Result<Self, Error> {
        check_width(columns.0.len(), self.columns)?;
        let kept = match self.ranking {
            Ranking::Variance => columns.largest(count),
            Ranking::Dispersion => highest(count, &relative_dispersions(&columns.0)?),
        };
        self.keep(&kept)
    }
}

/// Each column's log-dispersion, in standard deviations above the mean of its bin. The bins have
/// equal widths in log(1 + mean). A constant column comes last.
fn relative_dispersions(columns: &[Spread]) -> Result<Vec<f64>, Error> {
    let varies = |column: &usize| columns[*column].deviation() > 0.0;
    if let Some(column) = (0..columns.len()).filter(varies).find(|&j| columns[j].mean <= 0.0) {
        return Err(Error::NoDispersion { column });
    }
    let sizes = Vec::from_iter(columns.iter().map(|column| log1p(column.mean.max(0.0))));
    let least = sizes.iter().copied().fold(f64::INFINITY, f64::min);
    let range = sizes.iter().copied().fold(least, f64::max) - least;
    let bin =
        |j: usize| (ceil((sizes[j] - least) / range * BINS as f64) as usize).clamp(1, BINS) - 1;
    let dispersion = |j: usize| 2.0 * log(columns[j].deviation()) - log(columns[j].mean);

    let mut bins = [Spread::default(); BINS];
    (0..columns.len()).filter(varies).for_each(|j| bins[bin(j)].push(dispersion(j), 1.0));
    let relative = |j: usize| match bins[bin(j)] {
        _ if !varies(&j) => f64::NEG_INFINITY,
        // A column without peers gets the benefit of the doubt.
        peers if peers.weight == 1.0 => 1.0,
        peers if peers.deviation() == 0.0 => 0.0,
        peers => {
            let deviation = peers.deviation() * sqrt(peers.weight / (peers.weight - 1.0));
            (dispersion(j) - peers.mean) / deviation
        }
    };
    Ok((0..columns.len()).map(relative).collect())
}

impl fmt::Display for Ranking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Variance => "variance",
            Self::Dispersion => "dispersion",
        })
    }
}

impl FromStr for Ranking {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_ascii_lowercase().as_str() {
            "variance" => Ok(Self::Variance),
            "dispersion" => Ok(Self::Dispersion),
            _ => Err(Error::InvalidOption {
                name: "the ranking",
                requirement: "variance or dispersion",
            }),
        }
    }
}
