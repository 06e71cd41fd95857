//! The encoder and decoder that all linear models share.

mod sparse;

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::block::{BlockMut, pieces};
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::product::{add_product, product, product_into};
use hotelling_matrix::vector::{add_multiple, dot, is_finite};
use hotelling_matrix::{
    AsMatrix, Centering, Matrix, MatrixView, Operand, Real, SparseView, memory,
};

use crate::crossovers::{BLOCK_CELLS, TALLEST_BAND, WRITING};
use crate::model::{Sealed, check_output, check_row, check_width};
use crate::pca::project;
use crate::{Error, Model};

/// A linear model in borrowed slices: code = W·(x − mean)/scale, and x ≈ mean + scale·(Rᵀ·code).
///
/// The slices can be constants, and the methods on one row allocate nothing. So a model that was
/// fitted on a workstation can run in firmware.
///
/// ```
/// use hotelling_pca::LinearMap;
///
/// const DIRECTION: [f32; 2] = [0.6, 0.8];
/// let map = LinearMap::new(&[10.0, 20.0], &[1.0, 1.0], &DIRECTION, &DIRECTION)?;
/// let mut code = [0.0];
/// map.transform_row(&[13.0, 24.0], &mut code)?;
/// assert_eq!(code, [5.0]);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct LinearMap<'a, T> {
    pub(crate) mean: &'a [T],
    pub(crate) scale: &'a [T],
    pub(crate) encoder: &'a [T],
    pub(crate) decoder: &'a [T],
}

impl<'a, T: Real> LinearMap<'a, T> {
    /// Borrows d means, d scales, and k rows of d numbers each for W and for R.
    ///
    /// # Errors
    /// If the lengths do not fit, or a scale is not positive and finite.
    pub fn new(
        mean: &'a [T],
        scale: &'a [T],
        encoder: &'a [T],
        decoder: &'a [T],
    ) -> Result<Self, Error> {
        if mean.is_empty() {
            return Err(Error::NoColumns);
        }
        check_width(scale.len(), mean.len())?;
        for rows in [encoder, decoder] {
            MatrixView::from_row_major(rows, (encoder.len() / mean.len()).max(1), mean.len())?;
        }
        let is_sound = |&scale: &T| scale >= T::MIN_POSITIVE && scale.is_finite();
        if let Some(column) = scale.iter().position(|scale| !is_sound(scale)) {
            return Err(Error::Scale { column });
        }
        Ok(Self { mean, scale, encoder, decoder })
    }

