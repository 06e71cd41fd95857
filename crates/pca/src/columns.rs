//! What a fitted model knows of its columns, whatever its kind.

use alloc::vec::Vec;

use hotelling_matrix::vector::normalize;
use hotelling_matrix::{Matrix, Real};

use crate::LinearMap;
use crate::frame::{Frame, Preprocessing};

/// How a row gets from its own units to the model's: (x − mean)/scale.
#[derive(Debug, Clone, PartialEq)]
pub struct Columns<T> {
    /// What was asked for.
    pub preprocessing: Preprocessing,
    /// What is subtracted from each feature.
    pub mean: Vec<T>,
    /// What each feature is then divided by.
    pub scale: Vec<T>,
    /// Each feature's standard deviation after that. It is zero exactly if the feature is constant.
    pub deviations: Vec<T>,
}

impl<T: Real> Columns<T> {
    /// The columns of the table that `frame` describes.
    pub fn of(frame: &Frame) -> Self {
        let rounded = |values: &[f64]| values.iter().map(|&value| T::from_f64(value)).collect();
        Self {
            preprocessing: frame.preprocessing,
            mean: rounded(&frame.mean),
            scale: rounded(&frame.scale),
            deviations: frame.deviations(),
        }
    }

    /// d, the number of features.
    pub fn count(&self) -> usize {
        self.mean.len()
    }

    /// The features that do not vary at all.
    pub fn constant(&self) -> Vec<usize> {
        (0..self.count()).filter(|&j| self.deviations[j] == T::ZERO).collect()
    }

    /// The map of an encoder and a decoder, each k × d, that work in the model's units.
    pub fn linear_map<'a>(
        &'a self,
        encoder: &'a Matrix<T>,
        decoder: &'a Matrix<T>,
    ) -> LinearMap<'a, T> {
        let (encoder, decoder) = (encoder.as_slice(), decoder.as_slice());
        LinearMap { mean: &self.mean, scale: &self.scale, encoder, decoder }
    }

    /// Takes rows of d features to the model's units.
    pub fn standardized(&self, mut x: Matrix<T>) -> Matrix<T> {
        for row in x.iter_rows_mut() {
            let cells = row.iter_mut().zip(self.mean.iter().zip(&self.scale));
            cells.for_each(|(cell, (&mean, &scale))| *cell = (*cell - mean) / scale);
        }
        x
    }

    /// Takes rows of d features back to their own units.
    pub fn in_own_units(&self, mut z: Matrix<T>) -> Matrix<T> {
        for row in z.iter_rows_mut() {
            let cells = row.iter_mut().zip(self.mean.iter().zip(&self.scale));
            cells.for_each(|(cell, (&mean, &scale))| *cell = mean + scale * *cell);
        }
        z
    }
}

/// Each of the `components` times the root of its variance.
pub fn scaled_loadings<T: Real>(components: &Matrix<T>, variances: &[T]) -> Matrix<T> {
    let (k, d) = components.shape();
    Matrix::from_fn(k, d, |i, j| components[(i, j)] * variances[i].sqrt())
}

/// The direction of each row of `loadings`. A row of zeros stays as it is.
pub fn unit_rows<T: Real>(loadings: &Matrix<T>) -> Matrix<T> {
    let mut directions = loadings.clone();
    directions.iter_rows_mut().for_each(|row| _ = normalize(row));
    directions
}

/// Writes the methods that show a model's [`Columns`], given the path to that field.
///
/// They are the model's own methods and not a trait's, so that a caller needs no import.
#[macro_export]
macro_rules! column_accessors {
    ($($path:tt)+) => {
        /// What is subtracted from each feature: its mean, or zero without centring.
        pub fn mean(&self) -> &[T] {
            &self.$($path)+.mean
        }

        /// Whether the fit was asked to centre.
        pub fn is_centered(&self) -> bool {
            self.$($path)+.preprocessing.center
        }

        /// What each feature is then divided by: its spread if standardised, or else one.
        pub fn scale(&self) -> &[T] {
            &self.$($path)+.scale
        }

        /// Each feature's standard deviation after that division.
        pub fn feature_deviations(&self) -> &[T] {
            &self.$($path)+.deviations
        }

        /// The features that do not vary at all.
        pub fn constant_features(&self) -> alloc::vec::Vec<usize> {
            self.$($path)+.constant()
        }
    };
}
