//! Reading a table in which NaN marks a missing cell.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{MatrixView, Real};

use crate::Error;
use crate::frame::{Frame, Preprocessing};
use crate::location::{Location, in_units, two_sum, unit_of};
use crate::tally::Tally;

/// The row, column and value of each cell that is present.
fn cells<T: Real>(x: MatrixView<'_, T>) -> impl Iterator<Item = (usize, usize, T)> {
    let row = move |i| (0..x.columns()).map(move |j| (i, j, x[(i, j)]));
    (0..x.rows()).flat_map(row).filter(|(.., cell)| !cell.is_nan())
}

pub(super) fn refuse_infinity<T: Real>(x: MatrixView<'_, T>) -> Result<(), Error> {
    let infinite = cells(x).find(|(.., cell)| !cell.is_finite());
    infinite.map_or(Ok(()), |(row, column, _)| Err(Error::NotFinite { row, column }))
}

/// The means and scales of the cells that are present.
pub(super) fn frame<T: Real>(
    x: MatrixView<'_, T>,
    preprocessing: Preprocessing,
) -> Result<Frame, Error> {
    refuse_infinity(x)?;
    let (m, d) = x.shape();
    // Measured from one of its own cells, a column has no offset, and a constant one is zero.
    let first = |column| {
        let cell = (0..m).map(|i| x[(i, column)]).find(|cell| !cell.is_nan());
        cell.ok_or(Error::EmptyColumn { column })
    };
    let origin = (0..d).map(first).collect::<Result<Vec<T>, _>>()?;
    let offsets = || cells(x).map(|(_, j, cell)| (j, (cell - origin[j]).to_f64()));

    let (mut counts, mut sums, mut ranges) = (vec![0.0; d], vec![0.0; d], vec![0.0; d]);
    offsets().for_each(|(j, offset)| {
        counts[j] += 1.0;
        sums[j] += offset;
        ranges[j] = offset.abs().max(ranges[j]);
    });
    if let Some(column) = sums.iter().position(|sum| !sum.is_finite()) {
        return Err(Error::Overflow { column });
    }
    let shifts = Vec::from_iter((0..d).map(|j| sums[j] / counts[j]));
    let (units, mut squares) = (Vec::from_iter(ranges.into_iter().map(unit_of)), vec![0.0; d]);
    offsets().for_each(|(j, offset)| {
        let deviation = in_units(offset, units[j]) - in_units(shifts[j], units[j]);
        squares[j] += deviation * deviation;
    });

    let (mean, remainder) = (0..d).map(|j| two_sum(origin[j].to_f64(), shifts[j])).unzip();
    let rows = (0..m).filter(|&i| (0..d).any(|j| !x[(i, j)].is_nan())).count();
    let location =
        Location { tally: Tally::equal(rows as u64, rows as f64), mean, remainder, units };
    Frame::new::<T>(&location, (0..d).map(|j| squares[j] / counts[j]), f64::EPSILON, preprocessing)
}
