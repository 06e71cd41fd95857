//! Finding the rows that sum up others, which a spreadsheet often has and a fit must not.
//!
//! Each row is compared with the sums and means of those above it. In a table that is one batch, it
//! is also compared with those below it, and with all the others. In a longer one, a few rows wait
//! for the sums of the whole.

use hotelling_matrix::Real;

use super::suspect::{ROUNDING, Suspect, Verdict, is_rounded_to};
use crate::batch::Batch;
use crate::lines::Lines;
use crate::message::Remarks;
use crate::names::are_distinct;
use crate::words::Word;
use crate::{Doubt, Message, Schema, Setting};

/// Summaries usually stand among so many rows at an end of the table.
const MARGIN: usize = 4;

/// Each column's sum, and its number of values.
#[derive(Clone)]
struct Sums(Vec<[f64; 2]>);

impl Sums {
    fn add<T: Real>(&mut self, row: &[T]) {
        for ([sum, count], value) in self.0.iter_mut().zip(row) {
            *sum += if value.is_nan() { 0.0 } else { value.to_f64() };
            *count += if value.is_nan() { 0.0 } else { 1.0 };
        }
    }

    /// Those of one column, without the `part`.
    fn less(&self, part: [f64; 2], column: usize) -> [f64; 2] {
        [self.0[column][0] - part[0], self.0[column][1] - part[1]]
    }
}

/// Goes through rows in one direction, and compares each with those before it.
struct Scan {
    all: Sums,
    /// As they were when the current section began, and whether a summary has ended that.
    before_section: Sums,
    has_ended: bool,
}

impl Scan {
    fn new(features: usize) -> Self {
        let none = Sums(vec![[0.0; 2]; features]);
        Self { all: none.clone(), before_section: none, has_ended: false }
    }

    fn see<T: Real>(&mut self, suspect: &Suspect<'_, T>, is_tried: bool, verdict: &mut Verdict) {
        let row = suspect.batch.row(suspect.row);
        let section = |column: usize| self.all.less(self.before_section.0[column], column);
        // Most rows are dismissed by their first cells.
        let is_near = |(column, x): (usize, &T)| {
            let is_near = |sum: f64| (x.to_f64() - sum).abs() < ROUNDING * sum.abs();
            is_near(self.all.0[column][0]) || is_near(section(column)[0])
        };
        if is_tried || suspect.is_named || row.iter().enumerate().take(3).any(is_near) {
            *verdict = suspect.judge(|j| self.all.0[j]).max(suspect.judge(section)).max(*verdict);
        }
        let is_statistic = || suspect.batch.labels(suspect.row).any(is_statistic);
        if *verdict == Verdict::Data && self.has_ended && is_statistic() {
            *verdict = Verdict::Doubtful;
        }
        if *verdict == Verdict::Data {
            if self.has_ended {
                self.before_section = self.all.clone();
            }
            self.all.add(row);
        }
        self.has_ended = *verdict != Verdict::Data;
    }
}

fn is_statistic(label: &str) -> bool {
    Word::Statistic.is(label) || Word::Average.is(label) || ["25%", "50%", "75%"].contains(&label)
}

/// Takes the summaries out of a table's batches.
pub(crate) struct Summaries<T> {
    down: Scan,
    /// In a long table, the rows that only its end can judge, and whether each is left out meanwhile.
    waiting: Vec<(Batch<T>, bool)>,
    /// The row with the largest first value, which is the likeliest to be a total.
    extreme: Option<Batch<T>>,
    left_out: Vec<u64>,
    doubtful: Vec<u64>,
}

impl<T: Real> Summaries<T> {
    pub fn new(features: usize) -> Self {
        let (waiting, left_out, doubtful) = Default::default();
        Self { down: Scan::new(features), waiting, extreme: None, left_out, doubtful }
    }