    /// What is subtracted from each feature.
    pub fn mean(&self) -> &'a [T] {
        self.mean
    }

    /// What each feature is then divided by.
    pub fn scale(&self) -> &'a [T] {
        self.scale
    }

    /// W: k rows of d numbers, one row after another.
    pub fn encoder(&self) -> &'a [T] {
        self.encoder
    }

    /// R: k rows of d numbers, one row after another. It equals W only for orthonormal components.
    pub fn decoder(&self) -> &'a [T] {
        self.decoder
    }

    /// Writes the code of one row, in 4dk operations and without allocating.
    ///
    /// # Errors
    /// If a slice has the wrong length, a cell is not finite, or the result overflows.
    pub fn transform_row(&self, x: &[T], code: &mut [T]) -> Result<(), Error> {
        self.check_row_widths(x, code)?;
        for (entry, weights) in code.iter_mut().zip(self.encoder.chunks_exact(x.len())) {
            let features = x.iter().zip(self.mean).zip(self.scale);
            *entry = features
                .zip(weights)
                .map(|(((&x, &mean), &scale), &w)| (x - mean) / scale * w)
                .sum();
        }
        check_row(x, code)
    }

    /// Writes the row that one code stands for, in 2dk operations and without allocating.
    ///
    /// # Errors
    /// If a slice has the wrong length, the code is not finite, or the result overflows.
    pub fn inverse_transform_row(&self, code: &[T], x: &mut [T]) -> Result<(), Error> {
        self.check_row_widths(x, code)?;
        x.fill(T::ZERO);
        for (&entry, direction) in code.iter().zip(self.decoder.chunks_exact(x.len())) {
            add_multiple(x, entry, direction);
        }
        for (entry, (&mean, &scale)) in x.iter_mut().zip(self.mean.iter().zip(self.scale)) {
            *entry = mean + scale * *entry;
        }
        check_row(code, x)
    }

    /// The squared residual of one row, given its `code` from
    /// [`transform_row`](Self::transform_row), in 2dk operations and without allocating.
    ///
    /// # Errors
    /// If a slice has the wrong length, a cell is not finite, or the result overflows.
    pub fn squared_residual_of_row(&self, x: &[T], code: &[T]) -> Result<T, Error> {
        self.check_row_widths(x, code)?;
        let square = |j: usize| {
            let loadings = self.decoder[j..].iter().step_by(x.len());
            let rebuilt: T = code.iter().zip(loadings).map(|(&score, &r)| score * r).sum();
            let residual = (x[j] - self.mean[j]) / self.scale[j] - rebuilt;
            residual * residual
        };
        let sum = (0..x.len()).map(square).sum();
        check_row(x, &[sum]).and(Ok(sum))
    }

    fn check_row_widths(&self, x: &[T], code: &[T]) -> Result<(), Error> {
        check_width(x.len(), self.mean.len())?;
        check_width(code.len(), self.code_length())
    }

    /// Like [`transform`](Model::transform), but writes the codes into `codes`, row after row.
    ///
    /// # Errors
    /// Those of `transform`, or if `codes` has the wrong length.
    pub fn transform_into(&self, x: &impl AsMatrix<T>, codes: &mut [T]) -> Result<(), Error> {
        let (x, encoder) = (x.as_matrix(), self.matrix(self.encoder)?);
        let out = BlockMut::from_row_major(codes, x.rows(), encoder.rows())?;
        self.with_standardized(x, |z| product_into(out, z, encoder.transposed()))?;
        check_output(x, MatrixView::from_row_major(codes, x.rows(), encoder.rows())?)
    }

    /// Like [`inverse_transform`](Model::inverse_transform), but writes the rows into `x`.
    ///
    /// The system can take longer to hand out fresh memory than the product takes to fill it, so a
    /// buffer that is used again saves most of the time.
    ///
    /// # Errors
    /// Those of `inverse_transform`, or if `x` has the wrong length.
    pub fn inverse_transform_into(
        &self,
        codes: &impl AsMatrix<T>,
        x: &mut [T],
    ) -> Result<(), Error> {
        let (codes, decoder) = (codes.as_matrix(), self.matrix(self.decoder)?);
        check_width(codes.columns(), decoder.rows())?;
        let ((m, k), d) = (codes.shape(), decoder.columns());
        let (zeros, column_factors) = (&vec![T::ZERO; d], self.scale);
        let units = Centering { mean: zeros, remainder: zeros, column_factors, row_factors: None };
        let (decoder, height) = (Operand::centered(decoder, units), band_height(d, k));
        let bands = BlockMut::from_row_major(x, m, d)?.into_bands(height).zip(pieces(0..m, height));
        let are_finite = parallel::map(bands, Work::of([m, d, k + WRITING]), |(mut band, rows)| {
            band.columns(0..d).into_rows().for_each(|row| row.copy_from_slice(self.mean));
            add_product(band.columns(0..d), T::ONE, codes.block(rows, 0..k), decoder);
            band.into_rows().all(|row| is_finite(row))
        });
        if are_finite.contains(&false) {
            check_output(codes, MatrixView::from_row_major(x, m, d)?)?;
        }
        Ok(())
    }

    /// The squared residuals of `x`, in half the operations if its `codes` are known.
    pub(crate) fn residuals(
        &self,
        x: MatrixView<'_, T>,
        codes: Option<&Matrix<T>>,
    ) -> Result<Vec<T>, Error> {
        let (encoder, decoder) = (self.matrix(self.encoder)?, self.matrix(self.decoder)?);
        let (m, (k, d)) = (x.rows(), decoder.shape());
        let bands = self.with_standardized(x, |z| {
            parallel::map(pieces(0..m, band_height(d, k)), Work::of([m, d, k + WRITING]), |rows| {
                let mut residuals = z.block(rows.clone(), 0..d).to_matrix();
                let codes = match codes {
                    Some(codes) => codes.view().block(rows, 0..k).to_matrix(),
                    None => product(&residuals, encoder.transposed()),
                };
                add_product(&mut residuals, -T::ONE, &codes, decoder);
                Vec::from_iter(residuals.iter_rows().map(|row| dot(row, row)))
            })
        })?;
        let squares = bands.concat();
        check_output(x, MatrixView::from_row_major(&squares, m, 1)?)?;
        Ok(squares)
    }

    pub(crate) fn matrix(&self, values: &'a [T]) -> Result<MatrixView<'a, T>, Error> {
        Ok(MatrixView::from_row_major(values, values.len() / self.mean.len(), self.mean.len())?)
    }

    /// Hands `job` the rows as the encoder sees them, centred and scaled but not copied.
    pub(crate) fn with_standardized<R>(
        &self,
        x: MatrixView<'_, T>,
        job: impl FnOnce(Operand<'_, T>) -> R,
    ) -> Result<R, Error> {
        check_width(x.columns(), self.mean.len())?;
        let column_factors = &Vec::from_iter(self.scale.iter().map(|&scale| T::ONE / scale));
        let remainder = &vec![T::ZERO; self.mean.len()];
        Ok(job(Operand::centered(
            x,
            Centering { mean: self.mean, remainder, column_factors, row_factors: None },
        )))
    }
}

/// The rows of d cells that a thread rebuilds from k scores, and finishes while they are in its cache.
fn band_height(d: usize, k: usize) -> usize {
    (BLOCK_CELLS / d).max((2 * k).min(TALLEST_BAND))
}

impl<T> Sealed for LinearMap<'_, T> {}

impl<T: Real> Model<T> for LinearMap<'_, T> {
    fn code_length(&self) -> usize {
        self.encoder.len() / self.mean.len()
    }

    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        let (x, encoder) = (x.as_matrix(), self.matrix(self.encoder)?);
        memory::check::<T>([x.rows(), encoder.rows()])?;
        let codes = self.with_standardized(x, |z| project(z, encoder))?;
        check_output(x, codes.view())?;
        Ok(codes)
    }

    fn transform_sparse(&self, x: &SparseView<'_, T>) -> Result<Matrix<T>, Error> {
        self.sparse_scores(*x)
    }

    fn squared_residuals_sparse(&self, x: &SparseView<'_, T>) -> Result<Vec<T>, Error> {
        self.sparse_residuals(*x)
    }

    fn inverse_transform(&self, codes: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        let (codes, d) = (codes.as_matrix(), self.mean.len());
        check_width(codes.columns(), self.code_length())?;
        memory::check::<T>([codes.rows(), d])?;
        let mut x = Matrix::zeros(codes.rows(), d);
        self.inverse_transform_into(&codes, x.as_mut_slice())?;
        Ok(x)
    }

    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        self.residuals(x.as_matrix(), None)
    }
}

