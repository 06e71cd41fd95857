//! Householder's reduction in half the passes over half the memory.
//!
//! The steps are those of `householder.rs`, which reads the matrix once for A·v and again to
//! subtract v wᵀ + w vᵀ. But the next reflector depends on only one row of the updated matrix.
//! So update that row alone, make the next reflector, and let one pass over the lower triangle
//! do both the postponed update and the next product. It takes 4n³/3 operations.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::block::pieces;
use hotelling_matrix::columns::MEMORY_COST;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::tuned::LowerTriangle;
use hotelling_matrix::vector::add_multiple;
use hotelling_matrix::{Interrupt, Matrix, MatrixView, Real, Stopped};

use super::reflectors::Reflectors;
use crate::Tridiagonal;
use crate::back_transform::Reflections;
use crate::crossovers::PLAIN_ORDER;
use crate::householder::{clear_row, rank_two_update, turn_product_into_w};

/// Threads are called for this many steps at a time, so one that has dropped out is soon back.
const STEPS_AWAKE: usize = 32;

/// Reduces `factor` times the symmetric `a`. The plain steps finish the last few rows.
pub(super) fn reduce<T: Real>(
    a: MatrixView<'_, T>,
    factor: T,
    interrupt: Interrupt<'_>,
) -> Result<(Tridiagonal<T>, Reflectors<T>), Stopped> {
    let n = a.rows();
    let (mut t, mut reflections) = (Tridiagonal::zeros(n), Reflections::none(n));
    let mut rest = if n <= PLAIN_ORDER {
        Matrix::from_fn(n, n, |i, j| a[(i.max(j), i.min(j))] * factor)
    } else {
        let [v, w, next_w, current] = [(); 4].map(|()| vec![T::ZERO; n]);
        let mut fused = Fused { a: LowerTriangle::new(a, factor), v, w, next_w, current };
        let slice = interrupt.items_in_slice(n, Work::of([n, n, n, MEMORY_COST]));
        for rows in pieces(PLAIN_ORDER..n, slice).rev() {
            interrupt.check()?;
            parallel::in_pool(Work::of([n, n, n / 10]), || {
                for rows in pieces(rows, STEPS_AWAKE).rev() {
                    parallel::awake(LowerTriangle::<T>::threads(rows.end - 1), || {
                        rows.clone()
                            .rev()
                            .for_each(|row| fused.clear_row(row, &mut t, &mut reflections));
                    });
                }
            });
        }
        fused.leading_block(PLAIN_ORDER)
    };
    (2..rest.rows()).rev().for_each(|row| clear_row(&mut rest, row, &mut reflections));
    t.copy_from(&rest);
    Ok((t, Reflectors { first_stage: reflections, second_stage: None }))
}

/// The matrix A − v wᵀ − w vᵀ, with room for the next step.
struct Fused<T> {
    a: LowerTriangle<T>,
    v: Vec<T>,
    w: Vec<T>,
    next_w: Vec<T>,
    current: Vec<T>,
}

impl<T: Real> Fused<T> {
    fn clear_row(&mut self, row: usize, t: &mut Tridiagonal<T>, reflections: &mut Reflections<T>) {
        let Self { a, v, w, next_w, current } = self;
        let current = &mut current[..=row];
        current.copy_from_slice(a.row(row));
        add_multiple(current, -v[row], &w[..=row]);
        add_multiple(current, -w[row], &v[..=row]);

        let (next_v, tau, beta) = reflections.make(&current[..row]);
        (t.diagonal[row], t.off_diagonal[row - 1]) = (current[row], beta);

        a.rank_two_update_and_multiply((&v[..row], &w[..row]), next_v, &mut next_w[..row]);
        turn_product_into_w(&mut next_w[..row], next_v, tau);
        v[..row].copy_from_slice(next_v);
        core::mem::swap(w, next_w);
    }

    fn leading_block(&self, order: usize) -> Matrix<T> {
        let mut block = Matrix::from_fn(order, order, |i, j| self.a.row(i.max(j))[i.min(j)]);
        rank_two_update(&mut block, &self.v, &self.w);
        block
    }
}