    /// `is_whole` tells whether the batch is all of the table.
    pub fn remove(&mut self, batch: &mut Batch<T>, is_whole: bool, as_is: bool) {
        let (rows, is_first) = (batch.rows(), self.down.all.0.iter().all(|it| it[1] == 0.0));
        let suspect = |row: usize| {
            Suspect::new(batch, row, is_whole && (row < MARGIN || row + MARGIN >= rows))
        };
        let mut verdicts = vec![Verdict::Data; rows];
        // A block of statistics, as pandas describes a table, is too odd to compare the others with.
        let called = |row: usize| batch.labels(row).find(|label| is_statistic(label));
        let block = Vec::from_iter((0..rows).rev().map_while(called));
        if is_whole && (3..=rows / 2).contains(&block.len()) && are_distinct(block.iter().copied())
        {
            verdicts[rows - block.len()..].fill(Verdict::Doubtful);
        }
        for (row, verdict) in verdicts.iter_mut().enumerate() {
            let suspect = suspect(row);
            self.down.see(&suspect, row + MARGIN >= rows, verdict);
            let may_wait = !is_whole && *verdict == Verdict::Data && self.waiting.len() < 20;
            if may_wait
                && (suspect.is_named || (is_first && row == 0) || self.outweighs(batch, row))
            {
                let is_out = !as_is && self.outweighs(batch, row);
                self.waiting.extend(batch.filtered(|other| other == row).map(|it| (it, is_out)));
            }
        }
        if !is_whole {
            self.remember_extreme(batch, &verdicts);
        } else {
            let mut up = Scan::new(batch.features);
            (0..rows).rev().for_each(|row| up.see(&suspect(row), row < MARGIN, &mut verdicts[row]));
            // A total above the rows hides their mean below, until it is known itself.
            let before = verdicts.clone();
            judge_among_all(&suspect, &mut verdicts);
            if verdicts != before {
                judge_among_all(&suspect, &mut verdicts);
            }
            for row in (0..rows).filter(|&row| row < MARGIN || row + MARGIN >= rows) {
                if verdicts[row] == Verdict::Data && suspect(row).is_nearly() {
                    verdicts[row] = Verdict::Doubtful;
                }
            }
        }
        for (row, verdict) in verdicts.iter().enumerate() {
            self.doubtful.extend((*verdict == Verdict::Doubtful).then(|| batch.place(row)));
            self.left_out.extend((*verdict == Verdict::Summary).then(|| batch.place(row)));
        }
        let is_waiting = |place| self.waiting.iter().any(|(it, out)| *out && it.place(0) == place);
        let is_out = |row: usize| verdicts[row] == Verdict::Summary || is_waiting(batch.place(row));
        let Some(mut kept) = batch.filtered(|row| !is_out(row)) else { return };
        // The later rows must not shift, if nothing else tells them apart.
        let within =
            (1..rows).filter(|&row| is_out(row) && kept.places.last() > Some(&batch.place(row)));
        kept.blanks.extend(Vec::from_iter(within.map(|row| batch.place(row))));
        kept.blanks.sort_unstable();
        *batch = kept;
    }

    fn remember_extreme(&mut self, batch: &Batch<T>, verdicts: &[Verdict]) {
        let size = |batch: &Batch<T>, row: usize| batch.row(row)[0].abs().to_f64().max(0.0);
        let rows = (0..batch.rows()).filter(|&row| verdicts[row] == Verdict::Data);
        let largest = rows.max_by(|&a, &b| size(batch, a).total_cmp(&size(batch, b)));
        let is_record =
            |&row: &usize| self.extreme.as_ref().is_none_or(|it| size(batch, row) > size(it, 0));
        if let Some(row) = largest.filter(is_record) {
            self.extreme = batch.filtered(|other| other == row);
        }
    }

