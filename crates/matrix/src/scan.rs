//! Looking over a whole matrix before work begins.

use core::ops::Range;

use crate::block::pieces;
use crate::columns::MEMORY_COST;
use crate::parallel::{self, Work};
use crate::{MatrixView, Real, vector};

/// All entries, in as few slices as the layout allows.
fn lines<'a, T: Real>(a: MatrixView<'a, T>) -> impl Iterator<Item = &'a [T]> {
    let whole = a.as_slice();
    whole
        .into_iter()
        .chain((0..if whole.is_some() { 0 } else { a.lines() }).map(move |line| a.line(line)))
}

/// The same in pieces for threads, which stay in the cache while they are looked at twice.
fn stretches<'a, T: Real>(a: MatrixView<'a, T>) -> impl Iterator<Item = &'a [T]> {
    lines(a).flat_map(|line| line.chunks(1 << 14))
}

/// The row and column of the first entry, in reading order, that is infinite or NaN.
pub fn first_not_finite<T: Real>(a: MatrixView<'_, T>) -> Option<(usize, usize)> {
    let work = Work::of([a.rows(), a.columns(), MEMORY_COST]).if_worth_waking();
    let is_finite = match work.threads() {
        1 => lines(a).all(vector::is_finite),
        _ => !parallel::map(stretches(a), work, vector::is_finite).contains(&false),
    };
    if is_finite {
        return None;
    }
    let mut places = (0..a.rows()).flat_map(|i| (0..a.columns()).map(move |j| (i, j)));
    places.find(|&place| !a[place].is_finite())
}

/// The largest magnitude of any entry, ignoring NaN.
pub fn largest_magnitude<T: Real>(a: MatrixView<'_, T>) -> T {
    lines(a).map(vector::largest_magnitude).fold(T::ZERO, T::max)
}

/// The largest magnitude of any entry, in one pass over memory.
///
/// # Errors
/// The place of [`first_not_finite`], if there is one.
pub fn largest_if_finite<T: Real>(a: MatrixView<'_, T>) -> Result<T, (usize, usize)> {
    let largest = |x: &[T]| vector::is_finite(x).then(|| vector::largest_magnitude(x));
    let work = Work::of([a.rows(), a.columns(), MEMORY_COST]);
    let larger = |peak: T, own: Option<T>| Some(peak.max(own?));
    let found = match work.threads() {
        1 => stretches(a).map(largest).try_fold(T::ZERO, larger),
        _ => parallel::map(stretches(a), work, largest).into_iter().try_fold(T::ZERO, larger),
    };
    found.ok_or_else(|| first_not_finite(a).unwrap_or_default())
}

/// A place below the diagonal of a square matrix whose mirror image differs by over `tolerance`.
#[inline(never)]
pub fn asymmetry<T: Real>(a: MatrixView<'_, T>, tolerance: T) -> Option<(usize, usize)> {
    // A band of rows at a time, so that each cache line above the diagonal is read in one visit.
    const BAND: usize = 8;
    let differs = |x: T, y: T| (x - y).abs() > tolerance;
    let is_suspect = |band: Range<usize>| {
        let rows: [&[T]; BAND] =
            core::array::from_fn(|i| &a.line((band.start + i).min(band.end - 1))[..band.end]);
        (0..band.end).fold(false, |found, j| {
            let pairs = a.line(j)[band.clone()].iter().zip(&rows);
            pairs.fold(found, |found, (&entry, row)| found | differs(entry, row[j]))
        })
    };
    let work = Work::of([a.rows(), a.rows(), 2 * MEMORY_COST]);
    let first = parallel::map(pieces(0..a.rows(), BAND), work, is_suspect)
        .iter()
        .position(|&found| found)?;
    let mut places = (first * BAND..a.rows()).flat_map(|i| (0..i).map(move |j| (i, j)));
    places.find(|&(i, j)| differs(a[(i, j)], a[(j, i)]))
}
