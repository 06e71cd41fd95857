//! The sums of a table of counts, and the rows and columns that have none.

use hotelling::Real;
use hotelling_io::{Batch, Doubt};

use crate::Setting;
use crate::error::Result;
use crate::input::Input;
use crate::words::{counted, listed};

/// No remedy lists more rows or columns than this.
const MOST_LISTED: usize = 500;

/// The library stops at the first empty margin. These name them all, so that one run settles them.
pub struct Margins {
    columns: Vec<f64>,
    empty_rows: u64,
    first_places: Vec<String>,
}

impl Margins {
    pub fn new(columns: usize) -> Self {
        Self { columns: vec![0.0; columns], empty_rows: 0, first_places: Vec::new() }
    }

    /// Adds some rows, and gives those that have counts, unless that is all of them.
    pub fn add<T: Real>(&mut self, rows: &Batch<T>) -> Option<Batch<T>> {
        rows.filtered(|row| {
            let (counts, weight) =
                (rows.row(row), rows.weights().map_or(1.0, |it| it[row].to_f64()));
            self.columns.iter_mut().zip(counts).for_each(|(sum, it)| *sum += weight * it.to_f64());
            let is_empty = counts.iter().all(|&count| count == T::ZERO);
            self.empty_rows += u64::from(is_empty);
            if is_empty && self.first_places.len() <= MOST_LISTED {
                self.first_places.push(rows.place(row).to_string());
            }
            !is_empty
        })
    }

    /// The sum of all the counts, unless a row or a column has none.
    pub fn total(&self, input: &Input<'_>) -> Result<f64> {
        let (naming, all) = (&input.naming, input.naming.features.iter().zip(&self.columns));
        let names =
            Vec::from_iter(all.filter(|(_, sum)| **sum == 0.0).map(|(name, _)| name.clone()));
        let offer = |evidence: String, setting: Setting, values: &[String]| {
            let remedy = if values.len() > MOST_LISTED {
                setting.into()
            } else {
                setting.to(values.join(","))
            };
            Err(naming.doubt(
                Doubt::new(evidence).or("to leave out what has no place on the map", remedy),
            ))
        };
        if let Some(first) = self.first_places.first() {
            let more = match self.empty_rows - 1 {
                0 => String::new(),
                more => format!(", as in {}", counted(more, "later row")),
            };
            let evidence = format!("{} {first}: every count is 0{more}", naming.place);
            return match input.schema().stored_entries.is_some() || naming.place == "column" {
                true => Err(naming.error(evidence + "; delete what has no counts from the file")),
                false => offer(evidence, Setting::SkipLines, &self.first_places),
            };
        }
        let subject = match &names[..] {
            [] => return Ok(self.columns.iter().sum()),
            [_] => format!("column \"{}\"", listed(&names)),
            _ => format!("{} ({})", counted(names.len(), "column"), listed(&names)),
        };
        offer(format!("every count in {subject} is 0"), Setting::Ignore, &names)
    }
}
