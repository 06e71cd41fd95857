//! The sweep of `jacobi.rs` for large matrices: in the cache, on threads, and only where needed.
//!
//! One matrix product gives the inner products of all pairs, many times faster than taking them
//! one by one. Only the pairs that it shows to be oblique are visited. The rows go in blocks, two
//! of which fit the cache. Pairs of blocks (I, J) with the same I + J have no row in common, so
//! threads can share them, and each row still meets its partners in the order of the plain sweep:
//!
//! ```text
//!   J → 0 1 2 3
//! I 0   0 1 2 3
//! ↓ 1     2 3 4       the step at which blocks I and J meet
//!   2       4 5
//!   3         6
//! ```

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::block::pieces;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::product::try_symmetric_product;
use hotelling_matrix::{Interrupt, Matrix, Real, Stopped};

use crate::jacobi::{Row, is_rounding, make_orthogonal};

/// The rows in a block. At order 1000, two blocks of B and of V take 384 KB.
const BLOCK: usize = 12;
/// A rotation takes about as long as this many multiply-adds an entry.
const COST_OF_AN_ENTRY: usize = 24;

/// Visits every oblique pair once, and says whether any needed a rotation.
pub(super) fn sweep<T: Real>(
    b: &mut Matrix<T>,
    v: &mut Matrix<T>,
    interrupt: Interrupt<'_>,
) -> Result<bool, Stopped> {
    let (order, overlaps) = (b.rows(), try_symmetric_product(b.transposed(), interrupt)?);
    let mut rows = Row::all(b, v);
    let mut is_oblique = vec![false; order * order];
    for (i, flags) in is_oblique.chunks_exact_mut(order).enumerate() {
        (i + 1..order).for_each(|j| flags[j] = !is_rounding(overlaps[(i, j)], &rows[i], &rows[j]));
    }
    let steps = 2 * order.div_ceil(BLOCK) - 1;
    let oblique_pairs = is_oblique.iter().filter(|&&flag| flag).count();
    let work = Work::of([oblique_pairs / steps, order, COST_OF_AN_ENTRY]);
    let all = Work::of([oblique_pairs, order, COST_OF_AN_ENTRY]);
    let mut rotated = false;
    for slice in pieces(0..steps, interrupt.items_in_slice(steps, all)) {
        interrupt.check()?;
        parallel::in_pool(work, || {
            for step in slice {
                let outcomes = parallel::map(meetings(&mut rows, step), work, |mut meeting| {
                    rotate_pairs(&mut meeting, |i, j| is_oblique[i * order + j])
                });
                rotated |= outcomes.contains(&true);
            }
        });
    }
    Ok(rotated)
}

/// A block of rows with the index of its first, and the later block that it meets, unless that is itself.
struct Meeting<'a, 'r, T> {
    upper: (usize, &'a mut [Row<'r, T>]),
    lower: Option<(usize, &'a mut [Row<'r, T>])>,
}

/// The blocks whose numbers add up to `step`, paired from the outside in.
fn meetings<'a, 'r, T>(rows: &'a mut [Row<'r, T>], step: usize) -> Vec<Meeting<'a, 'r, T>> {
    let last = step.min(rows.len().div_ceil(BLOCK) - 1);
    let blocks = rows.chunks_mut(BLOCK).enumerate().map(|(number, block)| (number * BLOCK, block));
    let mut blocks = blocks.take(last + 1).skip(step - last);
    core::iter::from_fn(|| Some(Meeting { upper: blocks.next()?, lower: blocks.next_back() }))
        .collect()
}

fn rotate_pairs<T: Real>(
    Meeting { upper: (first, upper), lower }: &mut Meeting<'_, '_, T>,
    is_oblique: impl Fn(usize, usize) -> bool,
) -> bool {
    let (mut rest, mut i, mut rotated) = (&mut **upper, *first, false);
    while let Some(row) = rest.split_off_first_mut() {
        let (start, partners) = match lower {
            Some((start, lower)) => (*start, &mut **lower),
            None => (i + 1, &mut *rest),
        };
        for (j, partner) in (start..).zip(partners) {
            rotated |= is_oblique(i, j) && make_orthogonal(row, partner);
        }
        i += 1;
    }
    rotated
}
