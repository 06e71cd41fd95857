//! What a table of counts often has, and its fit must not: a column of totals, and one of codes
//! that name the rows.

use hotelling::Variable;
use hotelling_io::{Batch, Doubt, ReadOptions, Totals, names_a_total, printable};

use super::Input;
use crate::Setting;
use crate::error::Result;

/// In so many rows, no column is the sum of the others by chance.
const ENOUGH_ROWS: u64 = 6;
/// Counts that were weighted and then rounded may miss their total by this share.
const ROUNDING: f64 = 0.02;

/// So many rows show whether the first column rises in equal steps.
const MOST_CODES: usize = 100;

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
        let total = if looks && columns > 2 { self.find_total(read)? } else { None };
        notes.extend(total.map(|total| {
            let done =
                format!("Left out {}, for holding the rows' sums. ", self.naming.column(total));
            message![done, "To keep it, use ", Setting::Totals.to("keep"), "."]
        }));
        let kept = (0..columns).filter(|&column| Some(column) != total);
        self.set_coding(kept.map(|column| (column, Variable::Number)).collect(), notes);
        Ok(())
    }

    fn find_total(&mut self, read: &ReadOptions) -> Result<Option<usize>> {
        let (names, mut rows) = (self.schema.features.clone(), 0);
        let mut columns =
            vec![Comparison { is_equal: true, is_near: true, is_at_least: true }; names.len()];
        let mut firsts = Vec::new();
        self.each_batch("adding", &mut |batch: &Batch<f64>| {
            let room = MOST_CODES - firsts.len();
            firsts.extend((0..batch.rows()).take(room).map(|row| batch.row(row)[0]));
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
        if !read.as_is
            && read.columns.is_empty()
            && self.schema.labels.is_empty()
            && are_codes(&firsts)
        {
            let doubt = Doubt::new(format!("{} rises in equal steps", self.naming.column(0)));
            let doubt = doubt.or("if it names the rows", Setting::Id.to(&names[0]));
            return Err(self.naming.doubt(doubt.or_as_is("if it holds counts")));
        }
        for (index, (column, name)) in columns.iter().zip(&*names).enumerate().filter(|_| rows > 1)
        {
            let is_named = names_a_total(name);
            if (is_named && column.is_near) || (column.is_equal && rows >= ENOUGH_ROWS) {
                return Ok(Some(index));
            } else if !read.as_is && (column.is_equal || (is_named && column.is_at_least)) {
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

/// Whether values are like 1, 2, 3 or 20, 30, 40, 50. A few counts may be so by chance.
fn are_codes(values: &[f64]) -> bool {
    let [first, second, ..] = *values else { return false };
    let step = second - first;
    let least = if step == 1.0 { 3 } else { 4 };
    step > 0.0 && values.len() >= least && values.windows(2).all(|pair| pair[1] - pair[0] == step)
}
