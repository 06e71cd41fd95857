//! Finding small eigenvalues beside huge ones, by taking the huge ones out.
//!
//! A solver that squares the data errs by ε·λ₁ in every eigenvalue. So keep only the pairs that
//! are far above that, and *deflate*: with their vectors as the rows of U, and P = I − UᵀU, the
//! matrix P·C·P has the other eigenvalues and is only as large as the next one. Solve again, and so
//! go down the spectrum a *tier* at a time.
//!
//! That works because rounding disturbs each column by ε times its *own* size. If one column is
//! 10²⁰ times larger than another, so is its rounding, but P removes both. It needs the small
//! entries of U right to their own last digits, and one more product with C gives them.

use alloc::vec::Vec;

use hotelling_matrix::block::{pieces, stack};
use hotelling_matrix::product::add_product;
use hotelling_matrix::qr;
use hotelling_matrix::vector::{add_multiple, dot, norm, normalize};
use hotelling_matrix::{Interrupt, Matrix, Random, Real, Stopped};

use super::spectrum::{ROUNDING, keep_falling, resolvable_share};
use super::{Implicit, Spectrum};
use crate::Error;
use crate::crossovers::DEFLATED_ROWS;

/// One projection leaves at most this share of what it should remove.
const LEFT_BY_A_PASS: f64 = 1e-14;
/// The random rows that measure the rounding, to within a factor of two or three.
const PROBES: usize = 8;

/// What the products with C are taken from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    /// A covariance matrix, whose rounding hides what lies under ε times a column's variance.
    Covariance,
    /// The table, whose rounding hides only what lies under ε² times that.
    Table,
}

/// The pairs found so far, and what is left of C without them.
pub(super) struct Deflated<'a> {
    c: &'a Implicit<'a>,
    values: Vec<f64>,
    /// U.
    vectors: Matrix<f64>,
    /// How often P must be applied, for nothing of the largest column to show in the smallest.
    passes: usize,
    interrupt: Interrupt<'a>,
}

impl<'a> Deflated<'a> {
    /// C itself.
    pub(super) fn nothing(c: &'a Implicit<'a>, interrupt: Interrupt<'a>) -> Self {
        let smallest =
            c.sizes.iter().fold(1.0, |least, &size| size.min(least)).max(f64::MIN_POSITIVE);
        let passes = 2 + (Real::ln(smallest) / Real::ln(LEFT_BY_A_PASS)) as usize;
        Self { c, values: Vec::new(), vectors: Matrix::zeros(0, c.order()), passes, interrupt }
    }

    /// The rows times P.
    pub(super) fn project(&self, mut rows: Matrix<f64>) -> Matrix<f64> {
        for _ in 0..if self.values.is_empty() { 0 } else { self.passes } {
            let parts = &rows * self.vectors.transposed();
            add_product(&mut rows, -1.0, &parts, &self.vectors);
        }
        rows
    }

    /// The same for rows so many that an observer may want to stop it.
    pub(super) fn project_many(&self, rows: Matrix<f64>) -> Result<Matrix<f64>, Stopped> {
        self.in_bands(rows, |band| self.project(band))
    }

    fn in_bands(
        &self,
        mut rows: Matrix<f64>,
        map: impl Fn(Matrix<f64>) -> Matrix<f64>,
    ) -> Result<Matrix<f64>, Stopped> {
        let (count, d) = rows.shape();
        for band in pieces(0..count, DEFLATED_ROWS) {
            self.interrupt.check()?;
            let mapped = map(rows.view().block(band.clone(), 0..d).to_matrix());
            rows.as_mut_slice()[band.start * d..band.end * d].copy_from_slice(mapped.as_slice());
        }
        Ok(rows)
    }

    /// The rows times P·C·P.
    pub(super) fn times(&self, rows: &Matrix<f64>) -> Matrix<f64> {
        self.project((self.c.times)(&self.project(rows.clone())))
    }

    /// The sum of the eigenvalues found.
    pub(super) fn variance(&self) -> f64 {
        self.values.iter().sum()
    }

    /// The vectors found, and then `more`.
    pub(super) fn followed_by(&self, more: &Matrix<f64>) -> Matrix<f64> {
        stack(self.vectors.clone(), more)
    }

    /// The variance under which products with the table show only rounding.
    pub(super) fn noise(&self) -> f64 {
        let unit = ROUNDING * self.c.epsilon;
        unit * unit * self.size_of_rounding()
    }

    /// What P leaves of errors as large as each column itself, as a variance.
    fn size_of_rounding(&self) -> f64 {
        let mut random = Random::new(0);
        let errors = Matrix::from_fn(PROBES, self.c.order(), |_, j| {
            random.normal::<f64>() * self.c.sizes[j]
        });
        let left = self.project(errors);
        dot(left.as_slice(), left.as_slice()) / PROBES as f64
    }

