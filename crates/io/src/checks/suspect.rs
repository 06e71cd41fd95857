//! Whether one row sums up some others.
//!
//! A match is weighed in bits, by how unlikely it is to be chance: three digits that agree are ten
//! bits. A row that matches in every column is a summary, and one that matches in some is doubtful. A
//! word such as "Total" lowers the bits that are needed. It is no evidence alone, since it is also a firm.

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::words::Word;

/// A total is often the rounded sum of numbers that were then rounded themselves.
pub(super) const ROUNDING: f64 = 0.005;

/// The bits that a row without a word needs, and more if it could have stood anywhere.
const ENOUGH_BITS: f64 = 12.0;

/// A longer label is prose, and no name of a summary.
const LONGEST_NAME: usize = 60;

/// So many rows on either side show what is usual in a column.
const NEIGHBOURS: usize = 100;

/// A row of a wide table is dismissed if so many columns show nothing.
const FIRST_COLUMNS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Data,
    Doubtful,
    Summary,
}

/// A row that may be a summary.
pub(super) struct Suspect<'a, T> {
    pub batch: &'a Batch<T>,
    pub row: usize,
    pub is_named: bool,
    /// The bits that it takes to rule out chance.
    needed: f64,
}

impl<'a, T: Real> Suspect<'a, T> {
    pub fn new(batch: &'a Batch<T>, row: usize, is_at_margin: bool) -> Self {
        let labels = batch.labels(row).filter(|label| label.len() <= LONGEST_NAME);
        let words = labels.flat_map(|label| label.split(|c: char| !c.is_alphabetic()));
        let is_named =
            words.filter(|it| it.len() > 2).any(|it| Word::Total.has(it) || Word::Average.has(it));
        let places = if is_at_margin { 0 } else { batch.rows().ilog2() + 1 };
        Self { batch, row, is_named, needed: ENOUGH_BITS + f64::from(places) }
    }

    /// The values of a column in the rows around this one.
    fn others(&self, column: usize) -> impl Iterator<Item = f64> + Clone {
        let rows =
            self.row.saturating_sub(NEIGHBOURS)..self.batch.rows().min(self.row + NEIGHBOURS);
        let rows = rows.filter(|&row| row != self.row);
        rows.map(move |row| self.batch.row(row)[column].to_f64()).filter(|value| !value.is_nan())
    }

    /// Compares the row with `rows`, which gives the sum and the count of each column.
    pub fn judge(&self, rows: impl Fn(usize) -> [f64; 2]) -> Verdict {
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
            if columns == FIRST_COLUMNS && 16 * (sums.len() + means.len()) < columns {
                return Verdict::Data;
            }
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

    /// Whether a row at the margin is called an average and is near the middle of every column, or
    /// is called a statistic and is near every column's standard deviation.
    pub fn is_nearly(&self) -> bool {
        let is_central = |column: usize, x: f64, count: f64| {
            let below = self.others(column).filter(|&other| other < x).count();
            below.max(self.others(column).filter(|&other| other > x).count()) as f64 <= 0.8 * count
        };
        let is_deviation = |column: usize, x: f64, count: f64| {
            let mean = self.others(column).sum::<f64>() / count;
            let squares = self.others(column).map(|other| (other - mean).powi(2)).sum::<f64>();
            (x / (squares / count).sqrt() - 1.0).abs() < 0.2
        };
        let is = |word: Word, is_near: &dyn Fn(usize, f64, f64) -> bool| {
            let is_called = |row| self.batch.labels(row).any(|label| word.is(label));
            let is_near = |(column, x): (usize, &T)| {
                let count = self.others(column).count() as f64;
                x.is_nan() || (count >= 5.0 && is_near(column, x.to_f64(), count))
            };
            is_called(self.row)
                && (0..self.batch.rows()).filter(|&row| is_called(row)).count() <= 2
                && self.batch.row(self.row).iter().enumerate().all(is_near)
        };
        self.batch.features > 1
            && (is(Word::Average, &is_central) || is(Word::Statistic, &is_deviation))
    }
}

/// The worth of a number's last digit but for zeros: 0.01 for 3.25, and 100 for 1200.
fn last_digit(x: f64, noise: f64) -> f64 {
    let first = if x == 0.0 { 1.0 } else { 10_f64.powf(x.abs().log10().floor()) };
    let is_whole = |unit: &f64| (x / unit - (x / unit).round()).abs() <= noise * (x / unit).abs();
    let mut units = std::iter::successors(Some(first), |unit| Some(unit / 10.0)).take(16);
    units.find(is_whole).unwrap_or(0.0).max(noise * x.abs())
}

/// Whether a number's last digit may be worth as much as an `error`.
pub(super) fn is_rounded_to(x: f64, error: f64) -> bool {
    let digits = x / 10_f64.powf(error.log10().ceil());
    error == 0.0 || (digits - digits.round()).abs() <= 1e-6 * digits.abs()
}

/// The bits of several columns. These go together, so each further one counts for less.
fn together(bits: impl Iterator<Item = f64>) -> f64 {
    let mut bits = Vec::from_iter(bits);
    bits.sort_by(|a, b| b.total_cmp(a));
    bits.iter().zip([1.0, 2.0, 3.0, 4.0]).map(|(bits, rank)| bits / rank).sum()
}
