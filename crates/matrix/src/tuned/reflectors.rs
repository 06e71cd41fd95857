//! Many reflectors at once: on a few vectors side by side, or on many by matrix products.

use crate::block::{BlockMut, pieces};
use crate::crossovers::{BLOCKED_REFLECTORS_LENGTH, BLOCKED_REFLECTORS_ROWS};
use crate::kernels::{Isa, MOST_THIN, strip_width};
use crate::parallel::Work;
use crate::product::{add_product, product, symmetric_product};
use crate::reflector::reflect_rows;
use crate::tuned::aligned::Aligned;
use crate::vector::add_multiple;
use crate::{Interrupt, Matrix, MatrixView, Real, Stopped};

/// Reflects each row of B by each (v, τ) in turn, where v covers the row's leading entries.
///
/// A few rows at a time become the columns of a strip. Each lane of a vector then has a row to
/// itself, and no inner product has to be summed across lanes.
///
/// # Errors
/// If the observer stops it.
pub fn reflect_rows_by_strips<T: Real>(
    b: &mut Matrix<T>,
    reflectors: &[(&[T], T)],
    interrupt: Interrupt<'_>,
) -> Result<(), Stopped> {
    let (width, (count, length)) = (strip_width::<T>(), b.shape());
    let work = Work::of([count, length, 2 * reflectors.len()]);
    interrupt.for_each(b.as_mut_slice().chunks_mut(width * length.max(1)), work, |rows| {
        let mut strip = Aligned::zeros(width * length);
        into_strip(rows, (length, width), &mut strip);
        T::apply_reflectors(Isa::best(), &mut strip, reflectors);
        from_strip(&strip, (length, width), rows);
    })
}

/// Makes rows of the given length the columns of a strip.
pub(crate) fn into_strip<T: Real>(rows: &[T], (length, width): (usize, usize), strip: &mut [T]) {
    for (lane, row) in rows.chunks_exact(length).enumerate() {
        let places = strip.chunks_exact_mut(width);
        places.zip(row).for_each(|(entries, &entry)| entries[lane] = entry);
    }
}

/// Makes the columns of a strip rows of the given length again.
pub(crate) fn from_strip<T: Real>(strip: &[T], (length, width): (usize, usize), rows: &mut [T]) {
    for (lane, row) in rows.chunks_exact_mut(length).enumerate() {
        let places = strip.chunks_exact(width);
        places.zip(row).for_each(|(entries, entry)| *entry = entries[lane]);
    }
}

/// The order in which a list of reflectors is applied.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sequence {
    /// b ← b·H₀·H₁⋯
    FirstToLast,
    /// b ← b·⋯H₁·H₀
    LastToFirst,
}

/// How many reflectors to apply at once to `rows` vectors of the given length.
///
/// More make the products faster, but add work of their own. The sizes are multiples of every
/// tile's sides.
pub fn block_size(rows: usize, length: usize) -> usize {
    match (rows, length) {
        (..BLOCKED_REFLECTORS_ROWS, _) | (_, ..BLOCKED_REFLECTORS_LENGTH) => 1,
        (_, ..900) => 48,
        _ => 96,
    }
}

/// Applies the reflectors whose vectors are the rows of V to each row of B, by matrix products.
///
/// A run of reflectors multiplies out to I − VᵀRV with a small upper triangular R
/// (Schreiber and Van Loan 1989), and the reverse run to I − VᵀRᵀV.
pub fn reflect_rows_by_block<T: Real>(
    b: BlockMut<'_, T>,
    v: MatrixView<'_, T>,
    taus: &[T],
    sequence: Sequence,
) {
    if let [tau] = *taus {
        return reflect_rows(b, v.line(0), tau);
    }
    let r_transposed = transposed_triangular_factor(v, taus);
    let r = match sequence {
        Sequence::FirstToLast => r_transposed.transposed(),
        Sequence::LastToFirst => r_transposed.view(),
    };
    // R multiplies whichever is smaller: the inner products or V.
    let along = product(b.view(), v.transposed());
    if along.rows() > v.columns() {
        add_product(b, -T::ONE, &along, &product(r, v));
    } else {
        add_product(b, -T::ONE, &product(&along, r), v);
    }
}

/// Rᵀ for the run I − VᵀRV. Appending reflector j to it appends the column (−τⱼ·R·V·vⱼ, τⱼ) to R.
pub fn transposed_triangular_factor<T: Real>(v: MatrixView<'_, T>, taus: &[T]) -> Matrix<T> {
    // A thin product does twice the arithmetic, but packs nothing.
    let overlaps = if taus.len() <= MOST_THIN {
        product(v, v.transposed())
    } else {
        symmetric_product(v.transposed())
    };
    let mut r = Matrix::zeros(taus.len(), taus.len());
    for (j, &tau) in taus.iter().enumerate() {
        let (earlier, column) = r.as_mut_slice().split_at_mut(j * taus.len());
        for (i, place) in pieces(0..earlier.len(), taus.len()).enumerate() {
            add_multiple(&mut column[..=i], -tau * overlaps[(j, i)], &earlier[place][..=i]);
        }
        column[j] = tau;
    }
    r
}
