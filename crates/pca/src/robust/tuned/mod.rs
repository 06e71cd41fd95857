//! Further steps for the rows of a tall table that lag behind.
//!
//! Given L's singular values and right vectors, each row is a small regression of its own. In a few
//! of them a cell is all but tied between being an outlier and not, and takes hundreds of steps to
//! decide. The more rows there are, the closer is the closest tie, and the whole table would wait.
//!
//! So the slowest quarter of the rows takes four steps alone, the slowest quarter of those sixteen,
//! and so on. Each round costs what one step of the table does. The other rows enter only by their
//! share of the target's Gram matrix, which gives the singular pairs.
//!
//! Only the steps of the whole table are measured against the tolerance, so this decides how soon
//! the pursuit ends, and not where.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_eigen::Reduced;
use hotelling_matrix::product::symmetric_product;
use hotelling_matrix::vector::scale;
use hotelling_matrix::{Matrix, Real};

use super::row::RowStep;
use super::shrink::is_gram_enough;
use crate::Error;

/// A table is tall from this many rows on, and this many for each column. With fewer, little is
/// saved, and beyond this many columns their Gram matrix is too dear.
const FEWEST_ROWS: usize = 800;
const ROWS_PER_COLUMN: usize = 16;
const MOST_COLUMNS: usize = 128;

/// The slow rows catch up once in so many steps.
const PERIOD: usize = 4;

/// The pursuit is proved to converge only without this help, which therefore ends at some step.
const LAST_STEP: usize = 2000;

/// Each round has this many times fewer rows than the last, and as many times more steps.
const THINNING: usize = 4;
const MOST_ROUNDS: u32 = 5;
const FEWEST_IN_ROUND: usize = 8;

/// The singular pairs are found so many times in a round: at first, and at most.
const RENEWALS: [usize; 2] = [4, 32];

/// The help has done harm if it has multiplied the squared residuals of the table by this. Then the
/// singular pairs are found more often, and after that the rounds become fewer.
const SETBACK: f64 = 1.5;

/// With no slow rows to wait for, a smaller τ is quicker. The primal residual gets this weight in
/// the choice of τ. On 30 columns, half or twice as much makes little difference.
const PRIMAL_WEIGHT: f64 = 32.0;

/// But L moves by about τ in a step, and in a table of mixed units it has far to go. So the weight
/// is divided by four whenever so many steps have not divided the residual by this.
const TRIAL_STEPS: usize = 40;
const LEAST_GAIN: f64 = 3.0;

/// The iterates of some rows, and the square of how far each moved in its last step.
pub(super) struct Rows<'a> {
    pub(super) z: &'a Matrix<f64>,
    pub(super) u: &'a mut Matrix<f64>,
    pub(super) target: &'a mut Matrix<f64>,
    pub(super) lags: &'a [f64],
}

/// The help that one pursuit gets.
pub(super) struct SlowRows {
    /// Whether they have caught up when that was last due.
    is_helping: bool,
    renewals: usize,
    rounds: u32,
    /// τ and the sum of the lags, if they have caught up since the last step.
    before: Option<(f64, f64)>,
    weight: f64,
    /// The residual at the start of this weight's trial.
    residual: f64,
}

impl SlowRows {
    pub(super) fn new() -> Self {
        let (renewals, rounds, weight) = (RENEWALS[0], MOST_ROUNDS, PRIMAL_WEIGHT);
        Self { is_helping: false, renewals, rounds, before: None, weight, residual: f64::MAX }
    }

    /// Lets the slow rows catch up, if that is due after so many steps of the table.
    pub(super) fn help(
        &mut self,
        done: usize,
        rows: Rows<'_>,
        step: RowStep,
        (threshold, tolerance): (f64, f64),
    ) -> Result<(), Error> {
        let ((m, d), sum) = (rows.z.shape(), rows.lags.iter().sum());
        if self
            .before
            .take()
            .is_some_and(|(tau, before)| tau == threshold && sum > SETBACK * before)
        {
            match self.renewals < RENEWALS[1] {
                true => self.renewals *= 2,
                false => self.rounds -= 1,
            }
        }
        let is_tall = m >= FEWEST_ROWS.max(ROWS_PER_COLUMN * d) && d <= MOST_COLUMNS;
        if !is_tall || self.rounds == 0 || done > LAST_STEP {
            self.is_helping = false;
        } else if done.is_multiple_of(PERIOD) {
            let gram = symmetric_product(&*rows.target);
            self.is_helping = is_gram_enough(gram.norm(), threshold, tolerance);
            if self.is_helping {
                self.before = Some((threshold, sum));
                self.catch_up(rows, gram, step, threshold)?;
            }
        }
        Ok(())
    }

    /// What the primal residual counts for in the choice of τ, given the larger `residual`.
    pub(super) fn primal_weight(&mut self, done: usize, residual: f64) -> f64 {
        if self.is_helping && done.is_multiple_of(TRIAL_STEPS) {
            if LEAST_GAIN * residual > self.residual {
                self.weight = (self.weight / 4.0).max(1.0);
            }
            self.residual = residual;
        }
        if self.is_helping { self.weight } else { 1.0 }
    }

    fn catch_up(
        &self,
        Rows { z, u, target, lags }: Rows<'_>,
        mut gram: Matrix<f64>,
        step: RowStep,
        threshold: f64,
    ) -> Result<(), Error> {
        let mut lags = Vec::from_iter(lags.iter().copied().enumerate());
        let mut by_column = vec![0.0; z.columns()];
        for round in 1..=self.rounds {
            let count = lags.len() / THINNING;
            if count < FEWEST_IN_ROUND {
                break;
            }
            lags.select_nth_unstable_by(count, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            lags.truncate(count);
            lags.sort_unstable_by_key(|&(row, _)| row);
            let slow = Vec::from_iter(lags.iter().map(|&(row, _)| row));
            let [x, mut own_u, mut own_target] =
                [z, &*u, &*target].map(|all| all.select_rows(&slow));
            let of_others = &gram - symmetric_product(&own_target);
            let steps = THINNING.pow(round);
            for _ in 0..self.renewals.min(steps) {
                let shrinking = shrinking(&gram, threshold)?;
                for _ in 0..steps.div_ceil(self.renewals) {
                    let l = &own_target * &shrinking;
                    for (i, (_, lag)) in lags.iter_mut().enumerate() {
                        let (u, target) = (own_u.row_mut(i), own_target.row_mut(i));
                        *lag = step.take(x.row(i), l.row(i), u, target, &mut by_column).squares();
                    }
                }
                gram = symmetric_product(&own_target) + &of_others;
            }
            for (i, &row) in slow.iter().enumerate() {
                u.row_mut(row).copy_from_slice(own_u.row(i));
                target.row_mut(row).copy_from_slice(own_target.row(i));
            }
        }
        Ok(())
    }
}

/// Σ max(1 − τ/σ, 0)·vvᵀ, which takes a row of a matrix with this Gram matrix to its row of L.
fn shrinking(gram: &Matrix<f64>, threshold: f64) -> Result<Matrix<f64>, Error> {
    let (squares, mut vectors) = Reduced::new(gram.view())?.eigenpairs(gram.rows())?;
    for (v, square) in vectors.iter_rows_mut().zip(squares) {
        scale(v, Real::sqrt(1.0 - threshold / Real::sqrt(square.max(0.0)).max(threshold)));
    }
    Ok(symmetric_product(&vectors))
}
