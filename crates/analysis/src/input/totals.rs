//! Finding the column of totals that a table of counts often has, and that its fit must not.

use hotelling::Variable;
use hotelling_io::{Batch, Doubt, ReadOptions, Totals, names_a_total, printable};

use super::Input;
use crate::Setting;
use crate::error::Result;

/// In so many rows, no column is the sum of the others by chance.
const ENOUGH_ROWS: u64 = 6;
/// Counts that were weighted and then rounded may miss their total by this share.
const ROUNDING: f64 = 0.02;

/// How a column has compared with the sum of the others, in every row so far.
#[derive(Clone, Copy)]
struct Comparison {
    is_equal: bool,
    is_near: bool,
    is_at_least: bool,
}

impl Input<'_> {
    /// Takes the features of later passes as counts, without a column that sums the others.
    pub fn find_counts(&mut self, read: &ReadOptions) -> Result<()> {
        let (columns, mut notes) = (self.schema.features.len(), Vec::new());
        let looks = read.totals == Totals::Drop && self.schema.stored_entries.is_none();
        let total = if looks && columns > 2 { self.find_total(read.as_is)? } else { None };
        notes.extend(total.map(|total| {
            let done =
                format!("Left out {}, for holding the rows' sums. ", self.naming.column(total));
            message![done, "To keep it, use ", Setting::Totals.to("keep"), "."]
        }));
        let kept = (0..columns).filter(|&column| Some(column) != total);
        self.set_coding(kept.map(|column| (column, Variable::Number)).collect(), notes);
        Ok(())
    }

    fn find_total(&mut self, as_is: bool) -> Result<Option<usize>> {
        let (names, mut rows) = (self.schema.features.clone(), 0);
        let mut columns =
            vec![Comparison { is_equal: true, is_near: true, is_at_least: true }; names.len()];
        self.each_batch("adding", &mut |batch: &Batch<f64>| {
            for row in (0..batch.rows()).filter(|&row| !batch.has_gap(row)).map(|it| batch.row(it))
            {
                let sum: f64 = row.iter().sum();
                rows += 1;
                for (column, &count) in columns.iter_mut().zip(row) {
                    let excess = count - (sum - count);
                    column.is_equal &= excess.abs() <= 1e-6 * count;
                    column.is_near &= excess.abs() <= ROUNDING * count;
                    column.is_at_least &= excess >= -ROUNDING * count;
                }
            }
            Ok(())
        })?;
        for (index, (column, name)) in columns.iter().zip(&*names).enumerate().filter(|_| rows > 1)
        {
            let is_named = names_a_total(name);
            if (is_named && column.is_near) || (column.is_equal && rows >= ENOUGH_ROWS) {
                return Ok(Some(index));
            } else if !as_is && (column.is_equal || (is_named && column.is_at_least)) {
                let doubt =
                    Doubt::new(format!("column \"{}\" may hold the rows' totals", printable(name)));
                let doubt = doubt.or("if so", Setting::Ignore.to(name));
                let doubt = doubt.or("if not", Setting::Totals.to("keep")).or_as_is("if not");
                return Err(self.naming.doubt(doubt));
            }
        }
        Ok(None)
    }
}
