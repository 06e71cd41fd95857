//! The steps of a preparation, and what each does to one row.

use alloc::vec::Vec;
use core::str::FromStr;

use libm::{exp, expm1, log, log1p, sqrt};

use super::row::{Refusal, center, divide};
use super::savgol::{Filter, MOST_DEGREE};
use super::scatter::Reference;
use crate::options::require;
use crate::{Error, RowStep};

/// What a step has at hand while it works.
#[derive(Debug, Clone)]
pub(super) enum Tool {
    None,
    Filter(Filter),
    Reference(Reference),
}

impl RowStep {
    /// Whether a sparse table stays sparse.
    pub fn keeps_zeros(self) -> bool {
        matches!(self, Self::Log1p | Self::Sqrt | Self::Total(_) | Self::Unit | Self::Difference)
    }

    /// Whether a cell's result depends on the other cells of its row.
    pub fn mixes_columns(self) -> bool {
        !matches!(self, Self::Log | Self::Log1p | Self::Sqrt | Self::Difference)
    }

    /// What gives a cell back. The other steps forget a row's size, its mean, its fine detail or the
    /// row before.
    pub(super) fn inverse(self) -> Option<fn(f64) -> f64> {
        match self {
            Self::Log => Some(exp),
            Self::Log1p => Some(expm1),
            // A rebuilt root can be negative, and the nearest that there is, is 0.
            Self::Sqrt => Some(|root| if root < 0.0 { 0.0 } else { root * root }),
            _ => None,
        }
    }

    pub(super) fn check(self) -> Result<(), Error> {
        match self {
            Self::Total(total) if !(total > 0.0 && total.is_finite()) => Err(UNKNOWN),
            Self::Savgol { window, degree, derivative } => {
                let is_fit = degree < window && degree <= MOST_DEGREE && derivative <= degree;
                if window % 2 == 1 && is_fit { Ok(()) } else { Err(UNKNOWN_FILTER) }
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_width(self, columns: usize) -> Result<(), Error> {
        match self {
            Self::Savgol { window, .. } => {
                require(window <= columns, "the window of savgol", "at most the number of columns")
            }
            _ => Ok(()),
        }
    }

    /// Changes the `cells` of a row. A step that keeps zeros needs only the others.
    ///
    /// A difference is not a matter of one row, and is left to the caller. A gap, which is NaN,
    /// stays a gap under a logarithm or a root.
    pub(super) fn apply(self, cells: &mut [f64], tool: &Tool) -> Result<(), Refusal> {
        if self.mixes_columns() {
            refuse_gaps(cells)?;
        }
        match self {
            Self::Log => map(cells, |cell| cell <= 0.0, log),
            Self::Log1p => map(cells, |cell| cell <= -1.0, log1p),
            Self::Sqrt => map(cells, |cell| cell < 0.0, sqrt),
            Self::Clr => Self::Log.apply(cells, tool).map(|()| center(cells)),
            Self::Total(total) => divide(cells, |cells| cells.iter().sum::<f64>() / total),
            Self::Unit => divide(cells, length),
            Self::Snv => {
                center(cells);
                divide(cells, |cells| length(cells) / sqrt(cells.len() as f64 - 1.0))
            }
            Self::Msc | Self::Savgol { .. } | Self::Difference => match tool {
                Tool::Reference(reference) => reference.correct(cells),
                Tool::Filter(filter) => {
                    filter.apply(cells);
                    // There was no gap, so a NaN comes of an overflow.
                    cells.iter_mut().filter(|it| it.is_nan()).for_each(|it| *it = f64::INFINITY);
                    Ok(())
                }
                Tool::None => Ok(()),
            },
        }
    }
}

/// Applies a `function` to the cells, unless one `is_outside` its domain.
fn map(
    cells: &mut [f64],
    is_outside: impl Fn(f64) -> bool,
    function: fn(f64) -> f64,
) -> Result<(), Refusal> {
    if let Some(position) = cells.iter().position(|&cell| is_outside(cell)) {
        return Err(Refusal::Cell(position, cells[position]));
    }
    cells.iter_mut().for_each(|cell| *cell = function(*cell));
    Ok(())
}

fn refuse_gaps(cells: &[f64]) -> Result<(), Refusal> {
    let gap = cells.iter().position(|cell| cell.is_nan());
    gap.map_or(Ok(()), |position| Err(Refusal::Cell(position, f64::NAN)))
}

fn length(cells: &[f64]) -> f64 {
    sqrt(cells.iter().map(|cell| cell * cell).sum())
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
    requirement: "log, log1p, sqrt, clr, total=N with N above 0, unit, snv, msc, \
        savgol=WINDOW:DEGREE:DERIVATIVE or difference",
};

const UNKNOWN_FILTER: Error = Error::InvalidOption {
    name: "the filter",
    requirement: "savgol=WINDOW:DEGREE:DERIVATIVE, such as savgol=15:2:1, with an odd window, a \
        degree under it and up to 12, and a derivative up to the degree",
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
            ("sqrt", _) => Self::Sqrt,
            ("clr", _) => Self::Clr,
            ("msc", _) => Self::Msc,
            ("savgol", _) => return Err(UNKNOWN_FILTER),
            (_, Some(("savgol", numbers))) => {
                let numbers = Vec::from_iter(numbers.split(':').map(|it| it.trim().parse().ok()));
                let [Some(window), Some(degree), Some(derivative)] = numbers[..] else {
                    return Err(UNKNOWN_FILTER);
                };
                Self::Savgol { window, degree, derivative }
            }
            ("difference", _) => Self::Difference,
            (_, Some(("total", sum))) => Self::Total(sum.parse().map_err(|_| UNKNOWN)?),
            _ => return Err(UNKNOWN),
        };
        step.check().and(Ok(step))
    }
}
