//! Tables that store only the cells that are not zero.

use hotelling::{Matrix, Preparation, Real, SparseMatrix, SparseView};
use hotelling_io::limits::DENSIFIED_CELLS;
use hotelling_io::{Batch, SparseRows};

use super::Input;
use crate::Setting;
use crate::error::Result;
use crate::message::Message;
use crate::words::thousands;

/// The columns that a table too large to be dense is advised to keep, as is usual for genes.
const USUAL_TOP: u64 = 2000;

/// The cells that are made dense at a time.
const PIECE_CELLS: usize = 1 << 20;

/// All the rows of a sparse table, after any preparation.
pub struct SparseTable<T> {
    stored: SparseRows<T>,
    prepared: Option<(SparseMatrix<T>, Batch<T>)>,
}

impl<T: Real> SparseTable<T> {
    fn matrix(&self) -> &SparseMatrix<T> {
        self.prepared.as_ref().map_or(self.stored.matrix(), |(matrix, _)| matrix)
    }

    pub fn view(&self) -> SparseView<'_, T> {
        self.matrix().view()
    }

    /// It is built in pieces, so that a lack of memory is an error and no abort.
    pub(super) fn to_dense(&self) -> Result<Batch<T>> {
        let (rows, columns) = self.view().shape();
        let (mut all, step) = (Batch::new(columns), PIECE_CELLS.div_ceil(columns));
        for first in (0..rows).step_by(step) {
            let piece = first..rows.min(first + step);
            all.append(&self.labels().with_values(piece.clone(), self.matrix().dense_rows(piece)))?;
        }
        Ok(all)
    }

    /// The rows' labels, places and weights, in a batch without features.
    pub fn labels(&self) -> &Batch<T> {
        self.prepared.as_ref().map_or(self.stored.labels(), |(_, labels)| labels)
    }
}

impl Input<'_> {
    /// The whole table, if its format is sparse and its preparation leaves it so.
    pub fn read_sparse<T: Real>(&mut self) -> Result<Option<SparseTable<T>>> {
        if !self.keeps_zeros() || self.coding.is_some() {
            return Ok(None);
        }
        let Some(stored) = self.table.read_sparse::<T>()? else { return Ok(None) };
        if self.wants_means && self.means.is_none() {
            self.means = Some(super::means::of_sparse(&stored));
        }
        let mut prepared = None;
        if let Some(preparation) = &self.preparation {
            let (labels, rows) = (stored.labels(), stored.labels().rows());
            let matrix = preparation.apply_sparse(&stored.view());
            let matrix =
                matrix.map_err(|error| self.unprepared_naming().explain_in(labels, error))?;
            let kept = matrix.view().rows();
            let labels = labels.with_values(rows - kept..rows, Matrix::zeros(kept, 0));
            prepared = Some((matrix, labels));
        }
        Ok(Some(SparseTable { stored, prepared }))
    }

    pub(super) fn keeps_zeros(&self) -> bool {
        self.preparation.iter().flat_map(Preparation::steps).all(|step| step.keeps_zeros())
    }

    /// Refuses to make a sparse table dense, unless it is small then.
    ///
    /// `need` is what needs it dense. `advice` gets the remedy of keeping fewer columns, for a job
    /// that offers it.
    pub fn check_dense_size<T: Real>(
        &mut self,
        need: Message,
        advice: &dyn Fn(Message) -> Message,
    ) -> Result<()> {
        let Some(stored) = self.table.read_sparse::<T>()? else { return Ok(()) };
        let (rows, columns) = (stored.labels().rows() as u64, self.schema.features.len() as u64);
        if rows * columns <= DENSIFIED_CELLS {
            return Ok(());
        }
        let top = Setting::Top.to((DENSIFIED_CELLS / rows).clamp(1, USUAL_TOP));
        Err(self.naming.error(message![
            need,
            format!(" needs this sparse table as a dense one, and its {} x ", thousands(rows)),
            format!("{} cells are over the limit of ", thousands(columns)),
            format!("{} million; ", DENSIFIED_CELLS / 1_000_000),
            advice(top.into()),
        ]))
    }
}
