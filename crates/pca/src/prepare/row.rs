//! What several steps do to one row.

/// What a step could not take.
pub(super) enum Refusal {
    /// The cell at this position, which has this value.
    Cell(usize, f64),
    Row,
}

/// Divides a row by its `size`, which is measured with the largest cell as unit, so that no sum or
/// square overflows.
pub(super) fn divide(cells: &mut [f64], size: impl Fn(&[f64]) -> f64) -> Result<(), Refusal> {
    let largest = cells.iter().fold(0.0, |largest: f64, cell| largest.max(cell.abs()));
    cells.iter_mut().for_each(|cell| *cell /= largest);
    let size = size(cells);
    if size.is_nan() || size <= 0.0 {
        return Err(Refusal::Row);
    }
    cells.iter_mut().for_each(|cell| *cell /= size);
    Ok(())
}

/// The mean is measured from the first cell, so that a constant row becomes exactly zero.
pub(super) fn center(cells: &mut [f64]) {
    let (first, count) = (cells[0], cells.len() as f64);
    let rest: f64 = cells.iter().map(|cell| (cell - first) / count).sum();
    cells.iter_mut().for_each(|cell| *cell = (*cell - first) - rest);
}
