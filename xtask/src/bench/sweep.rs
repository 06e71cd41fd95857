//! The cells of the sweep, what they add up to, and their heat map.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use hotelling::Matrix;
use hotelling_plot::{HeatMap, Picture, Shading};
use serde::{Deserialize, Serialize};

use super::words::{figure, markdown, marked, time};

/// How many times as fast as scikit-learn every cell aims to be, and their geometric mean.
const LEAST_RATIO: f64 = 1.2;
const MEAN_RATIO: f64 = 3.0;
/// How many times as long as our best solver the automatic one may take.
const MOST_DETOUR: f64 = 1.3;

/// An answer is as accurate as ours if its error is at most this many times ours, or this many ε.
const TIMES_OUR_ERROR: f64 = 10.0;
const ROUNDING: f64 = 100.0;

/// From this many cells on, a table takes scikit-learn longer than checking its arguments does.
const LARGE: usize = 1_000_000;

/// The four values of k for each shape.
const RUNGS: [&str; 4] = ["k = 2", "few", "many", "all"];

/// One table, and its race.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Cell {
    rows: usize,
    columns: usize,
    k: usize,
    /// The place of k among the `RUNGS`.
    rung: usize,
    number: String,
    spectrum: String,
    order: String,
    pub level: String,
    /// That of the automatic solver, and then the others'.
    runs: Vec<Run>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Run {
    name: String,
    is_peer: bool,
    seconds: f64,
    /// The largest relative error of a kept variance.
    error: f64,
}

impl Run {
    fn shown(&self) -> String {
        format!("{} ({:.0e})", time(self.seconds), self.error)
    }
}

fn fastest<'a>(runs: impl Iterator<Item = &'a Run>) -> Option<&'a Run> {
    runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

impl Cell {
    fn title(&self) -> String {
        let Self { rows, columns, k, number, spectrum, order, .. } = self;
        format!("m={rows} d={columns} k={k} {number} {spectrum} {order}")
    }

    fn ours(&self) -> &Run {
        &self.runs[0]
    }

    fn peer(&self) -> Option<&Run> {
        fastest(self.runs.iter().filter(|run| run.is_peer))
    }

    fn is_as_accurate(&self, run: &Run) -> bool {
        let epsilon = if self.number == "f32" { f32::EPSILON.into() } else { f64::EPSILON };
        run.error <= f64::max(TIMES_OUR_ERROR * self.ours().error, ROUNDING * epsilon)
    }

    /// The fastest of our solvers that is as accurate as the automatic one, which may be that one.
    fn best(&self) -> &Run {
        let rivals = self.runs.iter().filter(|run| !run.is_peer && self.is_as_accurate(run));
        fastest(rivals).unwrap_or(self.ours())
    }

    /// How many times as fast as scikit-learn the automatic solver was.
    fn ratio(&self) -> Option<f64> {
        self.peer().map(|peer| peer.seconds / self.ours().seconds)
    }

    /// How many times as long as the best solver the automatic one took.
    fn detour(&self) -> f64 {
        self.ours().seconds / self.best().seconds
    }

    /// Fails unless the automatic solver kept the three or nine digits that it promises.
    pub fn check_accuracy(&self) -> Result<()> {
        let (error, allowed) = (self.ours().error, if self.number == "f32" { 1e-3 } else { 1e-9 });
        ensure!(error <= allowed, "in {}, a variance is off by {error:.1e}", self.title());
        Ok(())
    }

    /// What a cell prints when it ends.
    pub fn progress(&self) -> String {
        let runs = self.runs.iter().map(|run| format!("{} {}", run.name, run.shown()));
        format!("{}: {}", self.title(), Vec::from_iter(runs).join("; "))
    }
}

/// The geometric mean of the ratios against scikit-learn, and the least of them.
pub fn mean_and_least<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Option<[f64; 2]> {
    let ratios = Vec::from_iter(cells.into_iter().filter_map(Cell::ratio));
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    Some([mean, ratios.into_iter().reduce(f64::min)?])
}

/// The figures that have targets, for all cells and for the kinds that differ most.
pub fn summary(cells: &[Cell]) -> String {
    let row = |title: &str, belongs: &dyn Fn(&Cell) -> bool| {
        let cells = Vec::from_iter(cells.iter().filter(|cell| belongs(cell)));
        let worst = cells.iter().map(|cell| cell.detour()).reduce(f64::max)?;
        let misses = |count: usize| marked(&count.to_string(), count > 0);
        let against_peer = mean_and_least(cells.iter().copied()).map(|[mean, least]| {
            let ratios = cells.iter().filter_map(|cell| cell.ratio());
            let slow = ratios.filter(|&ratio| ratio < LEAST_RATIO).count();
            [marked(&figure(mean), mean < MEAN_RATIO), figure(least), misses(slow)]
        });
        let detours = cells.iter().filter(|cell| cell.detour() > MOST_DETOUR).count();
        let counted = [title.into(), cells.len().to_string()].into_iter();
        let own = [figure(worst), misses(detours)];
        Some(counted.chain(against_peer.unwrap_or_default()).chain(own).collect())
    };
    let is_peer_exact = |cell: &Cell| cell.peer().map(|peer| cell.is_as_accurate(peer));
    let rows = [
        row("all", &|_| true),
        row("of a million numbers or more", &|cell| cell.rows * cell.columns >= LARGE),
        row("where scikit-learn is as accurate", &|cell| is_peer_exact(cell) == Some(true)),
        row("where it is not", &|cell| is_peer_exact(cell) == Some(false)),
    ];
    let headings = [
        "tables".into(),
        "count".into(),
        format!("geometric mean against scikit-learn (target {MEAN_RATIO})"),
        "least".into(),
        format!("under {LEAST_RATIO}"),
        "`Auto`'s time over our best solver's, at most".into(),
        format!("over {MOST_DETOUR}"),
    ];
    markdown(headings.into(), rows.into_iter().flatten())
}

