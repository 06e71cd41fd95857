//! The rows that a report shows, gathered in one pass: a spread of them, and the most outlying.

use hotelling::{Matrix, Model, Real};
use hotelling_io::{Batch, Schema};

use super::Judge;
use crate::dates;
use crate::error::Result;
use crate::findings::{Findings, Limits, Row, Sample, doubles};
use crate::input::Rows;

/// The outlying rows that a sample keeps besides its spread.
const OUTLYING: usize = 40;

/// The rows that are kept whole, to be drawn as curves, and the cells of them all.
const CURVES: usize = 60;
const CURVE_CELLS: usize = 1 << 21;

/// Steps of the golden ratio spread evenly, and keep no rhythm with a periodic table.
const GOLDEN_STEP: f64 = 0.618_033_988_749_895;

pub struct Sampler<T> {
    /// Without one, no row is outlying.
    judge: Option<Judge<T>>,
    id: Option<usize>,
    group: Option<usize>,
    group_name: Option<String>,
    /// The first label that holds dates, once a row has shown one.
    date: Option<usize>,
    /// How many of a row's scores the pictures need.
    scores: usize,
    selection: Selection,
    curves: Vec<(usize, Vec<f64>)>,
    most_curves: usize,
    rows: u64,
}

impl<T: Real> Sampler<T> {
    pub fn new(
        judge: Option<Judge<T>>,
        schema: &Schema,
        rows: u64,
        findings: &Findings,
    ) -> Result<Self> {
        let confidence = findings.confidence;
        let mut limits = Limits { components: 0, confidence, t2: None, q: None, rows_beyond: 0 };
        if let Some(Judge { model, baseline }) = &judge {
            (limits.t2, limits.q) = (baseline.t2_limit(confidence)?, baseline.q_limit(confidence)?);
            limits.components = model.code_length();
        }
        let [across, up] = findings.axes();
        let scores = (across.max(up) + 1).max(Sample::LEADING_SCORES).min(findings.kept);
        let selection = Selection::new(limits, rows);
        let (id, group) = (schema.id, schema.group);
        let group_name = group.map(|label| schema.labels[label].clone());
        let most_curves = match schema.features.len() {
            ..Sample::FEWEST_IN_CURVE => 0,
            columns => CURVES.min(CURVE_CELLS / columns),
        };
        let (date, curves) = (None, Vec::new());
        Ok(Self {
            judge,
            id,
            group,
            group_name,
            date,
            scores,
            selection,
            curves,
            most_curves,
            rows,
        })
    }

    pub fn add(&mut self, rows: Rows<'_, T>, scores: &Matrix<T>) -> Result<()> {
        let (mut t2, mut q) = (Vec::new(), Vec::new());
        if let Some(Judge { model, baseline }) = &self.judge {
            t2 = doubles(&baseline.t2(&rows.scores(model)?)?);
            q = doubles(&rows.squared_residuals(model)?);
        }
        if let Rows::Dense(rows) = rows {
            self.keep_curves(rows);
        }
        let rows = rows.labels();
        self.date = self.date.or_else(|| dates::label_of(rows));
        for index in 0..rows.rows() {
            let label =
                |column: Option<usize>| column.map(|column| rows.label(index, column).to_owned());
            self.selection.offer(t2.get(index).copied(), q.get(index).copied(), &|| Row {
                number: rows.place(index) as usize,
                label: label(self.id).filter(|label| !label.is_empty()),
                group: label(self.group),
                date: label(self.date).filter(|date| dates::is_date(date)),
                scores: doubles(&scores.row(index)[..self.scores]),
                ..Row::default()
            });
        }
        Ok(())
    }

    /// They are chosen as the spread is, at a lower rate, and so are among it.
    fn keep_curves(&mut self, rows: &Batch<T>) {
        let rate = self.most_curves as f64 / self.rows as f64;
        let chosen = (0..rows.rows()).filter(|index| is_drawn(self.selection.seen + index, rate));
        let room = self.most_curves - self.curves.len();
        let curve = |index| (rows.place(index) as usize, doubles(rows.row(index)));
        self.curves.extend(chosen.take(room).map(curve));
    }

    pub fn finish(self) -> Sample {
        let sample = self.selection.finish();
        let limits = self.judge.and(sample.limits);
        Sample { group_name: self.group_name, curves: self.curves, limits, ..sample }
    }
}

/// Whether a sample of this `rate` has the row at an `index`.
fn is_drawn(index: usize, rate: f64) -> bool {
    (index as f64 * GOLDEN_STEP).fract() < rate
}

/// Decides which rows to keep as they go by.
struct Selection {
    limits: Limits,
    /// The share of the rows that joins the spread.
    rate: f64,
    seen: usize,
    spread: Vec<Row>,
    /// Each with its [`Limits::excess`].
    outlying: Vec<(f64, Row)>,
    /// No row under this can be among the most outlying any more.
    threshold: f64,
}

impl Selection {
    fn new(limits: Limits, rows: u64) -> Self {
        let rate = Sample::MOST_ROWS as f64 / rows as f64;
        Self { limits, rate, seen: 0, spread: Vec::new(), outlying: Vec::new(), threshold: 1.0 }
    }

    /// Few rows are kept, so `describe` is called only for those.
    fn offer(&mut self, t2: Option<f64>, q: Option<f64>, describe: &dyn Fn() -> Row) {
        let q = self.limits.q.and(q);
        let excess = self.limits.excess(t2, q).unwrap_or(0.0);
        let has_room = self.spread.len() < Sample::MOST_ROWS;
        if has_room && is_drawn(self.seen, self.rate) {
            self.spread.push(Row { t2, q, ..describe() });
        }
        if excess > self.threshold {
            self.outlying.push((excess, Row { t2, q, ..describe() }));
        }
        if self.outlying.len() == 2 * OUTLYING {
            self.outlying.sort_by(|a, b| b.0.total_cmp(&a.0));
            self.outlying.truncate(OUTLYING);
            self.threshold = self.outlying[OUTLYING - 1].0;
        }
        self.limits.rows_beyond += usize::from(excess > 1.0);
        self.seen += 1;
    }

    fn finish(self) -> Sample {
        let outlying = self.outlying.into_iter().map(|(_, row)| row).collect();
        Sample { spread: self.spread, outlying, limits: Some(self.limits), ..Sample::default() }
    }
}

#[test]
fn a_sample_is_bounded_keeps_the_outlier_and_follows_no_period_of_the_table() {
    let limits = Limits { components: 2, confidence: 0.99, t2: Some(3.0), q: None, rows_beyond: 0 };
    let mut selection = Selection::new(limits, 6000);
    for number in 0..6000 {
        let t2 = if number == 7 { 9.0 } else { 1.0 };
        selection.offer(Some(t2), None, &|| Row { number, ..Row::default() });
    }
    let Sample { spread, outlying, limits, .. } = selection.finish();
    assert!((1990..=Sample::MOST_ROWS).contains(&spread.len()));
    assert!((650..685).contains(&spread.iter().filter(|row| row.number % 3 == 2).count()));
    assert_eq!((outlying.len(), outlying[0].number, limits.unwrap().rows_beyond), (1, 7, 1));
}
