//! The steps of a preparation, and what each does to one row.

use alloc::vec::Vec;
use core::str::FromStr;

use libm::{exp, expm1, log, log1p, sqrt};

use crate::{Error, RowStep};

/// What a step could not take.
pub(super) enum Refusal {
    /// The cell at this position, which has this value.
    Cell(usize, f64),
    Row,
}

impl RowStep {
    /// Whether a sparse table stays sparse.
    pub fn keeps_zeros(self) -> bool {
        !matches!(self, Self::Log | Self::Snv)
    }

    /// What gives a cell back. The other steps forget a row's size, its mean or the row before.
    pub(super) fn inverse(self) -> Option<fn(f64) -> f64> {
        match self {
            Self::Log => Some(exp),
            Self::Log1p => Some(expm1),
            Self::Total(_) | Self::Unit | Self::Snv | Self::Difference => None,
        }
    }

    pub(super) fn check(self) -> Result<(), Error> {
        match self {
            Self::Total(total) if !(total > 0.0 && total.is_finite()) => Err(UNKNOWN),
            _ => Ok(()),
        }
    }

    /// Changes the `cells` of a row. A step that keeps zeros needs only the others.
    ///
    /// A difference is not a matter of one row, and is left to the caller. A gap, which is NaN,
    /// stays a gap under a logarithm.
    pub(super) fn apply(self, cells: &mut [f64]) -> Result<(), Refusal> {
        match self {
            Self::Log => map(cells, 0.0, log),
            Self::Log1p => map(cells, -1.0, log1p),
            Self::Total(total) => divide(cells, |cells| cells.iter().sum::<f64>() / total),
            Self::Unit => divide(cells, length),
            Self::Snv => {
                refuse_gaps(cells)?;
                center(cells);
                divide(cells, |cells| length(cells) / sqrt(cells.len() as f64 - 1.0))
            }
            Self::Difference => Ok(()),
        }
    }
}

/// Applies a `function` that is defined above `least`.
fn map(cells: &mut [f64], least: f64, function: fn(f64) -> f64) -> Result<(), Refusal> {
    if let Some(position) = cells.iter().position(|&cell| cell <= least) {
        return Err(Refusal::Cell(position, cells[position]));
    }
    cells.iter_mut().for_each(|cell| *cell = function(*cell));
    Ok(())
}

/// Divides a row by its `size`, which is measured with the largest cell as unit, so that no sum or
/// square overflows.
fn divide(cells: &mut [f64], size: impl Fn(&[f64]) -> f64) -> Result<(), Refusal> {
    refuse_gaps(cells)?;
    let largest = cells.iter().fold(0.0, |largest: f64, cell| largest.max(cell.abs()));
    cells.iter_mut().for_each(|cell| *cell /= largest);
    let size = size(cells);
    if size.is_nan() || size <= 0.0 {
        return Err(Refusal::Row);
    }
    cells.iter_mut().for_each(|cell| *cell /= size);
    Ok(())
}

fn refuse_gaps(cells: &[f64]) -> Result<(), Refusal> {
    let gap = cells.iter().position(|cell| cell.is_nan());
    gap.map_or(Ok(()), |position| Err(Refusal::Cell(position, f64::NAN)))
}

fn length(cells: &[f64]) -> f64 {
    sqrt(cells.iter().map(|cell| cell * cell).sum())
}

/// The mean is measured from the first cell, so that a constant row becomes exactly zero.
fn center(cells: &mut [f64]) {
    let (first, count) = (cells[0], cells.len() as f64);
    let rest: f64 = cells.iter().map(|cell| (cell - first) / count).sum();
    cells.iter_mut().for_each(|cell| *cell = (*cell - first) - rest);
}

/// The differences between two sparse rows, whose columns rise.
pub(super) fn sparse_difference(
    row: &[(usize, f64)],
    before: &[(usize, f64)],
) -> Vec<(usize, f64)> {
    let negated = before.iter().map(|&(column, value)| (column, -value));
    let mut terms = Vec::from_iter(row.iter().copied().chain(negated));
    terms.sort_by_key(|&(column, _)| column);
    let sum = |terms: &[(usize, f64)]| (terms[0].0, terms.iter().map(|term| term.1).sum());
    terms.chunk_by(|a, b| a.0 == b.0).map(sum).collect()
}

const UNKNOWN: Error = Error::InvalidOption {
    name: "a step",
    requirement: "log, log1p, total=N with N above 0, unit, snv or difference",
};

impl FromStr for RowStep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().to_ascii_lowercase();
        let step = match (text.as_str(), text.split_once('=')) {
            ("log", _) => Self::Log,
            ("log1p", _) => Self::Log1p,
            ("unit", _) => Self::Unit,
            ("snv", _) => Self::Snv,
            ("difference", _) => Self::Difference,
            (_, Some(("total", sum))) => Self::Total(sum.parse().map_err(|_| UNKNOWN)?),
            _ => return Err(UNKNOWN),
        };
        step.check().and(Ok(step))
    }
}
