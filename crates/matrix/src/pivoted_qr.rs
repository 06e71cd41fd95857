//! The QR factorisation with column pivoting (Businger and Golub 1965).
//!
//! Each step of `qr.rs` clears the next column. Here it clears one of which most is left. No entry
//! of R is then much larger than the diagonal one of its row, so R shows the rank and the scales
//! of A. If the rows of A are sorted by size first, every row and every column keeps its own
//! digits, however short it is (Cox and Higham 1998).
//!
//! To know the very longest column, each step would have to update them all. But a column never
//! grows. So the pivots are taken from a panel of the longest ones, for as long as they compare
//! well with what the others last were, and only then do the others meet all the reflectors.

use alloc::vec::Vec;
use core::ops::Range;

use crate::columns::MEMORY_COST;
use crate::parallel::{self, Work};
use crate::vector::{dot, is_safe_square};
use crate::{Interrupt, Matrix, Qr, Real, Stopped};

/// The columns in a panel.
const PANEL: usize = 48;
/// A pivot's square is at least this share of any other column's: it is at least half as long.
const THRESHOLD: f64 = 0.25;

/// Factors the matrix whose columns are the rows of `columns`, and says in which order it took them.
///
/// It must be at least as tall as it is wide, and no sum of its squares may overflow. Once the
/// squares of all that is left underflow, that counts as zero.
///
/// # Errors
/// If the observer stops it.
pub fn factor_with_pivoting<T: Real>(
    columns: Matrix<T>,
    interrupt: Interrupt<'_>,
) -> Result<(Qr<T>, Vec<usize>), Stopped> {
    let n = columns.rows();
    let (order, squares) = (Vec::from_iter(0..n), alloc::vec![T::ZERO; n]);
    let mut work = Pivoting { qr: Qr::unfinished(columns), order, squares };
    let mut first = 0;
    while first < n {
        let panel = first..n.min(first + PANEL);
        work.measure(first..n);
        panel.clone().for_each(|j| work.bring_longest_forward(j..n));
        let end = work.clear_panel(panel.clone(), interrupt)?;
        work.qr.reflect_later_columns(first..end, panel.end);
        first = end;
    }
    Ok((work.qr, work.order))
}

struct Pivoting<T> {
    qr: Qr<T>,
    order: Vec<usize>,
    /// The squared length of what was left of each column, when it was last measured.
    squares: Vec<T>,
}

impl<T: Real> Pivoting<T> {
    /// Clears columns while the panel has a good pivot, and returns the first that it did not clear.
    fn clear_panel(
        &mut self,
        panel: Range<usize>,
        interrupt: Interrupt<'_>,
    ) -> Result<usize, Stopped> {
        let rival = self.squares[panel.end..].iter().copied().fold(T::ZERO, T::max);
        for j in panel.clone() {
            interrupt.check()?;
            self.bring_longest_forward(j..panel.end);
            if self.squares[j] < T::from_f64(THRESHOLD) * rival {
                return Ok(j);
            }
            if !is_safe_square(self.squares[j]) {
                self.qr.vectors.row_mut(j)[j..].fill(T::ZERO);
            }
            self.qr.clear_column(j, panel.end);
            self.measure(j + 1..panel.end);
        }
        Ok(panel.end)
    }

    /// Measures the given columns, from the diagonal entry of the first one down.
    fn measure(&mut self, columns: Range<usize>) {
        let (first, vectors) = (columns.start, &self.qr.vectors);
        let work = Work::of([columns.len(), vectors.columns(), MEMORY_COST]);
        parallel::for_each(self.squares[columns].iter_mut().zip(first..), work, |(square, j)| {
            *square = dot(&vectors.row(j)[first..], &vectors.row(j)[first..]);
        });
    }

    /// Exchanges the first of the given columns with the longest.
    fn bring_longest_forward(&mut self, columns: Range<usize>) {
        let (first, height) = (columns.start, self.qr.vectors.columns());
        let longer = |a: usize, b: usize| if self.squares[b] > self.squares[a] { b } else { a };
        let longest = columns.fold(first, longer);
        self.order.swap(first, longest);
        self.squares.swap(first, longest);
        let places = [first, longest].map(|j| j * height..(j + 1) * height);
        if let Ok([x, y]) = self.qr.vectors.as_mut_slice().get_disjoint_mut(places) {
            x.swap_with_slice(y);
        }
    }
}
