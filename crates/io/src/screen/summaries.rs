//! Rows that sum up other rows, which a spreadsheet often has and a fit must not.
//!
//! A row is compared with the sums and means of the rows above it, below it and around it. A match
//! is weighed in bits, by how unlikely it is to be chance: three digits that agree are ten bits.
//! A row that matches in every column is left out, and one that matches in some is a doubt. A word
//! such as "Total" lowers the bits that are needed, and is no evidence alone, since it is also a firm.

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::lines::Lines;
use crate::message::Remarks;
use crate::words::Word;
use crate::{Doubt, Message, Schema, Setting};

/// A total is often the rounded sum of numbers that were then rounded themselves.
const ROUNDING: f64 = 0.005;

/// The bits that a row without a word needs, and more if it could have stood anywhere.
const ENOUGH_BITS: f64 = 12.0;

/// Summaries usually stand among so many rows at an end of the table.
const MARGIN: usize = 4;

/// A longer label is prose, and no name of a summary.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Data,
    Doubtful,
    Summary,
}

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

/// A row that may be a summary.
struct Suspect<'a, T> {
    batch: &'a Batch<T>,
    row: usize,
    is_named: bool,
    /// The bits that it takes to rule out chance.
    needed: f64,
}

impl<'a, T: Real> Suspect<'a, T> {
    fn new(batch: &'a Batch<T>, row: usize, is_at_margin: bool) -> Self {
        let labels = batch.labels(row).filter(|label| label.len() <= LONGEST_NAME);
        let words = labels.flat_map(|label| label.split(|c: char| !c.is_alphabetic()));
        let is_named =
            words.filter(|it| it.len() > 2).any(|it| Word::Total.has(it) || Word::Average.has(it));
        let places = if is_at_margin { 0 } else { batch.rows().ilog2() + 1 };
        Self { batch, row, is_named, needed: ENOUGH_BITS + f64::from(places) }
    }

    /// The values of a column in the batch's other rows.
    fn others(&self, column: usize) -> impl Iterator<Item = f64> + Clone {
        let rows = (0..self.batch.rows()).filter(|&row| row != self.row);
        rows.map(move |row| self.batch.row(row)[column].to_f64()).filter(|value| !value.is_nan())
    }

    /// Compares the row with `rows`, which gives the sum and the count of each column.
    fn judge(&self, rows: impl Fn(usize) -> [f64; 2]) -> Verdict {
        let noise = (100.0 * T::EPSILON.to_f64()).min(1e-6);
        let (mut sums, mut means, mut columns, mut most) = (Vec::new(), Vec::new(), 0, 0.0_f64);
        for (column, x) in self.batch.row(self.row).iter().map(|x| x.to_f64()).enumerate() {
            let [sum, count] = rows(column);
            // Gaps, and zeros under zeros, say nothing.
            if x.is_nan() || count == 0.0 || (x, sum) == (0.0, 0.0) {
                continue;
            }
            let unit = last_digit(x, noise);
            let rounding = if self.is_named { f64::MAX } else { unit * (1.0 + count.sqrt()) / 2.0 };
            if (x - sum).abs() <= rounding.min(ROUNDING * sum.abs()) + noise * sum.abs() {
                sums.push((column, (x.abs() / unit.max(2.0 * (x - sum).abs())).log2()));
            } else if (x - sum / count).abs() <= unit * (1.0 + count.sqrt().recip()) / 2.0 {
                means.push((column, unit));
            }
            (columns, most) = (columns + 1, most.max(count));
        }
        if columns == 0 || (!self.is_named && (most < 3.0 || columns < 2)) {
            return Verdict::Data;
        }
        let sum_bits = together(sums.iter().map(|&(_, bits)| bits));
        let mean_bits = || together(means.iter().take(8).map(|&(j, unit)| self.mean_bits(j, unit)));
        let exceeds = |column: usize, times: f64| {
            let x = self.batch.row(self.row)[column].to_f64();
            self.others(column).all(|other| times * other.abs() < x.abs())
        };
        let is_largest = |&(column, _): &(usize, f64)| exceeds(column, 1.0 + ROUNDING);
        let (is_sum, is_mean) = (sums.len() == columns, means.len() == columns);
        let needed = if self.is_named { ENOUGH_BITS / 2.0 } else { self.needed };
        if (is_sum && self.is_named && (most > 1.0 || columns > 1))
            || (is_sum
                && !self.is_named
                && ((most > 3.0 && sum_bits >= needed) || sums.iter().all(is_largest)))
            || (is_mean && most > 1.0 && mean_bits() >= needed)
        {
            return Verdict::Summary;
        }
        // Some columns may be rates, which nobody adds up.
        let is_mostly = self.is_named && 2 * (sums.len() + means.len()) > columns;
        let stands_out = || self.is_named || sums.iter().any(|&(column, _)| exceeds(column, 2.0));
        let is_partly = (8 * sums.len() >= columns && sum_bits >= needed && stands_out())
            || (is_mostly && sum_bits + mean_bits() >= needed);
        if most > 1.0 && is_partly { Verdict::Doubtful } else { Verdict::Data }
    }

