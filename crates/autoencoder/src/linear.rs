//! The linear autoencoder: its loss, and the gradient of that loss.
//!
//! The m centred rows of Z are encoded by W and decoded by R, which are both k × d:
//!
//! ```text
//! codes    Y = Z·Wᵀ
//! errors   E = Y·R − Z
//! loss     f = ‖E‖² / m        the mean squared distance from a row to its reconstruction
//! ```
//!
//! A small change dE changes f by (2/m)·⟨E, dE⟩, where ⟨A, B⟩ = Σ aᵢⱼbᵢⱼ. Moving R gives
//! dE = Y·dR, and moving W gives dE = Z·dWᵀ·R. Carry the other factors across the inner product,
//! and what multiplies dR or dW is the gradient:
//!
//! ```text
//! ∂f/∂R = (2/m)·Yᵀ·E           ∂f/∂W = (2/m)·(E·Rᵀ)ᵀ·Z
//! ```
//!
//! Every local minimum is global, and there the rows of R span the subspace of PCA (Baldi and
//! Hornik 1989). They are not the eigenvectors: A⁻ᵀ·W and A·R do as well, for any invertible A.
//! One gradient takes 10mdk operations.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::product::add_product;
use hotelling_matrix::vector::dot;
use hotelling_matrix::{Matrix, Random, Real};

use crate::train::Trainable;

/// The length of a row of weights at the start. Small weights leave little to unlearn, but at zero
/// the gradient vanishes.
const INITIAL_LENGTH: f64 = 0.01;

/// W and R.
#[derive(Debug, Clone)]
pub(crate) struct Linear {
    pub(crate) encoder: Matrix<f64>,
    pub(crate) decoder: Matrix<f64>,
}

impl Linear {
    /// Random weights for the `varying` ones of d features. The others' stay zero for good.
    pub(crate) fn random((k, d): (usize, usize), varying: &[usize], random: &mut Random) -> Self {
        let size = INITIAL_LENGTH / Real::sqrt(varying.len() as f64);
        let mut draw = || {
            let mut weights = Matrix::zeros(k, d);
            for row in weights.iter_rows_mut() {
                varying.iter().for_each(|&j| row[j] = size * random.normal::<f64>());
            }
            weights
        };
        Self { encoder: draw(), decoder: draw() }
    }

    /// Y and E.
    fn codes_and_errors(&self, z: &Matrix<f64>) -> (Matrix<f64>, Matrix<f64>) {
        let codes = z * self.encoder.transposed();
        let mut errors = -z;
        add_product(&mut errors, 1.0, &codes, &self.decoder);
        (codes, errors)
    }
}

impl Trainable for Linear {
    fn loss(&self, z: &Matrix<f64>) -> f64 {
        let (_, errors) = self.codes_and_errors(z);
        dot(errors.as_slice(), errors.as_slice()) / z.rows() as f64
    }

    fn gradient(&self, z: &Matrix<f64>) -> Vec<f64> {
        let (codes, errors) = self.codes_and_errors(z);
        let factor = 2.0 / z.rows() as f64;
        let by_decoder = codes.transposed() * &errors * factor;
        let by_encoder = (&errors * self.decoder.transposed()).transposed() * z * factor;
        [by_encoder.as_slice(), by_decoder.as_slice()].concat()
    }

    fn weights_mut(&mut self) -> Vec<&mut [f64]> {
        vec![self.encoder.as_mut_slice(), self.decoder.as_mut_slice()]
    }

    fn linear_decoder(&self) -> Option<Matrix<f64>> {
        Some(self.decoder.clone())
    }
}
