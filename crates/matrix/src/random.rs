//! Seeded random numbers, the same on every target.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_distr::{ChiSquared, StandardNormal};

use crate::{Matrix, Real};

/// A stream of random numbers that a seed decides.
#[derive(Debug, Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream of `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A draw from the uniform distribution on [0, 1).
    #[inline]
    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    /// A draw from the standard normal distribution.
    pub fn normal<T: Real>(&mut self) -> T {
        T::from_f64(self.0.sample(StandardNormal))
    }

    /// A draw from the χ² distribution, which is zero without degrees of `freedom`.
    pub fn chi_squared(&mut self, freedom: f64) -> f64 {
        ChiSquared::new(freedom).map_or(0.0, |law| self.0.sample(law))
    }

    /// A matrix of independent standard normal draws.
    pub fn normal_matrix<T: Real>(&mut self, rows: usize, columns: usize) -> Matrix<T> {
        Matrix::from_fn(rows, columns, |_, _| self.normal())
    }

    /// Puts `items` in a random order.
    pub fn shuffle<I>(&mut self, items: &mut [I]) {
        items.shuffle(&mut self.0);
    }
}
