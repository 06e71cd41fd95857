//! Asking a fitted model what a rule would keep, and which rule to ask.

use alloc::vec::Vec;

use hotelling_matrix::Real;

use super::{Scree, Verdict};
use crate::{Error, Keep, Pca};

/// What a rule says of a table, from [`Pca::choose`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The rule.
    pub rule: Keep,
    /// The number of components that pass it. If that is 0, a fit still keeps one.
    pub components: usize,
    /// The variance that each component has to exceed. It is empty if the rule has no such thing.
    pub thresholds: Vec<f64>,
}

impl<T: Real> Pca<T> {
    /// What a rule says of the fitted table. `seed` is for parallel analysis.
    ///
    /// ```
    /// use hotelling_matrix::Matrix;
    /// use hotelling_pca::{Keep, Pca};
    ///
    /// // Two columns that hardly correlate.
    /// let x = Matrix::from_rows(&[[1.0, 1.0], [2.0, -1.0], [3.0, -1.0], [4.0, 1.1]]);
    /// let pca = Pca::options().standardize(true).keep(Keep::Parallel).fit(&x)?;
    /// assert_eq!((pca.components().rows(), pca.choose(Keep::Parallel, 0)?.components), (1, 0));
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rule is out of range or finds no number, or needs the number of rows and the fit was
    /// to a covariance matrix. A fit that was given a number of components may have found only
    /// their eigenvalues, and the answer may depend on the rest. A fit with `.keep(rule)` finds all.
    pub fn choose(&self, rule: Keep, seed: u64) -> Result<Choice, Error> {
        let scree = self.scree();
        let limit = if self.solver.is_partial() { scree.order } else { self.spectrum.len() };
        rule.check(limit.max(self.spectrum.len()))?;
        Ok(self.choice(rule, rule.verdict(&scree, limit, seed)?))
    }

    /// What a rule says whose assumptions the table meets, or `None` if it meets those of none.
    ///
    /// It asks parallel analysis, Gavish and Donoho's threshold, ScreeNOT and Minka's rule, and
    /// checks the eigenvalues that each drops against its picture of the noise. Of those that fit,
    /// it takes the one that finds most. Smooth curves and columns in different units mostly have
    /// no answer, since their eigenvalues never level off.
    ///
    /// ```
    /// use hotelling_matrix::Matrix;
    /// use hotelling_pca::Pca;
    ///
    /// // Each row is a multiple of (1, …, 8), give or take a little.
    /// let wobble = |i: usize, j: usize| ((i * i * 7 + j * j * 13 + i * j * 31) % 101) as f64 / 100.0;
    /// let x = Matrix::from_fn(50, 8, |i, j| (i * (j + 1)) as f64 + wobble(i, j));
    /// let pca = Pca::options().fit(&x)?;
    /// assert_eq!(pca.choose_automatically().map(|choice| choice.components), Some(1));
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// It needs the number of rows and the whole [`spectrum`](Self::spectrum). Every solver finds
    /// that, unless the fit was given a number of components.
    pub fn choose_automatically(&self) -> Option<Choice> {
        self.scree().advice().map(|(rule, verdict)| self.choice(rule, verdict))
    }

    fn scree(&self) -> Scree {
        let values: Vec<f64> = self.spectrum.iter().map(|value| value.to_f64()).collect();
        let deviations = self.columns.deviations.iter().map(|deviation| deviation.to_f64());
        Scree::new(
            &values,
            deviations,
            self.sample,
            self.columns.preprocessing.center,
            self.epsilon,
        )
    }

    fn choice(&self, rule: Keep, Verdict { count, thresholds }: Verdict) -> Choice {
        let thresholds = thresholds.iter().map(|share| share * self.spectrum[0].to_f64()).collect();
        Choice { rule, components: count, thresholds }
    }
}
