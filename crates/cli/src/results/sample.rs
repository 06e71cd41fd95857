//! The rows that a report shows, gathered in one pass: a spread of them, and the most outlying.

use anyhow::Result;
use hotelling::{Baseline, Matrix, Model, Real};
use hotelling_io::{Batch, Schema};
use hotelling_plot::{Limits, Report, Row};

use super::doubles;

/// The chance that an ordinary row stays under a control limit.
pub const CONFIDENCE: f64 = 0.99;

/// The outlying rows that a sample keeps besides its spread.
const OUTLYING: usize = 40;

/// The model that judges rows by T² and Q, and what is ordinary for it.
pub struct Watch<'a, M> {
    pub model: &'a M,
    pub components: usize,
    pub baseline: Baseline,
}

pub(super) struct Sample<'a, M> {
    watch: Watch<'a, M>,
    id: Option<usize>,
    group: Option<usize>,
    /// The share of the rows that joins the spread.
    rate: f64,
    seen: usize,
    spread: Vec<Row>,
    /// Each with the larger of its T² and Q, as multiples of their limits.
    outlying: Vec<(f64, Row)>,
    /// No row under this can be among the most outlying any more.
    threshold: f64,
    limits: Limits,
}

impl<'a, M> Sample<'a, M> {
    pub fn new(watch: Watch<'a, M>, schema: &Schema, rows: u64) -> Result<Self> {
        let limits = Limits {
            components: watch.components,
            confidence: CONFIDENCE,
            t2: watch.baseline.t2_limit(CONFIDENCE)?,
            q: watch.baseline.q_limit(CONFIDENCE)?,
            rows_beyond: 0,
        };
        let (id, group, rate) = (schema.id, schema.group, Report::MOST_ROWS as f64 / rows as f64);
        Ok(Self {
            watch,
            id,
            group,
            rate,
            seen: 0,
            spread: Vec::new(),
            outlying: Vec::new(),
            threshold: 1.0,
            limits,
        })
    }

    pub fn add<T: Real>(&mut self, rows: &Batch<T>, scores: &Matrix<T>) -> Result<()>
    where
        M: Model<T>,
    {
        let t2 = doubles(&self.watch.baseline.t2(&self.watch.model.transform(&rows.view())?)?);
        let q = doubles(&self.watch.model.squared_residuals(&rows.view())?);
        for index in 0..rows.rows() {
            let label =
                |column: Option<usize>| column.map(|column| rows.label(index, column).to_owned());
            let row = || Row {
                number: rows.place(index) as usize,
                label: label(self.id).filter(|label| !label.is_empty()),
                group: label(self.group),
                scores: doubles(&scores.row(index)[..scores.columns().min(2)]),
                t2: Some(t2[index]),
                q: self.limits.q.and(Some(q[index])),
            };
            let multiple =
                |value: f64, limit: Option<f64>| limit.map_or(0.0, |limit| value / limit);
            let excess = multiple(t2[index], self.limits.t2).max(multiple(q[index], self.limits.q));
            // Steps of the golden ratio spread evenly, and keep no rhythm with a periodic table.
            if (self.seen as f64 * 0.618_033_988_749_895).fract() < self.rate {
                self.spread.push(row());
            }
            if excess > self.threshold {
                self.outlying.push((excess, row()));
            }
            self.limits.rows_beyond += usize::from(excess > 1.0);
            self.seen += 1;
            if self.outlying.len() == 2 * OUTLYING {
                self.outlying.sort_by(|a, b| b.0.total_cmp(&a.0));
                self.outlying.truncate(OUTLYING);
                self.threshold = self.outlying[OUTLYING - 1].0;
            }
        }
        Ok(())
    }

    /// The rows' part of a report.
    pub fn finish(self) -> Report {
        let outlying = self.outlying.into_iter().map(|(_, row)| row).collect();
        Report { rows: self.spread, outlying, limits: Some(self.limits), ..Report::default() }
    }
}
