//! The ways into a fit: a table, its moments, or a covariance matrix.

use core::ops::ControlFlow;

use hotelling_matrix::sparse::with_sorted;
use hotelling_matrix::{AsMatrix, Interrupt, MatrixView, Real, SparseView, parallel};

use super::{PcaOptions, SecondPass};
use crate::as_table::Stored;
use crate::observed::{Fit, FitCovariance};
use crate::progress::{Observer, Watch};
use crate::solvers::covariance;
use crate::table::Table;
use crate::tuned::runs::work_of_square;
use crate::{AsTable, Error, Moments, Observed, Pca, Step, Weighted};

impl PcaOptions {
    /// Fits m rows of d features, in O(md·min(m, d)) operations or fewer.
    ///
    /// The table may be dense, strided, [`Weighted`] or sparse. A tall one is not copied, and needs
    /// O(d²) memory. To watch the fit or to stop it, call [`observe`](Self::observe) first.
    ///
    /// A sparse table is centred and scaled around its products, and never made dense. Ask for a few
    /// [`components`](Self::components), since all of them are as large as the dense table. It is
    /// copied only if a row or column has its entries out of order or repeated.
    ///
    /// ```
    /// use hotelling_matrix::SparseMatrix;
    /// use hotelling_pca::{Model, Pca};
    ///
    /// let counts = (0..300).flat_map(|i| [(i, i % 7, 2.0), (i, i % 200, 1.0)]);
    /// let x = SparseMatrix::from_entries(counts, 300, 200)?;
    /// let pca = Pca::options().components(2).fit(&x)?;
    /// assert_eq!(pca.transform_sparse(&x.view())?.shape(), (300, 2));
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the table has too few rows, no column that varies, a cell that is not finite or a
    /// variance out of range; if it has fewer components than asked for; or if whitening would
    /// divide by a variance of zero. With weights, also if there is not one of at least 0 for each
    /// row, or if they do not sum to more than `ddof`.
    pub fn fit<T: Real, Kind>(&self, x: &impl AsTable<T, Kind>) -> Result<Pca<T>, Error> {
        let x = x.stored();
        // Threads share the many short steps of a fit far sooner from within their pool.
        let (m, d) = match x {
            Stored::Dense(x) | Stored::Weighted(x, _) => x.shape(),
            Stored::Sparse(x) => (x.rows(), x.columns()),
        };
        parallel::in_pool(work_of_square(m.max(d), m.min(d)), || self.fit_stored(x, None))
    }

    /// Fits the rows that `moments` has seen, in O(d³) operations.
    ///
    /// Ask the model whether it [needs a second pass](Pca::needs_second_pass).
    ///
    /// # Errors
    /// Those of [`fit`](Self::fit), or if a solver was chosen that needs the rows.
    pub fn fit_moments<T: Real>(&self, moments: &Moments) -> Result<Pca<T>, Error> {
        self.of_moments(moments, Interrupt::NEVER)
    }

    /// Fits a covariance or correlation matrix, in O(d³) operations. The model's mean is zero.
    ///
    /// # Errors
    /// Those of [`fit_moments`](Self::fit_moments), or if the matrix is not symmetric or not
    /// positive semi-definite.
    pub fn fit_covariance<T: Real>(&self, covariance: &impl AsMatrix<T>) -> Result<Pca<T>, Error> {
        self.of_covariance(covariance.as_matrix(), Interrupt::NEVER)
    }

    /// Begins a second pass over the rows that `moments` has seen, in O(d³) operations.
    ///
    /// # Errors
    /// Those of [`fit_moments`](Self::fit_moments).
    pub fn second_pass<T: Real>(&self, moments: &Moments) -> Result<SecondPass<T>, Error> {
        let frame = moments.frame::<T>(self.shared.preprocessing)?;
        let goal = self.goal(&frame, Interrupt::NEVER)?;
        let (_, window) = covariance::solve_with_window(moments, &goal)?;
        SecondPass::new(self, moments, window, Interrupt::NEVER)
    }