/// Implements [`Model`] for a type that has a `linear_map` method.
#[macro_export]
macro_rules! linear_model {
    ($model:ident) => {
        impl<T> $crate::support::Sealed for $model<T> {}

        impl<T: hotelling_matrix::Real> $crate::Model<T> for $model<T> {
            fn code_length(&self) -> usize {
                self.linear_map().code_length()
            }

            fn transform(
                &self,
                x: &impl hotelling_matrix::AsMatrix<T>,
            ) -> Result<hotelling_matrix::Matrix<T>, $crate::Error> {
                self.linear_map().transform(x)
            }

            fn inverse_transform(
                &self,
                codes: &impl hotelling_matrix::AsMatrix<T>,
            ) -> Result<hotelling_matrix::Matrix<T>, $crate::Error> {
                self.linear_map().inverse_transform(codes)
            }

            fn squared_residuals(
                &self,
                x: &impl hotelling_matrix::AsMatrix<T>,
            ) -> Result<alloc::vec::Vec<T>, $crate::Error> {
                self.linear_map().squared_residuals(x)
            }

            fn transform_sparse(
                &self,
                x: &hotelling_matrix::SparseView<'_, T>,
            ) -> Result<hotelling_matrix::Matrix<T>, $crate::Error> {
                self.linear_map().transform_sparse(x)
            }

            fn squared_residuals_sparse(
                &self,
                x: &hotelling_matrix::SparseView<'_, T>,
            ) -> Result<alloc::vec::Vec<T>, $crate::Error> {
                self.linear_map().squared_residuals_sparse(x)
            }
        }
    };
}
