//! The same search for many features, with no d × d matrix.
//!
//! C is held as m rows Z with C = ZᵀZ. Write Z̃ for Z·Ψ^(−½). As in PCA of a wide table, if
//! Z̃·Z̃ᵀ v = λv, then Z̃ᵀv is an eigenvector of Z̃ᵀZ̃ with the same eigenvalue. The vectors v barely
//! move from step to step, so a few steps of subspace iteration, at O(mdk) each, bring them up to
//! date. Where that would be slow, the m × m matrix is formed and decomposed.

mod curvature;

use alloc::boxed::Box;
use alloc::vec::Vec;

use hotelling_eigen::Reduced;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::product::symmetric_product;
use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::vector::{norm, normalize};
use hotelling_matrix::{Centering, Matrix, Operand, Random, Real, columns};
use hotelling_pca::Error;

use super::likelihood::Profile;
use super::scoring::{Misfit, Solver};
use curvature::Curvature;

/// Spare vectors hasten the iteration, and tell most of the curvature.
const SPARE: usize = 8;

/// Once the next eigenvalue is under this share of the last factor's, so few of them do as well.
const FAR_BELOW: f64 = 0.1;
const FEWEST_SPARE: usize = 2;

/// A pair is done when its residual is this share of the largest eigenvalue, as a direct solver's is.
const ROUNDING: f64 = 32.0 * f64::EPSILON;

/// After a step of length s, it is also done within the angle s² times this and the least uniqueness.
/// That is less than Newton's own error, and vanishes with it.
const SLACK: f64 = 0.01;

/// The direct solver takes as long as m steps of the iteration, divided by this and by the number
/// of vectors.
const ROWS_FOR_A_STEP: usize = 3;

/// The steps that do with the spare pairs. The true second derivatives need all m.
const SCORING_STEPS: usize = 20;

/// Eigenvalues of Z̃ᵀZ̃ in falling order, and eigenvectors as rows.
type Pairs = (Vec<f64>, Matrix<f64>);

/// The misfit of `k` factors to a correlation matrix that is held as rows.
pub(super) struct OfRows {
    /// Z, but for the lengths of its columns.
    z: Matrix<f64>,
    lengths: Vec<f64>,
    k: usize,
    /// Orthonormal rows near the leading v.
    trials: Matrix<f64>,
    /// The logarithms of the last profile, and its leading pairs with the spare ones.
    logarithms: Vec<f64>,
    last: Pairs,
}

impl OfRows {
    /// C is ZᵀZ once the columns of `z`, of which none is zero, have length one.
    pub(super) fn new(z: Matrix<f64>, k: usize) -> Self {
        let lengths = columns::squares((&z).into()).into_iter().map(Real::sqrt).collect();
        let trials = Random::new(0).normal_matrix::<f64>((k + SPARE).min(z.rows()), z.rows());
        let last = (Vec::new(), Matrix::zeros(0, z.columns()));
        Self { z, lengths, k, trials: orthonormalize(&trials), logarithms: Vec::new(), last }
    }

    /// What makes Z̃ of each column.
    fn factors(&self, logarithms: &[f64]) -> Vec<f64> {
        let factor = |(theta, length): (&f64, &f64)| Real::exp(-0.5 * theta) / length;
        logarithms.iter().zip(&self.lengths).map(factor).collect()
    }

    /// The angle by which the vectors for these `logarithms` may be off.
    fn slack(&self, logarithms: &[f64]) -> f64 {
        let moves = logarithms.iter().zip(&self.logarithms).map(|(new, old)| (new - old).abs());
        let step = moves.reduce(f64::max).unwrap_or(1.0).min(1.0);
        SLACK * step * step * Real::exp(logarithms.iter().copied().fold(0.0, f64::min))
    }

    /// The leading pairs by subspace iteration, unless that would take longer than a direct solver.
    fn iterated(&mut self, factors: &[f64], slack: f64) -> Result<Option<Pairs>, Error> {
        let (count, m) = self.trials.shape();
        for left in (0..m / ROWS_FOR_A_STEP / count).rev() {
            let images = scaled(&self.trials * &self.z, factors);
            let small = symmetric_product(images.transposed());
            let (values, turn) = Reduced::new(small.view())?.eigenpairs(count)?;
            let (v, u) = (&turn * &self.trials, &turn * images);
            let next = scaled(u.clone(), factors) * self.z.transposed();
            let errors = Matrix::from_fn(self.k, m, |i, j| next[(i, j)] - values[i] * v[(i, j)]);
            let gap = values[self.k - 1] - values[self.k];
            let allowed = (ROUNDING * values[0]).max(slack * gap);
            let excess = errors.iter_rows().map(norm).fold(0.0, f64::max) / allowed;
            self.trials = orthonormalize(&next);
            if excess <= 1.0 {
                return Ok(Some((values, normalized(u))));
            }
            let rate = values[count - 1].max(0.0) / values[self.k - 1];
            // Random trials do not yet show the rate.
            if !self.last.0.is_empty() && excess * Real::powf(rate, left as f64) > 1.0 {
                break;
            }
        }
        Ok(None)
    }

    /// The first `count` pairs and their v, in m²d + 4m³/3 operations.
    fn direct(&self, column_factors: &[f64], count: usize) -> Result<(Pairs, Matrix<f64>), Error> {
        let zeros = &alloc::vec![0.0; column_factors.len()];
        let centering =
            Centering { mean: zeros, remainder: zeros, column_factors, row_factors: None };
        let gram = symmetric_product(Operand::centered(self.z.view(), centering).transposed());
        let (mut values, v) = Reduced::new(gram.view())?.eigenpairs(count)?;
        values.truncate(count);
        Ok(((values, normalized(scaled(&v * &self.z, column_factors))), v))
    }
}