    fn fit_stored<T: Real>(
        &self,
        x: Stored<'_, T>,
        observer: Option<Observer<'_, T>>,
    ) -> Result<Pca<T>, Error> {
        let watch = Watch::new(observer);
        match x {
            Stored::Dense(x) => self.fit_table(Table::new(x), &watch),
            Stored::Weighted(x, weights) => {
                Table::with_weights(x, weights, |table| self.fit_table(table, &watch))
            }
            Stored::Sparse(x) => with_sorted(x, |x| self.fit_sparse_table(x, &watch))?,
        }
    }

    fn of_moments<T: Real>(
        &self,
        moments: &Moments,
        interrupt: Interrupt<'_>,
    ) -> Result<Pca<T>, Error> {
        let (frame, spectrum) = self.solve_moments::<T>(moments, |_| Ok(()), interrupt)?;
        Pca::assemble(self, &frame, spectrum, moments.epsilon)
    }

    fn of_covariance<T: Real>(
        &self,
        c: MatrixView<'_, T>,
        interrupt: Interrupt<'_>,
    ) -> Result<Pca<T>, Error> {
        /// Printing a singular matrix to six digits can make an eigenvalue this negative.
        const ROUNDING: f64 = 1e-5;
        let moments = Moments::of_covariance(c)?;
        let options = self.clone().center(true).ddof(0);
        let check = |values: &[f64]| {
            let is_indefinite = values.iter().any(|&value| value < -ROUNDING * values[0]);
            if is_indefinite { Err(Error::NotCovariance) } else { Ok(()) }
        };
        let (frame, spectrum) = options.solve_moments::<T>(&moments, check, interrupt)?;
        Ok(Pca { sample: None, ..Pca::assemble(&options, &frame, spectrum, moments.epsilon)? })
    }
}

crate::observable!(PcaOptions);

impl<T: Real, X: AsTable<T, Kind>, Kind> Fit<T, X, Kind> for PcaOptions {
    type Model = Pca<T>;

    fn run(&self, x: &X, observer: Observer<'_, T>) -> Result<Pca<T>, Error> {
        self.fit_stored(x.stored(), Some(observer))
    }
}

impl<T: Real> FitCovariance<T> for PcaOptions {
    type Model = Pca<T>;

    fn run_on_covariance(
        &self,
        c: MatrixView<'_, T>,
        observer: Observer<'_, T>,
    ) -> Result<Pca<T>, Error> {
        Watch::new(Some(observer))
            .during((0, c.rows()), |interrupt| self.of_covariance(c, interrupt))
    }
}

impl<F> Observed<PcaOptions, F> {
    /// Fits the rows that `moments` has seen, as [`PcaOptions::fit_moments`] does.
    ///
    /// # Errors
    /// Those of that method, and [`Error::Stopped`].
    pub fn fit_moments<T: Real>(&mut self, moments: &Moments) -> Result<Pca<T>, Error>
    where
        F: FnMut(&Step<'_, T>) -> ControlFlow<()>,
    {
        Watch::new(Some(&mut self.observer))
            .during((0, moments.columns()), |interrupt| self.options.of_moments(moments, interrupt))
    }
}

/// Shorthands.
#[expect(clippy::missing_errors_doc, reason = "each names the call that it stands for")]
impl PcaOptions {
    /// Short for `observe(observer).fit(x)`.
    ///
    /// The objective of a step is the variance explained. Lanczos's steps on a sparse table come
    /// without their components.
    pub fn fit_observed<T: Real, Kind>(
        &self,
        x: &impl AsTable<T, Kind>,
        observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<Pca<T>, Error> {
        self.observe(observer).fit(x)
    }

    /// Short for `fit(&Weighted::new(x, weights))`.
    pub fn fit_weighted<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        weights: &[T],
    ) -> Result<Pca<T>, Error> {
        self.fit(&Weighted::new(x, weights))
    }

    /// Short for `observe(observer).fit(&Weighted::new(x, weights))`.
    pub fn fit_weighted_observed<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        weights: &[T],
        observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<Pca<T>, Error> {
        self.fit_observed(&Weighted::new(x, weights), observer)
    }

    /// The same as [`fit`](Self::fit), for a sparse table only.
    pub fn fit_sparse<T: Real>(&self, x: &SparseView<'_, T>) -> Result<Pca<T>, Error> {
        self.fit(x)
    }
}
