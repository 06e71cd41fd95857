//! Prepared rows on their way back into a table: in its own units, or under names that tell.

use hotelling::{Matrix, Preparation, Real, RowStep};
use hotelling_io::{Batch, OutputFile};

use crate::error::Result;
use crate::files::RowFile;
use crate::input::Input;
use crate::message::Message;
use crate::words::listed;

/// The preparation that some rows have been through, if there is one.
#[derive(Clone, Copy)]
pub struct Restorer<'a>(pub Option<&'a Preparation>);

impl Restorer<'_> {
    fn lasting_steps(&self) -> Vec<RowStep> {
        self.0.map(Preparation::lasting_steps).unwrap_or_default()
    }

    /// Whether any step is undone.
    fn changes_values(self) -> bool {
        self.0.is_some_and(|it| it.steps() != self.lasting_steps())
    }

    pub fn values<T: Real>(self, rows: Matrix<T>) -> Result<Matrix<T>> {
        match self.0.filter(|_| self.changes_values()) {
            Some(preparation) => Ok(preparation.undo(&rows)?),
            None => Ok(rows),
        }
    }

    /// What the columns then hold, as in `difference(log(price))`.
    pub fn names(self, features: &[String]) -> Vec<String> {
        let wrap = |name: String, step: &RowStep| format!("{step}({name})");
        let lasting = self.lasting_steps();
        features.iter().map(|name| lasting.iter().fold(name.clone(), wrap)).collect()
    }

    /// The same as a sentence, since a bare matrix has no names.
    pub fn note(self) -> Option<Message> {
        let steps = self.0?.steps();
        steps.first()?;
        let lasting = Vec::from_iter(self.lasting_steps().iter().map(RowStep::to_string));
        Some(match lasting.last() {
            None => "The written rows are in the table's own units.".into(),
            Some(_) if !steps.starts_with(&self.lasting_steps()) => {
                "The written rows are shares that sum to 1, since clr forgets a row's size.".into()
            }
            Some(last) => {
                let steps = listed(&lasting);
                format!("The written rows are those after {steps}, since {last} cannot be undone.")
                    .into()
            }
        })
    }
}

/// Writes the `rows` with their gaps `filled`, and tells in which units.
pub fn write_filled<T: Real>(
    file: OutputFile,
    input: &mut Input<'_>,
    rows: &Batch<T>,
    filled: Matrix<T>,
) -> Result<Option<Message>> {
    let restorer = Restorer(input.preparation());
    let (mut filled, note) = (input.naming.locate(rows, restorer.values(filled))?, restorer.note());
    let is_rounded = restorer.changes_values() && restorer.lasting_steps().is_empty();
    if let Some(kept) = restorer.0.filter(|_| is_rounded).map(|it| it.kept().to_vec()) {
        // The way there and back changes last digits, so measured cells are read once more.
        let mut next = 0;
        input.table.for_each_batch(|batch: &Batch<T>, _| {
            for row in 0..batch.rows() {
                // Rows with gaps may have been dropped since.
                if next < rows.rows() && rows.place(next) == batch.place(row) {
                    let measured = kept.iter().map(|&column| batch.row(row)[column]);
                    let cells = measured.zip(filled.row_mut(next)).filter(|it| !it.0.is_nan());
                    cells.for_each(|(x, cell)| *cell = x);
                    next += 1;
                }
            }
            Ok::<_, hotelling_io::Error>(())
        })?;
    }
    write_like(file, input, rows, &filled).and(Ok(note))
}

/// Writes those parts of a robust fit that have files. They still add up to the table.
pub fn write_split<T: Real>(
    files: [Option<OutputFile>; 2],
    input: &Input<'_>,
    rows: &Batch<T>,
    parts @ [low_rank, outliers]: [&Matrix<T>; 2],
) -> Result<Option<Message>> {
    let restorer = Restorer(input.preparation());
    let note = restorer.note().filter(|_| files.iter().any(Option::is_some));
    let undo = |values| input.naming.locate(rows, restorer.values(values));
    let mut restored = None;
    if note.is_some() && restorer.changes_values() {
        let (clean, whole) = (undo(low_rank.clone())?, undo(low_rank + outliers)?);
        restored = Some([&whole - &clean, clean]);
    }
    let parts = restored.as_ref().map_or(parts, |[outliers, low_rank]| [low_rank, outliers]);
    for (file, values) in files.into_iter().zip(parts) {
        file.map_or(Ok(()), |file| write_like(file, input, rows, values))?;
    }
    Ok(note)
}

/// Writes restored `values` as a table that has the input's own `rows` and columns.
fn write_like<T: Real>(
    file: OutputFile,
    input: &Input<'_>,
    rows: &Batch<T>,
    values: &Matrix<T>,
) -> Result<()> {
    let names = Restorer(input.preparation()).names(&input.schema().features);
    let mut file = RowFile::new(file, input.schema(), &names)?;
    file.write(rows, values)?;
    file.finish()
}
