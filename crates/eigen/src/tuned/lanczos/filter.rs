//! Lanczos on a polynomial of A, for an operator whose products cost far less than a step's other work.
//!
//! A Chebyshev polynomial f stays within ±1 on an interval, and outside it grows faster than any
//! other of its degree. Let that interval hold all the spectrum but its top. Then f(A) has the same
//! leading eigenvectors as A, with far wider gaps between them, and the iteration takes a small
//! share of the steps (Fang and Saad 2012). The interval comes from a few plain steps.
//!
//! ```text
//!                                       ╱ f
//!   ╭╮  ╭──╮  ╭───╮   ╭───╮  ╭──╮  ╭╮ ╱
//!  ─╯╰──╯  ╰──╯   ╰───╯   ╰──╯  ╰──╯╰╯
//!  low                              cut  top
//! ```
//!
//! These are guesses, so the answer is checked against A itself. If it fails, the plain iteration
//! does the work.

use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, dot, norm};
use hotelling_matrix::{Chebyshev, Matrix, Real};

use super::iteration::Lanczos;
use super::settings::Settings;
use super::task::{Estimate, Task};
use crate::symmetric::sort_falling;
use crate::{EigenError, Reduced};

/// The blocks beyond k rows from which the spectrum is surveyed.
const SURVEY_BLOCKS: usize = 9;
/// With a residual under this after the survey, the plain iteration is soon done.
const NEARLY_DONE: f64 = 1e-4;
/// The time of a step's other work for each entry of a vector, in the multiply-adds of a product.
pub(crate) const STEP_COST: f64 = 1000.0;
/// A lower degree does not pay for starting again.
const LEAST_DEGREE: f64 = 5.0;
/// f(top) is at most ε to this power, which leaves the least wanted pair most of its digits.
const LARGEST_GAIN: f64 = -0.4;
/// Unless f exceeds this at the k-th eigenvalue, the cut was too high.
const LEAST_GAIN: f64 = 1.5;

/// Whether products of this `cost` are so cheap that it is worth a survey.
pub(super) fn may_pay(cost: f64, order: usize) -> bool {
    STEP_COST * order as f64 >= LEAST_DEGREE * cost
}

/// Whether enough plain steps have been taken to choose a polynomial.
pub(super) fn has_surveyed<T: Real>(lanczos: &Lanczos<T>) -> bool {
    let Settings { count, block, .. } = lanczos.settings;
    lanczos.projected.rows() >= count + SURVEY_BLOCKS * block || !lanczos.locked.is_empty()
}

/// The polynomial f, which is within ±1 from `low` to `cut`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Filter {
    degree: usize,
    low: f64,
    cut: f64,
    /// About ‖A‖.
    norm: f64,
}

impl Filter {
    /// The filter that a survey suggests for products of this `cost`, if any pays.
    pub(super) fn new<T: Real>(
        survey: &Lanczos<T>,
        cost: f64,
        order: usize,
    ) -> Result<Option<Self>, EigenError> {
        let (Settings { count, block, epsilon, .. }, size) =
            (survey.settings, survey.projected.rows());
        if !survey.locked.is_empty() || survey.residual() < NEARLY_DONE {
            return Ok(None);
        }
        let (values, s) = Reduced::new(survey.projected.view())?.eigenpairs(size)?;
        // A Ritz vector stands for as many eigenvectors as its share of the random start says, and
        // these lie above the Ritz values of the next block (the inequalities of Chebyshev and Markov).
        let mut represented = 0.0;
        let is_enough = |s: &[T]| {
            represented += dot(&s[..block], &s[..block]).to_f64() * order as f64 / block as f64;
            represented >= (2 * count + block) as f64
        };
        let last = s.iter_rows().take(count).position(is_enough).unwrap_or(count);
        let residual = s.view().block(size - 1..size, size - block..size) * &survey.coupling;
        let low = (values[size - 1] - norm(residual.as_slice())).to_f64();
        let (cut, top) = (values[last + block].to_f64(), values[0].to_f64());

        let growth = acosh(1.0 + 2.0 * (top - cut) / (cut - low));
        let degree =
            (LARGEST_GAIN * Real::ln(epsilon) / growth).min(STEP_COST * order as f64 / cost);
        // At an odd degree, whatever lies below the interval goes to the unwanted end.
        let filter = Self {
            degree: degree.min(STEP_COST) as usize | 1,
            low,
            cut,
            norm: top.abs().max(low.abs()),
        };
        Ok((degree >= LEAST_DEGREE && (2.0 / (cut - low)).is_normal()).then_some(filter))
    }

    /// The eigenpairs of A, or `None` if the filter has not found them.
    pub(super) fn run<T: Real>(
        self,
        task: &mut Task<'_, T>,
    ) -> Result<Option<Estimate<T>>, EigenError> {
        let (settings, width) = (task.settings, self.cut - self.low);
        let polynomial = Chebyshev {
            degree: self.degree,
            factor: 2.0 / width,
            offset: -1.0 - 2.0 * self.low / width,
        };
        let mut lanczos = task.begin()?;
        loop {
            if lanczos.step(&|block| (task.chebyshev)(block, polynomial)).is_err() {
                return Ok(None);
            }
            let gains = lanczos.values();
            let values = Vec::from_iter(gains.iter().map(|gain| self.eigenvalue(gain.to_f64())));
            // What is left in a vector lies above the cut, so that distance bounds its residual in A.
            let least = values
                .iter()
                .map(|&value| settings.size_of(value, self.norm))
                .fold(f64::MAX, f64::min);
            let strictness = (least / (values[0] - self.cut)).min(1.0);
            lanczos.settings.tolerance = settings.tolerance * strictness;
            let values = Vec::from_iter(values.into_iter().map(T::from_f64));
            let is_over = (task.report)(values.clone(), lanczos.residual() / strictness).is_break();
            let (is_done, is_weak) =
                (lanczos.is_done(), gains[settings.count - 1].to_f64() < LEAST_GAIN);
            if is_over || is_done || (is_weak && lanczos.is_full()) {
                let vectors = lanczos.vectors();
                drop(lanczos);
                let found = (is_done && !is_weak).then(|| self.checked(&vectors, task)).flatten();
                let unfinished = is_over.then_some(((values, vectors), false));
                return Ok(found.map(|pairs| (pairs, true)).or(unfinished));
            }
        }
    }

    /// The λ above the cut at which f has this value.
    fn eigenvalue(self, gain: f64) -> f64 {
        let growth = Real::exp(acosh(gain.max(1.0)) / self.degree as f64);
        self.cut + 0.25 * (self.cut - self.low) * (growth - 1.0) * (1.0 - 1.0 / growth)
    }

    /// The vectors with their Rayleigh quotients, if they meet the tolerance as eigenvectors of A.
    fn checked<T: Real>(
        self,
        vectors: &Matrix<T>,
        task: &Task<'_, T>,
    ) -> Option<(Vec<T>, Matrix<T>)> {
        let (mut images, mut values) = ((task.multiply)(vectors), Vec::new());
        for (image, u) in images.iter_rows_mut().zip(vectors.iter_rows()) {
            let value = dot(u, image);
            add_multiple(image, -value, u);
            let allowed =
                task.settings.tolerance * task.settings.size_of(value.to_f64(), self.norm);
            values.push((norm(image).to_f64() <= allowed).then_some(value)?);
        }
        let (values, order) = sort_falling(&values);
        Some((values, vectors.select_rows(&order)))
    }
}

fn acosh(x: f64) -> f64 {
    Real::ln(x + Real::sqrt(x * x - 1.0))
}
