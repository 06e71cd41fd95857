//! Components beyond the rank, for callers that need a fixed number of scores whatever the table.
//!
//! The rows do not vary along such a component, so any direction at right angles to the others
//! would do, and rounding would choose. Here the real components choose instead, so that every
//! solver gives the same ones.

use alloc::vec::Vec;

use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::{Matrix, Real, memory};

use crate::support::{orient, whitening};
use crate::{Error, Pca};

impl<T: Real> Pca<T> {
    /// The most components that [`completed`](Self::completed) gives: min(m, d), where a weight
    /// counts as so many rows.
    pub fn most_components(&self) -> usize {
        let rows = self.sample.map_or(u64::MAX, |tally| tally.rows.max(tally.weight as u64));
        rows.min(self.columns.count() as u64) as usize
    }

    /// The model with `count` components, of which those beyond its [rank](Self::rank) have no
    /// variance. It takes O(count³) operations, and none if the rank is `count`.
    ///
    /// The model must already have every component that varies, or `count` of them.
    ///
    /// ```
    /// use hotelling_matrix::Matrix;
    /// use hotelling_pca::Pca;
    ///
    /// let x = Matrix::from_rows(&[[0.0, 0.0, 1.0], [3.0, 4.0, 1.0]]);
    /// let pca = Pca::options().fit(&x)?.completed(2)?;
    /// assert_eq!(format!("{:.1?}", pca.explained_variance()), "[12.5, 0.0]");
    /// assert_eq!(format!("{:.1?}", pca.components().row(1)), "[0.8, -0.6, 0.0]");
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `count` is less than the model has or more than min(m, d), or the model has dropped a
    /// component that varies.
    pub fn completed(mut self, count: usize) -> Result<Self, Error> {
        let ((kept, d), rank) = (self.components.shape(), self.rank);
        let of_shape = self.rows().map_or(Ok(d), |rows| {
            self.columns.preprocessing.component_limit(rows.min(d as u64 + 2) as usize, d)
        })?;
        let limit = if rank < kept || kept >= of_shape { self.most_components() } else { kept };
        if !(kept..=limit).contains(&count) {
            return Err(Error::ComponentCount { requested: count, limit });
        }
        if rank == count || rank == 0 {
            return Ok(self);
        }
        memory::check::<f64>([count, d + 3 * count])?;
        // A direction among the first features need only be at right angles to the components there.
        let real = |i, j| if i < rank { self.components[(i, j)].to_f64() } else { 0.0 };
        let mut basis = orthonormalize(&Matrix::from_fn(count, count, real)).cast::<T>();
        orient(&mut basis);
        let mut components = Matrix::zeros(count, d);
        for (i, row) in components.iter_rows_mut().enumerate() {
            let source = if i < rank { self.components.row(i) } else { basis.row(i) };
            row[..source.len()].copy_from_slice(source);
        }
        let length = self.spectrum.len().max(count);
        self.spectrum = Vec::from(&self.spectrum[..rank]);
        self.spectrum.resize(length, T::ZERO);
        self.components = components;
        Ok(if self.is_whitened() { self.whitened() } else { self })
    }

    /// The model whose scores have variance one. Those beyond its [rank](Self::rank) are zero, where
    /// the option [`whiten`](crate::PcaOptions::whiten) refuses them.
    #[must_use]
    pub fn whitened(self) -> Self {
        Self { whitened: Some(whitening(&self.components, &self.spectrum[..self.rank])), ..self }
    }
}
