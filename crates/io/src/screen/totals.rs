//! Rows that sum up other rows, which a spreadsheet often has and a fit must not.
//!
//! Totals are left out on two signs together: the word, and in every feature the sum of the rows
//! above. One sign alone is only reported, since Total is also a firm and Average also a grade.

use hotelling_matrix::Real;

use crate::Setting;
use crate::batch::Batch;
use crate::columns::plan::Plan;
use crate::lines::Lines;
use crate::message::{Message, some_of};
use crate::options::Totals;

const TOTALS: [&str; 11] = [
    "total", "totals", "subtotal", "totale", "totaal", "sum", "summe", "somme", "suma", "gesamt",
    "overall",
];
const STATISTICS: [&str; 7] =
    ["mean", "average", "avg", "median", "stdev", "mittelwert", "moyenne"];

/// These are also a country, a state and a disease, so they count only under another summary.
const DEVIATIONS: [&str; 2] = ["sd", "std"];

/// A word on more rows than this names a category.
const MOST_SUMMARIES: usize = 6;

/// A total is often the rounded sum of numbers that were then rounded themselves.
const ROUNDING: f64 = 0.005;

#[derive(Clone, Default)]
struct Sums {
    columns: Vec<f64>,
    rows: u64,
}

/// How a row's values compare with some sums. Gaps, and zeros under zeros, say nothing.
#[derive(Clone, Copy)]
struct Likeness {
    equal: usize,
    other: usize,
    rows: u64,
}

impl Likeness {
    fn is_whole(self) -> bool {
        self.other == 0 && self.equal >= if self.rows > 1 { 1 } else { 2 }
    }

    /// Some columns may be rates, which nobody adds up.
    fn is_partial(self) -> bool {
        self.equal >= self.other.max(2)
    }
}

impl Sums {
    fn add<T: Real>(&mut self, row: &[T]) {
        self.columns.resize(row.len(), 0.0);
        for (sum, value) in self.columns.iter_mut().zip(row) {
            *sum += if value.is_nan() { 0.0 } else { value.to_f64() };
        }
        self.rows += 1;
    }

    /// Compares a row with what has been added since the `earlier` sums.
    fn compare<T: Real>(&self, earlier: &Self, row: &[T]) -> Likeness {
        let mut likeness = Likeness { equal: 0, other: 0, rows: self.rows - earlier.rows };
        for (column, (value, sum)) in row.iter().zip(&self.columns).enumerate() {
            let (value, sum) = (value.to_f64(), sum - earlier.columns.get(column).unwrap_or(&0.0));
            if !value.is_nan() && (value, sum) != (0.0, 0.0) {
                let is_equal = (value - sum).abs() <= ROUNDING * sum.abs();
                *if is_equal { &mut likeness.equal } else { &mut likeness.other } += 1;
            }
        }
        likeness
    }
}

pub(crate) struct TotalsWatch<'a> {
    plan: &'a Plan,
    policy: Totals,
    all: Sums,
    /// As they were at the last total.
    before_section: Sums,
    left_out: Vec<u64>,
    /// The rows with the word, but not with all the numbers.
    named: Vec<u64>,
    /// The latest row, if it has only the numbers.
    unnamed: Option<u64>,
    after_summary: bool,
}

impl<'a> TotalsWatch<'a> {
    pub fn new(plan: &'a Plan, policy: Totals) -> Self {
        let (all, before_section, left_out, named) = Default::default();
        Self {
            plan,
            policy,
            all,
            before_section,
            left_out,
            named,
            unnamed: None,
            after_summary: false,
        }
    }

    pub fn remove<T: Real>(&mut self, batch: &mut Batch<T>) {
        let Some(last) = batch.rows().checked_sub(1) else { return };
        self.unnamed = None;
        // Bare numbers beyond one batch come from a program, and are not worth the additions.
        let is_bare = self.all.rows > 0 && self.plan.own_labels() == 0;
        if self.policy == Totals::Drop && !is_bare && self.plan.schema.stored_entries.is_none() {
            batch.retain(|batch, row| self.keeps(batch, row, row == last));
        }
    }

    fn keeps<T: Real>(&mut self, batch: &Batch<T>, row: usize, is_last: bool) -> bool {
        let (values, place, start) = (batch.row(row), batch.place(row), Sums::default());
        let after_summary = std::mem::replace(&mut self.after_summary, true);
        let mut is_named = batch.labels(row).any(|label| is_summary(label, after_summary));
        if is_named || batch.labels(row).any(says_total) {
            // In a matrix, a row is called what a column is.
            let features = &self.plan.schema.features;
            let is_variable = batch.labels(row).any(|label| features.iter().any(|it| it == label));
            let likeness =
                [&start, &self.before_section].map(|since| self.all.compare(since, values));
            if !is_variable
                && batch.labels(row).any(says_total)
                && likeness.iter().any(|it| it.is_whole())
            {
                self.left_out.push(place);
                self.before_section = self.all.clone();
                return false;
            }
            is_named = !is_variable && (is_named || likeness.iter().any(|it| it.is_partial()));
        }
        if is_named && self.named.len() <= MOST_SUMMARIES {
            self.named.push(place);
            return true;
        }
        if is_last && self.all.rows > 2 {
            let likeness = self.all.compare(&start, values);
            self.unnamed = (likeness.is_whole() && likeness.equal > 1).then_some(place);
        }
        self.all.add(values);
        self.after_summary = false;
        true
    }

    pub fn warnings(mut self) -> Vec<Message> {
        if self.named.len() > MOST_SUMMARIES {
            self.named.clear();
        }
        self.named.extend(self.unnamed);
        let at = |places: &[u64]| {
            let plural = if places.len() > 1 { "s" } else { "" };
            let listed = some_of(places.iter().map(u64::to_string));
            (!places.is_empty()).then(|| format!("{}{plural} {listed}", self.plan.schema.place))
        };
        let left_out = at(&self.left_out).map(|at| {
            let warning = Message::from(format!("Left out the totals on {at}."));
            warning.offer(" To keep them, use ", Setting::Totals.to("keep")) + "."
        });
        let doubtful = at(&self.named).map(|at| {
            let warning =
                format!("Read {at} as data. Totals or means of other rows should be left out");
            let lines = Lines::from_iter(self.named.iter().map(|&line| Lines::between(line, line)));
            let remedy = match self.plan.schema.place {
                "column" => Setting::Ignore.into(),
                _ => Setting::SkipLines.to(lines),
            };
            Message::from(warning).offer(", with ", remedy) + "."
        });
        left_out.into_iter().chain(doubtful).collect()
    }
}

fn is_one_of(words: &[&str], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn says_total(label: &str) -> bool {
    label.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2 && is_one_of(&TOTALS, word))
}

fn is_summary(label: &str, after_summary: bool) -> bool {
    let label = label.trim_end_matches([':', '.']);
    is_one_of(&TOTALS, label)
        || is_one_of(&STATISTICS, label)
        || (after_summary && is_one_of(&DEVIATIONS, label))
}