    /// Improves the first `count` vectors of a tier by a step of power iteration, and adds them.
    ///
    /// Returns how many it added. A vector whose image points elsewhere was rounding, and ends them.
    fn add(&mut self, tier: &Spectrum, count: usize) -> Result<usize, Stopped> {
        let start = tier.vectors.select_rows(&Vec::from_iter(0..count));
        let (images, mut improved) =
            (self.in_bands(start.clone(), |band| self.times(&band))?, Vec::new());
        for (u, image) in start.iter_rows().zip(images.iter_rows()) {
            self.interrupt.check()?;
            let (value, mut vector) = (dot(u, image), image.to_vec());
            // Gram and Schmidt's method combines whole rows, so that small entries stay small.
            for earlier in improved.chunks_exact(u.len()) {
                let part = dot(&vector, earlier);
                add_multiple(&mut vector, -part, earlier);
            }
            if value <= 0.5 * norm(image) || normalize(&mut vector) <= 0.5 * value {
                break;
            }
            self.values.push(value);
            improved.extend(vector);
        }
        let (order, added) = (self.c.order(), improved.len() / self.c.order());
        self.vectors =
            self.followed_by(&Matrix::from_fn(added, order, |i, j| improved[i * order + j]));
        Ok(added)
    }

    /// The pairs found, and then those of the last `tier` from `first` on, up to `length` values.
    fn finish(self, tier: Spectrum, first: usize, length: usize) -> Result<Spectrum, Stopped> {
        let (found, mut values) = (self.vectors.rows(), self.values);
        values.extend(&tier.values[first..]);
        values.truncate(length);
        keep_falling(&mut values);
        let mut vectors = self.vectors;
        if first < tier.vectors.rows() {
            let rest = tier.vectors.select_rows(&Vec::from_iter(first..tier.vectors.rows()));
            let all = orthonormalize(&stack(vectors.clone(), &rest), self.interrupt)?;
            vectors = stack(vectors, &all.select_rows(&Vec::from_iter(found..all.rows())));
        }
        Ok(Spectrum { values, vectors, ..tier })
    }
}

/// Improves a `first` answer until it is resolved, or the rest is lost in the rounding of `source`.
///
/// `solve` finds a given number of leading pairs of what is left.
pub(super) fn refine(
    first: Spectrum,
    (c, source): (&Implicit<'_>, Source),
    interrupt: Interrupt<'_>,
    mut solve: impl FnMut(&Deflated<'_>, usize) -> Result<Spectrum, Error>,
) -> Result<Spectrum, Error> {
    if first.is_resolved || !first.convergence.converged {
        return Ok(first);
    }
    let (length, share) = (first.values.len(), resolvable_share(c.epsilon));
    let (mut tier, mut deflated) = (first, Deflated::nothing(c, interrupt));
    loop {
        let (floor, trusted) = match source {
            Source::Covariance => {
                [ROUNDING * c.epsilon, share].map(|f| f * deflated.size_of_rounding()).into()
            }
            Source::Table => [deflated.noise().max(underflow(c.epsilon)); 2].into(),
        };
        // Short of the last tier, take only pairs with digits to spare: the later ones rest on them.
        let least = if tier.is_resolved { 0.0 } else { Real::sqrt(share) * tier.values[0] };
        let (wanted, least) = (tier.vectors.rows(), least.max(trusted));
        let good = tier.values[..wanted].partition_point(|&value| value > least);
        let added = if tier.convergence.converged { deflated.add(&tier, good)? } else { 0 };
        if added == 0 || added == wanted {
            let is_rounding = source == Source::Table && floor > underflow(c.epsilon);
            let (floor, is_resolved) = (floor.max(tier.floor), added == wanted || is_rounding);
            return Ok(Spectrum { floor, is_resolved, ..deflated.finish(tier, added, length)? });
        }
        tier = solve(&deflated, wanted - added)?;
    }
}

/// Orthonormal rows, of which the first i span what the first i of `rows` do.
pub(super) fn orthonormalize(
    rows: &Matrix<f64>,
    interrupt: Interrupt<'_>,
) -> Result<Matrix<f64>, Stopped> {
    qr::try_q_transposed(&qr::try_factor(rows.transposed(), interrupt)?, interrupt)
}

/// Under this, a variance is a sum of squares that underflow.
fn underflow(epsilon: f64) -> f64 {
    (if epsilon > f64::EPSILON { f32::MIN_POSITIVE.into() } else { f64::MIN_POSITIVE }) / epsilon
}
