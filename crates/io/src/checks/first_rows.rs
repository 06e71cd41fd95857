//! What the first rows can show about a table as a whole.

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::columns::plan::{Plan, Role};
use crate::lines::Lines;
use crate::message::printable;
use crate::words::{Word, words};
use crate::{Doubt, Setting};

/// The rows that are looked at, and the fewest from which a table's shape is judged.
const MOST_ROWS: usize = 1000;
const LEAST_ROWS: usize = 10;

/// A first heading such as `gene` or `m/z`, beside columns that are alike in size, as samples are.
pub(super) fn samples_in_columns<T: Real>(batch: &Batch<T>, plan: &Plan) -> Option<Doubt> {
    let (heading, rows) = (&plan.schema.columns[0], batch.rows().min(MOST_ROWS));
    let column = |feature: usize| (0..rows).map(move |row| batch.row(row)[feature].to_f64());
    let says_so = match plan.roles[0] {
        Role::Feature(axis) => {
            Word::Axis.starts(heading)
                && (column(axis).is_sorted() || column(axis).rev().is_sorted())
        }
        _ => Word::Axis.starts(heading) || Word::Feature.starts(heading),
    };
    if !says_so || rows < LEAST_ROWS || batch.features < 3 {
        return None;
    }
    let size = |feature| column(feature).filter(|it| !it.is_nan()).map(f64::abs).sum::<f64>();
    let mut sizes = Vec::from_iter((0..batch.features).map(size));
    sizes.sort_by(f64::total_cmp);
    let mut halves = sizes.windows(sizes.len().div_ceil(2).max(3));
    let evidence = format!(
        "the first heading is \"{}\", and the other columns are alike, as samples would be",
        printable(heading)
    );
    halves.any(|half| half[half.len() - 1] <= 10.0 * half[0]).then(|| {
        let doubt = Doubt::new(evidence).or("if each column is a sample", Setting::Transpose);
        doubt.or_as_is("if each row is")
    })
}

/// Rows with a word where all the later ones have a date, as those of transformation codes are.
pub(super) fn codes_above_dates<T: Real>(batch: &Batch<T>, plan: &Plan) -> Option<Doubt> {
    const MOST_CODE_ROWS: usize = 3;
    let label = |row| batch.labels(row).next().unwrap_or_default();
    let is_word = |&row: &usize| label(row).matches(char::is_numeric).count() < 2;
    let is_date = |row: usize| {
        let runs: Vec<_> = label(row).split(|c: char| !c.is_numeric()).collect();
        let is_year = |run: &&str| [4, 6, 8].contains(&run.len()) && ("18".."21").contains(run);
        let has_month =
            words(label(row)).any(|word| Word::Month.has(word.get(..3).unwrap_or(word)));
        (has_month && !is_word(&row))
            || runs.iter().any(is_year)
            || (runs.len() >= 3 && !runs.contains(&""))
    };
    let codes = (0..batch.rows().min(MOST_CODE_ROWS)).take_while(is_word).count();
    let mut dated = codes..batch.rows().min(MOST_ROWS);
    if codes == 0 || dated.len() <= MOST_CODE_ROWS || !dated.all(is_date) {
        return None;
    }
    let lines = Lines::between(batch.place(0), batch.place(codes - 1));
    let evidence = format!("all rows but {} are dated", lines.named(plan.schema.place));
    let doubt = Doubt::new(evidence).at(batch.place(0));
    Some(doubt.or("to leave out codes", Setting::SkipLines.to(lines)).or_as_is("for data"))
}
