//! What the summary and the charts need of all the rows so far, in bounded memory.

use std::cmp::Reverse;

use hotelling::monitor::Verdict;
use hotelling_io::Batch;

use crate::dates;

/// The most points of a control chart: about two for each pixel. It must be even.
const MOST_STRETCHES: usize = 2000;
const MOST_RUNS: usize = 10;

/// All the rows so far.
#[derive(Debug, Default)]
pub struct History {
    /// The rows with a verdict.
    pub rows: u64,
    /// The rows without one.
    pub unjudged: u64,
    /// The place of the first of those.
    pub first_unjudged: Option<u64>,
    /// The rows that raised an alarm.
    pub alarms: u64,
    /// For T² and for Q: the rows beyond the limit.
    pub beyond: [u64; 2],
    /// Each feature's part, summed over those rows.
    pub parts: [Vec<f64>; 2],
    /// Every row is in one of these. When they grow too many, neighbours merge.
    pub stretches: Vec<Stretch>,
    /// How many rows each holds.
    pub rows_in_stretch: u64,
    /// The longest first.
    pub longest_runs: Vec<Run>,
    /// Each run that was longer than all before it. Their lengths rise, so there are few.
    pub record_runs: Vec<Run>,
    current_run: Option<Run>,
    /// How many alarms each feature was blamed for.
    blamed: Vec<u64>,
    date_label: Option<usize>,
}

/// Neighbouring rows, which a chart shows by their largest T² and Q so that no alarm is lost.
#[derive(Debug, Clone)]
pub struct Stretch {
    /// The place of its first row.
    pub start: u64,
    /// The date of that row.
    pub date: Option<String>,
    /// T² and Q.
    pub largest: [f64; 2],
}

/// Alarms with no normal row between them.
#[derive(Debug, Clone)]
pub struct Run {
    /// The place of its first row.
    pub start: u64,
    /// The first label of that row.
    pub label: Option<String>,
    /// The feature that is blamed for that row.
    pub blame: usize,
    /// Its length.
    pub rows: u64,
    /// That of so long a run among as many normal rows as there were, once that number is known.
    pub chance: f64,
}

impl History {
    pub(crate) fn new(features: usize) -> Self {
        let parts = [vec![0.0; features], vec![0.0; features]];
        Self { parts, blamed: vec![0; features], rows_in_stretch: 1, ..Self::default() }
    }

    pub(crate) fn add(&mut self, rows: &Batch<f64>, verdicts: &[Option<Verdict>]) {
        if self.rows == 0 {
            self.date_label = dates::label_of(rows);
        }
        for (i, verdict) in verdicts.iter().enumerate() {
            let (start, label) =
                (rows.place(i), |label| rows.labels(i).nth(label).map(String::from));
            // A row without a verdict neither ends a run nor adds to it.
            let Some(verdict) = verdict else {
                self.unjudged += 1;
                self.first_unjudged.get_or_insert(start);
                continue;
            };
            let date_label = self.date_label;
            self.chart(verdict.statistics, &|| (start, date_label.and_then(label)));
            if !verdict.is_alarm() {
                self.end_run();
                continue;
            }
            self.alarms += 1;
            self.blamed[verdict.blame] += 1;
            let run = || Run { start, label: label(0), blame: verdict.blame, rows: 0, chance: 1.0 };
            self.current_run.get_or_insert_with(run).rows += 1;
        }
    }

    /// Counts a row that is beyond the limit of T² (0) or of Q (1), with each feature's part.
    pub(crate) fn add_parts(&mut self, which: usize, parts: &[f64]) {
        self.beyond[which] += 1;
        self.parts[which].iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
    }

    /// Counts one more row. `start` gives its place and date, if it begins a stretch.
    fn chart(&mut self, values: [f64; 2], start: &dyn Fn() -> (u64, Option<String>)) {
        let larger = |a: [f64; 2], b: [f64; 2]| [a[0].max(b[0]), a[1].max(b[1])];
        if self.rows == self.rows_in_stretch * MOST_STRETCHES as u64 {
            let merged = |pair: &[Stretch]| Stretch {
                largest: larger(pair[0].largest, pair[1].largest),
                ..pair[0].clone()
            };
            self.stretches = self.stretches.chunks_exact(2).map(merged).collect();
            self.rows_in_stretch *= 2;
        }
        match self.stretches.last_mut().filter(|_| !self.rows.is_multiple_of(self.rows_in_stretch))
        {
            Some(last) => last.largest = larger(last.largest, values),
            None => {
                let (start, date) = start();
                self.stretches.push(Stretch { start, date, largest: values });
            }
        }
        self.rows += 1;
    }

    /// After the last row, gives each run its `chance`, which depends on its length and the rows.
    pub(crate) fn finish(&mut self, chance: impl Fn(u64, u64) -> f64) {
        self.end_run();
        for run in self.record_runs.iter_mut().chain(&mut self.longest_runs) {
            run.chance = chance(run.rows, self.rows);
        }
    }

    fn end_run(&mut self) {
        let Some(run) = self.current_run.take() else { return };
        if self.record_runs.last().is_none_or(|record| run.rows > record.rows) {
            self.record_runs.push(run.clone());
        }
        self.longest_runs.push(run);
        self.longest_runs.sort_by_key(|run| Reverse(run.rows));
        self.longest_runs.truncate(MOST_RUNS);
    }

    /// The features that were blamed for an alarm, with their counts, from the most often on.
    pub fn most_blamed(&self) -> Vec<(usize, u64)> {
        let mut counts =
            Vec::from_iter(self.blamed.iter().copied().enumerate().filter(|&(_, count)| count > 0));
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }
}

#[test]
fn a_chart_of_many_rows_is_bounded_and_keeps_a_single_spike_in_its_place() {
    let mut history = History::new(1);
    for row in 0..50_000 {
        history.chart([if row == 31_337 { 9.0 } else { 1.0 }, 0.0], &|| (row, None));
    }
    assert_eq!((history.stretches.len(), history.rows_in_stretch), (1563, 32));
    let spikes = history.stretches.iter().filter(|stretch| stretch.largest[0] > 1.0);
    assert_eq!(Vec::from_iter(spikes.map(|stretch| stretch.start)), [31_328]);
}