    /// Whether a row is as large, in every column, as all the others so far together.
    fn outweighs(&self, batch: &Batch<T>, row: usize) -> bool {
        let is_larger = |(column, x): (usize, &T)| {
            let later = (row + 1..batch.rows()).map(|row| batch.row(row)[column].to_f64().abs());
            let mut left = (2.0 + ROUNDING) * x.to_f64() - self.down.all.0[column][0].abs();
            left > 0.0 && later.filter(|it| !it.is_nan()).all(|it| (left -= it, left > 0.0).1)
        };
        let is_long = batch.rows() >= 100 || self.down.all.0[0][1] >= 100.0;
        is_long && batch.row(row).iter().enumerate().all(is_larger)
    }

    /// What was left out, and what may have to be, once the table has ended.
    pub fn finish(mut self, schema: &Schema, remarks: &mut Remarks) {
        let is_new =
            |row: &Batch<T>| self.waiting.iter().all(|(it, _)| it.place(0) != row.place(0));
        let extreme = self.extreme.take().filter(is_new);
        self.waiting.extend(extreme.map(|row| (row, false)));
        for (row, is_out) in &self.waiting {
            let own = |j: usize| Some(row.row(0)[j].to_f64()).filter(|x| !x.is_nan());
            let rest = |j| self.down.all.less(own(j).map_or([0.0; 2], |x| [x, 1.0]), j);
            let suspect = Suspect::new(row, 0, true);
            match (suspect.judge(rest), is_out) {
                (Verdict::Data, false) => {}
                (Verdict::Summary, true) => self.left_out.push(row.place(0)),
                _ => self.doubtful.push(row.place(0)),
            }
        }
        let [left_out, doubtful] = [self.left_out, self.doubtful].map(Lines::of);
        if !left_out.is_empty() {
            let rows = left_out.named(schema.place);
            let note =
                Message::from(format!("left out {rows}, for holding sums or means of others"));
            remarks.note(note.offer("; to keep such rows, use ", Setting::Totals.to("keep")));
        }
        if let Some((first, _)) = doubtful.run_from(0) {
            let rows = doubtful.named(schema.place);
            let remedy = match schema.place {
                "column" => Setting::Ignore.into(),
                _ => Setting::SkipLines.to(doubtful),
            };
            let doubt = Doubt::new(format!("{rows} may be a summary of the others")).at(first);
            let doubt = doubt.or("if so", remedy).or("if not", Setting::Totals.to("keep"));
            remarks.doubt(doubt.or_as_is("if not"));
        }
    }
}

/// Compares each row with all the others that have no word and are no summaries.
fn judge_among_all<'a, T: Real>(
    suspect: &dyn Fn(usize) -> Suspect<'a, T>,
    verdicts: &mut [Verdict],
) {
    let suspects = Vec::from_iter((0..verdicts.len()).map(suspect));
    let Some(batch) = suspects.first().map(|first| first.batch) else { return };
    let counts =
        Vec::from_iter(suspects.iter().map(|it| verdicts[it.row] == Verdict::Data && !it.is_named));
    let mut all = Scan::new(batch.features).all;
    (0..batch.rows()).filter(|&row| counts[row]).for_each(|row| all.add(batch.row(row)));
    for (suspect, verdict) in suspects.iter().zip(verdicts) {
        let row = batch.row(suspect.row);
        let own = |j: usize| Some(row[j].to_f64()).filter(|x| counts[suspect.row] && !x.is_nan());
        let rest = |j| all.less(own(j).map_or([0.0; 2], |x| [x, 1.0]), j);
        let is_near = |(column, x): (usize, &T)| {
            let ([sum, count], x) = (rest(column), x.to_f64());
            let is_mean = || is_rounded_to(x, (x - sum / count).abs());
            (x - sum).abs() < ROUNDING * sum.abs() || (column == 0 && is_mean())
        };
        if suspect.is_named || row.iter().enumerate().take(3).any(is_near) {
            *verdict = suspect.judge(rest).max(*verdict);
        }
    }
}
