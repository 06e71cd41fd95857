//! An observer can stop the tuned solvers, and one that does not changes no bit.

use std::cell::Cell;
use std::fmt::Debug;
use std::ops::ControlFlow;

use hotelling_eigen::*;
use hotelling_matrix::{Interrupt, Matrix, Random};

/// Runs `job` to its end, and then stops it at its first, middle and last question. Returns how
/// many it asks.
fn check<R: PartialEq + Debug>(
    expected: R,
    job: impl Fn(&dyn Fn() -> ControlFlow<()>) -> Result<R, EigenError>,
) -> usize {
    let stopping_at = |last: usize| {
        let asked = Cell::new(0);
        let outcome = job(&|| {
            asked.set(asked.get() + 1);
            if asked.get() == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (outcome, asked.get())
    };
    let (whole, questions) = stopping_at(0);
    assert!(whole == Ok(expected));
    for last in [1, questions.div_ceil(2), questions] {
        assert_eq!(stopping_at(last), (Err(EigenError::Stopped), last));
    }
    questions
}

fn symmetric(n: usize) -> Matrix<f64> {
    let half = Random::new(1).normal_matrix(n, n);
    &half + half.transposed()
}

#[test]
fn every_symmetric_solver_can_be_stopped() {
    let (a, all) = (symmetric(70), SymmetricEigen::options);
    for options in [all(), all().smallest(3), all().solver(EigenSolver::Ql)] {
        check(options.decompose(&a).unwrap(), |ask| options.decompose_interruptible(&a, ask));
    }
}

#[test]
fn the_svd_of_a_tall_or_a_wide_matrix_can_be_stopped() {
    let a = Random::new(2).normal_matrix::<f64>(60, 25);
    for a in [a.view(), a.transposed()] {
        check(Svd::new(&a).unwrap(), |ask| Svd::interruptible(&a, ask));
    }
}

#[test]
fn shorter_slices_ask_more_often_and_change_no_bit() {
    let a = symmetric(130);
    let questions = [1e9, 1e4].map(|slice| {
        let pairs =
            |interrupt: Interrupt<'_>| Reduced::interruptible(a.view(), interrupt)?.eigenpairs(130);
        let singular = |interrupt: Interrupt<'_>| {
            right_singular_pairs(a.view().block(0..130, 0..40), interrupt)
        };
        [
            check(pairs(Interrupt::NEVER).unwrap(), |ask| pairs(Interrupt::by(ask).every(slice))),
            check(singular(Interrupt::NEVER).unwrap(), |ask| {
                singular(Interrupt::by(ask).every(slice))
            }),
        ]
    });
    assert!(
        questions[1][0] > questions[0][0] && questions[1][1] > questions[0][1],
        "{questions:?}"
    );
}