    /// What it says that a cell is its column's mean to the last digit, which is `unit`. The middle
    /// of a series or of a design says nothing, nor does a value that fills several gaps.
    fn mean_bits(&self, column: usize, unit: f64) -> f64 {
        let (x, others) = (self.batch.row(self.row)[column].to_f64(), self.others(column));
        let (least, most) = others.clone().fold((x, x), |(a, b), it| (a.min(it), b.max(it)));
        let is_common = others.filter(|&other| other == x).nth(1).is_some();
        let is_middle = (least.midpoint(most) - x).abs() <= unit / 2.0;
        if is_common || is_middle { 0.0 } else { ((most - least) / unit / 2.0).log2().max(0.0) }
    }

    /// Whether a row at the margin is called an average, and is near the middle of every column.
    fn is_central(&self) -> bool {
        let is_near = |(column, x): (usize, &T)| {
            let (count, x) = (self.others(column).count(), x.to_f64());
            let share = |side: fn(&f64, &f64) -> bool| {
                self.others(column).filter(|other| side(other, &x)).count() as f64 / count as f64
            };
            x.is_nan() || (count >= 5 && share(f64::lt).max(share(f64::gt)) <= 0.8)
        };
        let is_called = |row| self.batch.labels(row).any(|label| Word::Average.is(label));
        (is_called(self.row) && self.batch.features > 1)
            && (0..self.batch.rows()).filter(|&row| is_called(row)).count() <= 2
            && self.batch.row(self.row).iter().enumerate().all(is_near)
    }
}

/// The worth of a number's last digit but for zeros: 0.01 for 3.25, and 100 for 1200.
fn last_digit(x: f64, noise: f64) -> f64 {
    let first = if x == 0.0 { 1.0 } else { 10_f64.powf(x.abs().log10().floor()) };
    let is_whole = |unit: &f64| (x / unit - (x / unit).round()).abs() <= noise * (x / unit).abs();
    let mut units = std::iter::successors(Some(first), |unit| Some(unit / 10.0)).take(16);
    units.find(is_whole).unwrap_or(0.0).max(noise * x.abs())
}

/// The bits of several columns. These go together, so each further one counts for less.
fn together(bits: impl Iterator<Item = f64>) -> f64 {
    let mut bits = Vec::from_iter(bits);
    bits.sort_by(|a, b| b.total_cmp(a));
    bits.iter().zip([1.0, 2.0, 3.0, 4.0]).map(|(bits, rank)| bits / rank).sum()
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
    Word::Statistic.starts(label) || Word::Average.starts(label) || label.ends_with('%')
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
        let is_called = |row: &usize| batch.labels(*row).any(is_statistic);
        let block = (0..rows).rev().take_while(is_called).count();
        if is_whole && (3..=rows / 2).contains(&block) {
            verdicts[rows - block..].fill(Verdict::Doubtful);
        }
        for row in 0..rows {
            let suspect = suspect(row);
            self.down.see(&suspect, row + MARGIN >= rows, &mut verdicts[row]);
            let may_wait = !is_whole && verdicts[row] == Verdict::Data && self.waiting.len() < 20;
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
            for _ in 0..2 {
                judge_among_all(&suspect, &mut verdicts);
            }
            for row in (0..rows).filter(|&row| row < MARGIN || row + MARGIN >= rows) {
                if verdicts[row] == Verdict::Data && suspect(row).is_central() {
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
            let off = (x - sum / count).abs();
            (x - sum).abs() < ROUNDING * sum.abs() || (off <= 1.0 && off <= last_digit(x, 1e-6))
        };
        if suspect.is_named || row.iter().enumerate().take(3).any(is_near) {
            *verdict = suspect.judge(rest).max(*verdict);
        }
    }
}
