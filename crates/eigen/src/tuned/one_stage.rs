//! The reduction straight to tridiagonal form. As the block that is left shrinks, it goes from
//! `panels.rs` to `fused.rs`, and the plain steps finish it.

use hotelling_matrix::block::pieces;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::tuned::LowerTriangle;
use hotelling_matrix::{Interrupt, Matrix, MatrixView, Real, Stopped};

use super::reflectors::Reflectors;
use super::{fused, panels};
use crate::Tridiagonal;
use crate::back_transform::Reflections;
use crate::crossovers::{FUSED_ORDER, PLAIN_ORDER};
use crate::householder::clear_row;

/// A step waits for memory as long as this many multiply-adds for each entry of the matrix.
const COST_OF_AN_ENTRY: usize = 4;

/// Reduces `factor` times the symmetric `a`.
pub(super) fn reduce<T: Real>(
    a: MatrixView<'_, T>,
    factor: T,
    interrupt: Interrupt<'_>,
) -> Result<(Tridiagonal<T>, Reflectors<T>), Stopped> {
    let order = a.rows();
    let (mut t, mut reflections) = (Tridiagonal::zeros(order), Reflections::none(order));
    let mut rest = if order <= PLAIN_ORDER {
        Matrix::from_fn(order, order, |i, j| a[(i.max(j), i.min(j))] * factor)
    } else {
        let (mut a, fits) = (LowerTriangle::new(a, factor), order.min(FUSED_ORDER));
        let work = Work::of([order, order, order / 10]);
        let length =
            interrupt.items_in_slice(order, Work::of([order, order, order, COST_OF_AN_ENTRY]));
        for rows in pieces(fits..order, length.next_multiple_of(panels::PANEL)).rev() {
            interrupt.check()?;
            parallel::in_pool(work, || panels::reduce(&mut a, rows, &mut t, &mut reflections));
        }
        interrupt.check()?;
        parallel::in_pool(work, || {
            fused::reduce(&mut a, PLAIN_ORDER..fits, &mut t, &mut reflections)
        })
    };
    (2..rest.rows()).rev().for_each(|row| clear_row(&mut rest, row, &mut reflections));
    t.copy_from(&rest);
    Ok((t, Reflectors { first_stage: reflections, second_stage: None }))
}