/// Every cell, with the times and the errors.
pub fn table(cells: &[Cell]) -> String {
    let row = |cell: &Cell| {
        let ratio = cell.ratio().map(|ratio| marked(&figure(ratio), ratio < LEAST_RATIO));
        let (best, detour) = (cell.best(), cell.detour());
        vec![
            cell.title(),
            cell.ours().shown(),
            cell.peer().map(Run::shown).unwrap_or_default(),
            ratio.unwrap_or_default(),
            format!("{} {}", best.name, best.shown()),
            marked(&figure(detour), detour > MOST_DETOUR),
        ]
    };
    let headings =
        ["table", "`Auto`", "scikit-learn", "times as fast", "our best solver", "`Auto` over it"];
    markdown(headings.map(String::from).into(), cells.iter().map(row))
}

/// The ratios, shaded by their logarithms, with rows and k down the side and columns and type across.
pub fn heat_map(cells: &[Cell], heading: &str) -> Picture {
    let down = |cell: &Cell| (cell.rows, cell.rung);
    let across = |cell: &Cell| (cell.columns, cell.number.clone());
    let rows = Vec::from_iter(BTreeSet::from_iter(cells.iter().map(down)));
    let columns = Vec::from_iter(BTreeSet::from_iter(cells.iter().map(across)));
    let (mut ratios, mut slow) =
        (Matrix::from_fn(rows.len(), columns.len(), |_, _| f64::NAN), vec![]);
    for (cell, ratio) in cells.iter().filter_map(|cell| Some((cell, cell.ratio()?))) {
        let i = rows.partition_point(|row| *row < down(cell));
        let j = columns.partition_point(|column| *column < across(cell));
        ratios[(i, j)] = ratio.log10();
        slow.extend((ratio < LEAST_RATIO).then_some((i, j)));
    }
    let row_names = rows.iter().map(|&(m, rung)| match rung {
        0 => format!("{m}, {}", RUNGS[0]),
        _ => RUNGS[rung].into(),
    });
    HeatMap::new(ratios)
        .title("PCA: how many times as fast as scikit-learn")
        .note(format!(
            "Rows and k run down, and columns and type across. A box marks a ratio under {LEAST_RATIO}. {heading}."
        ))
        .names(row_names, columns.iter().map(|(d, number)| format!("{d} {number}")))
        .shading(Shading::FullAt(1.5))
        .cell_text(|log| format!("{:.*}", usize::from(log < 1.0), 10f64.powf(log)))
        .outline(slow)
        .size(960.0, 19.0)
        .draw()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `Auto` takes 1 s. A faster solver is as accurate, and the fastest is not.
    fn cell(peer_seconds: f64, peer_error: f64, our_error: f64) -> Cell {
        let runs = [
            ("Auto", 1.0, our_error),
            ("Krylov", 0.5, 5e-12),
            ("Randomized", 0.1, 1e-3),
            ("scikit-learn", peer_seconds, peer_error),
        ];
        let runs = runs.map(|(name, seconds, error)| Run {
            name: name.into(),
            is_peer: name == "scikit-learn",
            seconds,
            error,
        });
        Cell { number: "f64".into(), runs: runs.into(), ..Cell::default() }
    }

    #[test]
    fn the_summary_counts_the_misses_and_only_accurate_solvers_as_rivals() {
        let text = summary(&[cell(0.5, 1e-2, 1e-12), cell(8.0, 1e-15, 1e-15)]);
        assert_eq!(
            Vec::from_iter(text.lines().skip(2)),
            [
                "| all | 2 | **2.00** | 0.50 | **1** | 2.00 | **1** |",
                "| where scikit-learn is as accurate | 1 | 8.00 | 8.00 | 0 | 1.00 | 0 |",
                "| where it is not | 1 | **0.50** | 0.50 | **1** | 2.00 | **1** |",
            ]
        );
    }

    #[test]
    fn a_lost_digit_fails_the_sweep() {
        let passes = |error| cell(1.0, 0.0, error).check_accuracy().is_ok();
        assert!(passes(1e-10) && !passes(1e-8) && !passes(f64::NAN));
    }
}
