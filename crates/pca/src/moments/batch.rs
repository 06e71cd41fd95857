//! The moments of a batch, for a reader whose threads each take a batch of their own.
//!
//! [`Moments::push`] cuts a batch in two for its threads, and pays O(d²) for each half and again for
//! their sum. Here that is paid once.

use alloc::vec::Vec;

use hotelling_matrix::block::pieces;
use hotelling_matrix::parallel::Work;
use hotelling_matrix::{Interrupt, MatrixView, Real};

use super::{Moments, Summary};
use crate::Error;
use crate::crossovers::{LARGE_ORDER, LONGEST_RUN};
use crate::model::check_width;
use crate::table::Table;

/// The moments of each run of a batch's rows.
#[derive(Debug)]
pub struct BatchMoments<T>(Vec<Summary<T>>);

impl<T: Real> BatchMoments<T> {
    /// Found on the calling thread alone. There are none if the rows are too wide for each thread
    /// to hold a square, or have a fault, which [`Moments::push`] would name.
    pub fn of(rows: MatrixView<'_, T>) -> Option<Self> {
        let (m, d) = rows.shape();
        if m == 0 || !(1..=LARGE_ORDER).contains(&d) {
            return None;
        }
        let runs = pieces(0..m, m.div_ceil(m.div_ceil(LONGEST_RUN)));
        let of_run = |run| Summary::of(Table::new(rows).rows(run), Work::NONE, Interrupt::NEVER);
        runs.map(of_run).collect::<Result<_, _>>().ok().map(Self)
    }

    /// Adds the batch to the `moments` of other rows, in O(d²) operations for each run.
    ///
    /// # Errors
    /// Those of [`Moments::merge`].
    pub fn add_to(&self, moments: &mut Moments) -> Result<(), Error> {
        moments.epsilon = moments.epsilon.max(T::EPSILON.to_f64());
        self.0.iter().try_for_each(|run| {
            check_width(run.products.rows(), moments.columns)?;
            moments.absorb(run)
        })
    }
}

#[cfg(test)]
mod tests {
    use hotelling_matrix::{Matrix, Random};
    use hotelling_testkit::distance;

    use super::*;

    #[test]
    fn a_batch_of_two_runs_adds_what_a_push_does() {
        let x = Random::new(1).normal_matrix::<f32>(LONGEST_RUN + 1, 3).map(|cell| cell + 100.0);
        let (batch, [mut added, mut pushed]) =
            (BatchMoments::of(x.view()).unwrap(), [3, 3].map(Moments::new));
        batch.add_to(&mut added).unwrap();
        pushed.push(&x).unwrap();
        assert_eq!(
            (batch.0.len(), added.rows(), added.epsilon),
            (2, pushed.rows(), pushed.epsilon)
        );
        assert!(distance(&added.covariance(1).unwrap(), &pushed.covariance(1).unwrap()) < 1e-5);
        assert!(batch.add_to(&mut Moments::new(2)).is_err());
        assert!(BatchMoments::of(Matrix::from_rows(&[[1.0], [f64::NAN]]).view()).is_none());
    }
}
