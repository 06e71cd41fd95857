//! What becomes of missing cells: they are kept for the model, filled, or dropped with their rows.

use hotelling::Real;
use hotelling_io::Batch;

use crate::Setting;
use crate::error::Result;
use crate::message::Message;
use crate::naming::Naming;
use crate::settings::MissingRule;
use crate::words::counted;

/// What a pass does about a gap that the reader has let through.
#[derive(Debug, Clone)]
pub enum Gaps {
    Keep,
    Drop,
    /// With a value for each of the file's features.
    Fill(Vec<f64>),
    /// They were to be filled with the means of a model that has none.
    LacksMeans,
}

/// The gaps that a pass has met.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub dropped_rows: u64,
    /// Those that were filled or kept, and the rows that hold them.
    pub cells: u64,
    incomplete_rows: u64,
}

impl Gaps {
    /// The rows without their gaps, if that changes them. `columns` are the file's features that
    /// they have, unless they have all.
    pub fn treat<T: Real>(
        &self,
        rows: &Batch<T>,
        columns: Option<&[usize]>,
        naming: &Naming,
        tally: &mut Tally,
    ) -> Result<Option<Batch<T>>> {
        if rows.is_finite() {
            return Ok(None);
        }
        // A row that could not be read goes on as it is.
        let has_gap = |row: usize| rows.has_gap(row) && !rows.is_spoiled(row);
        if let Self::Drop = self {
            return Ok(tally.drop_unless(rows, |row| !has_gap(row)));
        }
        let at = |row: usize| format!("{} {}", naming.place, rows.place(row));
        let use_drop = || message!["; use ", Setting::Missing.to("drop")];
        if let Some(row) = rows.weights().and_then(|all| all.iter().position(|it| it.is_nan())) {
            return Err(naming.error(message![at(row), ": the weight is missing", use_drop()]));
        }
        let mut filled = matches!(self, Self::Fill(_)).then(|| rows.clone());
        for row in (0..rows.rows()).filter(|&row| has_gap(row)) {
            tally.incomplete_rows += 1;
            let width = rows.row(row).len();
            for column in (0..width).filter(|&column| rows.row(row)[column].is_nan()) {
                tally.cells += 1;
                if let (Self::Fill(values), Some(filled)) = (self, &mut filled) {
                    let value = values[columns.map_or(column, |columns| columns[column])];
                    filled.values_mut()[row * width + column] = T::from_f64(value);
                } else if let Self::LacksMeans = self {
                    return Err(naming.error(message![
                        format!("{}, {} is missing, ", at(row), naming.column(column)),
                        "and the model does not record the means of its table",
                        use_drop(),
                        ", or fit it again to the rows",
                    ]));
                }
            }
        }
        Ok(filled)
    }
}

impl Tally {
    /// The rows that `keep` accepts, unless that is all of them.
    pub fn drop_unless<T: Real>(
        &mut self,
        rows: &Batch<T>,
        keep: impl FnMut(usize) -> bool,
    ) -> Option<Batch<T>> {
        rows.filtered(keep).inspect(|kept| self.dropped_rows += (rows.rows() - kept.rows()) as u64)
    }

    /// What was dropped, filled or left to the model under a `rule`, as sentences.
    pub fn sentences(&self, rule: Option<MissingRule>) -> impl Iterator<Item = Message> {
        let dropped = (self.dropped_rows > 0)
            .then(|| format!("Dropped {} with missing cells.", counted(self.dropped_rows, "row")));
        let (cells, rows) =
            (counted(self.cells, "missing cell"), counted(self.incomplete_rows, "row"));
        let filled = (self.cells > 0).then(|| match rule {
            Some(MissingRule::Mean) => {
                format!("Filled {cells} in {rows} with their columns' means.")
            }
            Some(MissingRule::Zero) => format!("Filled {cells} in {rows} with 0."),
            Some(MissingRule::Pairwise) => format!(
                "Each correlation comes from the rows that have both cells. For the scores, \
                {cells} in {rows} are estimated."
            ),
            _ => format!("Estimated {cells} in {rows}."),
        });
        dropped.into_iter().chain(filled).map(Message::from)
    }
}