impl Misfit for OfRows {
    fn scoring_steps(&self) -> usize {
        SCORING_STEPS
    }

    fn profile(&mut self, logarithms: Vec<f64>) -> Result<Profile, Error> {
        let factors = self.factors(&logarithms);
        let slack = self.slack(&logarithms);
        self.logarithms.clone_from(&logarithms);
        let work = Work::of([self.z.rows(), self.z.columns(), self.trials.rows()]);
        match parallel::in_pool(work, || self.iterated(&factors, slack))? {
            Some(pairs) => self.last = pairs,
            None => (self.last, self.trials) = self.direct(&factors, self.trials.rows())?,
        }
        let ((values, vectors), k) = (&self.last, self.k);
        if self.trials.rows() > k + FEWEST_SPARE && values[k] < FAR_BELOW * values[k - 1] {
            self.trials = self.trials.select_rows(&Vec::from_iter(0..k + FEWEST_SPARE));
        }
        // Beyond the m eigenvalues of the rows, all are zero.
        let values = values.iter().copied().chain([0.0]).collect();
        Ok(Profile::new(logarithms, values, vectors.select_rows(&Vec::from_iter(0..k))))
    }

    fn solver(&self, at: &Profile, free: &[usize], is_exact: bool) -> Result<Solver, Error> {
        let curvature = if is_exact {
            let (all, _) = self.direct(&self.factors(&at.logarithms), self.z.rows())?;
            Curvature::exact(all, self.k, &at.gradient())
        } else {
            Curvature::of_leading(self.last.clone(), self.k)
        };
        let (free, mut last) = (free.to_vec(), Vec::new());
        Ok(Box::new(move |damping, downhill| {
            let moves = curvature.moves(&free, damping, downhill)?;
            // A slight damping changes nothing, and the step has just been refused.
            let is_same = |(old, new): (&f64, &f64)| (old - new).abs() <= 0.1 * old.abs();
            let is_new = last.is_empty() || !last.iter().zip(&moves).all(is_same);
            is_new.then(|| last.clone_from(&moves)).and(Some(moves))
        }))
    }
}

/// The `rows`, with each column multiplied by its factor.
fn scaled(mut rows: Matrix<f64>, factors: &[f64]) -> Matrix<f64> {
    for row in rows.iter_rows_mut() {
        row.iter_mut().zip(factors).for_each(|(entry, factor)| *entry *= factor);
    }
    rows
}

fn normalized(mut rows: Matrix<f64>) -> Matrix<f64> {
    rows.iter_rows_mut().for_each(|row| _ = normalize(row));
    rows
}

#[cfg(test)]
mod tests {
    use hotelling_testkit::{assert_close, assert_near};

    use super::*;

    /// Two strong factors in `m` rows, their correlation matrix, and uneven logarithms.
    fn problem(m: usize, d: usize) -> (OfRows, Matrix<f64>, Vec<f64>) {
        let mut random = Random::new(3);
        let common = random.normal_matrix::<f64>(m, 2) * random.normal_matrix(2, d);
        let z = common * 30.0 + random.normal_matrix(m, d);
        let c = symmetric_product(normalized(z.transposed().to_matrix()).transposed());
        (OfRows::new(z, 2), c, Vec::from_iter((0..d).map(|_| -2.0 * random.uniform())))
    }

    #[test]
    fn the_iteration_finds_the_pairs_of_the_whole_matrix() {
        let (mut rows, c, logarithms) = problem(240, 30);
        let (values, vectors) = rows.iterated(&rows.factors(&logarithms), 0.0).unwrap().unwrap();
        let found = Profile::new(logarithms.clone(), values, vectors.select_rows(&[0, 1]));
        let expected = Profile::at(logarithms, &c, 2).unwrap();
        assert_close(&[found.misfit], &[expected.misfit], 1e-12);
        assert_near(&found.gradient(), &expected.gradient(), 1e-12);
    }

    #[test]
    fn clear_factors_shed_spare_vectors_and_keep_their_misfit() {
        let (mut rows, c, logarithms) = problem(240, 30);
        rows.profile(logarithms.clone()).unwrap();
        assert_eq!(rows.trials.rows(), 2 + FEWEST_SPARE);
        let found = rows.profile(logarithms.clone()).unwrap();
        assert_close(&[found.misfit], &[Profile::at(logarithms, &c, 2).unwrap().misfit], 1e-12);
    }

    #[test]
    fn the_curvatures_are_those_of_the_whole_matrices() {
        let (rows, c, logarithms) = problem(6, 15);
        let factors = rows.factors(&logarithms);
        let (profile, pairs) =
            (Profile::at(logarithms, &c, 2).unwrap(), |n| rows.direct(&factors, n));
        let exact = Curvature::exact(pairs(6).unwrap().0, 2, &profile.gradient());
        let information = Curvature::of_leading(pairs(2).unwrap().0, 2);
        for (own, whole) in
            [(exact, profile.hessian(&c).unwrap()), (information, profile.information())]
        {
            for (axis, row) in Matrix::identity(15).iter_rows().zip(whole.iter_rows()) {
                assert_near(&own.times(axis), row, 1e-11);
            }
        }
    }
}
