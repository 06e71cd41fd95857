//! The product of a thin factor and a large one, which is read once and never packed.
//!
//! Turned so that the thin factor is on the left, it is V·Z, where V has a few rows. Z is always
//! read along its lines in memory. If those are its rows, combinations of them are added up. If they
//! are its columns, each has an inner product with each row of V.

use super::blocks::{Blocks, Side, longest};
use crate::block::pieces;
use crate::kernels::{STRIP_LINES, Sum};
use crate::tuned::aligned::Aligned;
use crate::view::Order;
use crate::{Operand, Real};

/// Sums A·B into M on one thread, where M is given as its rows.
pub(super) fn add_product<T: Real>(
    (blocks, side): (Blocks, Side),
    out: &mut [&mut [T]],
    sum: Sum<T>,
    a: Operand<'_, T>,
    b: Operand<'_, T>,
) {
    let (v, z) = if side == Side::Left { (a, b) } else { (b.transposed(), a.transposed()) };
    let ((count, k), (_, n), isa) = (v.shape(), z.shape(), blocks.isa);
    let (width, lanes) = T::patch_width(isa);
    let length = match z.order() {
        Order::RowMajor => n.div_ceil(n.div_ceil(longest::<T>(count))),
        Order::ColumnMajor => blocks.depth,
    };
    let length = length.next_multiple_of(width);
    let mut interleaved = Aligned::zeros(length * count);
    let mut sums = Aligned::zeros(STRIP_LINES * count * lanes);
    for terms in pieces(0..k, blocks.depth) {
        let (depth, sum) = (terms.len(), sum.after(terms.start));
        let (v, z) = (v.block(0..count, terms.clone()), z.block(terms, 0..n));
        // Sums entries of V·Z into M, from one place on, along a row or down a column of V·Z.
        let mut put = |(i, j): (usize, usize), is_along: bool, values: &[T]| {
            let (i, j) = if side == Side::Left { (i, j) } else { (j, i) };
            if is_along == (side == Side::Left) {
                out[i][j..].iter_mut().zip(values).for_each(|(entry, &x)| sum.put(entry, x));
            } else {
                out[i..].iter_mut().zip(values).for_each(|(row, &x)| sum.put(&mut row[j], x));
            }
        };
        if z.order() == Order::RowMajor {
            let weights = v.transposed().to_matrix();
            for columns in pieces(0..n, length) {
                let interleaved = &mut interleaved[..columns.len().next_multiple_of(width) * count];
                interleaved.fill(T::ZERO);
                for rows in pieces(0..depth, STRIP_LINES) {
                    let weights = &weights.as_slice()[rows.start * count..rows.end * count];
                    T::add_lines(
                        isa,
                        &z.block(rows, columns.clone()),
                        (interleaved, count),
                        weights,
                    );
                }
                for (piece, rows) in pieces(columns, width).zip(interleaved.chunks(count * width)) {
                    for (i, row) in rows.chunks(width).enumerate() {
                        put((i, piece.start), true, &row[..piece.len()]);
                    }
                }
            }
        } else {
            let interleaved = &mut interleaved[..depth.next_multiple_of(width) * count];
            let in_rows = (v.order() == Order::ColumnMajor).then(|| v.to_matrix());
            let v = in_rows.as_ref().map_or(v, Operand::from);
            interleaved[depth / width * width * count..].fill(T::ZERO);
            for (piece, rows) in pieces(0..depth, width).zip(interleaved.chunks_mut(count * width))
            {
                T::read_lines(isa, &v.block(0..count, piece), rows, width);
            }
            for columns in pieces(0..n, STRIP_LINES) {
                let strip = z.block(0..depth, columns.clone()).transposed();
                T::dot_lines(isa, &strip, (interleaved, count), &mut sums);
                columns.zip(sums.chunks(count)).for_each(|(j, sums)| put((0, j), false, sums));
            }
        }
    }
}
