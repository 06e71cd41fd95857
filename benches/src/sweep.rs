//! The sweep: PCA over the whole space of tables, against scikit-learn and each of our own solvers.
//!
//! It has every shape, k and type that fits under the caps. The spectrum and the order in memory
//! change from cell to cell as in a Latin square, so each meets every level of the others about
//! equally often, at a sixth of the cost of all their combinations.

use std::any::type_name;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use hotelling::prelude::*;
use hotelling::{MatrixView, PcaOptions, Real, Solver, Step};
use pulp::bytemuck::Pod;
use serde_json::{Value, json};

use crate::known;
use crate::python::Inputs;
use crate::race::{Race, numbers};
use crate::turn::{FirstRun, Pace};

const ROWS: [usize; 6] = [100, 600, 4000, 30_000, 200_000, 1_000_000];
const COLUMNS: [usize; 6] = [4, 20, 100, 500, 2000, 8192];
/// k climbs from 2 to all in this many equal ratios.
const RUNGS: usize = 3;
const SPECTRA: [Spectrum; 3] = [
    Spectrum { name: "flat", variance: |j, n| 2.0 - j / n },
    Spectrum { name: "power-law", variance: |j, _| 1.0 / j },
    Spectrum { name: "steep", variance: |j, _| j.powi(-3) },
];

/// The caps on a table's cells, and on its cells times k, which keep a whole run to minutes.
const MOST_CELLS: f64 = 6e7;
const MOST_WORK: f64 = 2e10;

/// A named solver drops out once it has taken this many times as long as the automatic one,
const PATIENCE: f64 = 1.2;
/// or this long if that is longer, since a first run can be slow.
const LEAST_PATIENCE: Duration = Duration::from_millis(5);
/// The larger of the covariance and the Gram matrix enters only up to this many times the order.
const MOST_ORDER: usize = 2;

const PACE: Pace = Pace { turns: 3, turn_seconds: 0.01, allowance_seconds: 0.3 };

#[derive(Clone, Copy)]
struct Spectrum {
    name: &'static str,
    /// The jth of n variances, up to a factor.
    variance: fn(f64, f64) -> f64,
}

struct Cell {
    shape: (usize, usize),
    k: usize,
    rung: usize,
    is_single: bool,
    spectrum: Spectrum,
    is_column_major: bool,
}

/// Prints a line of JSON for each cell whose title has all the `words`.
pub fn run(words: &[String]) {
    for cell in cells() {
        let title = cell.title();
        if words.iter().all(|word| title.split(' ').any(|own| own == word)) {
            println!("{}", if cell.is_single { cell.race::<f32>() } else { cell.race::<f64>() });
        }
    }
}

fn rank((m, d): (usize, usize)) -> usize {
    d.min(m - 1)
}

fn cells() -> Vec<Cell> {
    let mut cells = Vec::new();
    for (i, m) in ROWS.into_iter().enumerate() {
        for (j, d) in COLUMNS.into_iter().enumerate() {
            let (shape, size) = ((m, d), m as f64 * d as f64);
            let ratio = (rank(shape) as f64 / 2.0).powf(1.0 / RUNGS as f64);
            let count = |rung: usize| (2.0 * ratio.powi(rung as i32)).round() as usize;
            let mut ladder = Vec::from_iter((0..=RUNGS).map(|rung| (rung, count(rung))));
            ladder.dedup_by_key(|&mut (_, k)| k);
            ladder.retain(|&(_, k)| size <= MOST_CELLS && size * k as f64 <= MOST_WORK);
            for (rung, k) in ladder {
                cells.extend([0, 1].map(|kind| Cell {
                    shape,
                    k,
                    rung,
                    is_single: kind == 0,
                    spectrum: SPECTRA[(i + j + rung + kind) % SPECTRA.len()],
                    is_column_major: (i + j / 2 + rung / 2 + rung + kind * (j + 1)) % 2 == 1,
                }));
            }
        }
    }
    cells
}

impl Cell {
    fn order(&self) -> &'static str {
        if self.is_column_major { "column-major" } else { "row-major" }
    }

    fn title(&self) -> String {
        let Self { shape: (m, d), k, spectrum, .. } = self;
        let number = if self.is_single { "f32" } else { "f64" };
        format!("m={m} d={d} k={k} {number} {} {}", spectrum.name, self.order())
    }

    /// They add up to the number of columns, so a cell's deviation is about as large as its mean.
    fn variances(&self) -> Vec<f64> {
        let n = rank(self.shape);
        let shares = Vec::from_iter((1..=n).map(|j| (self.spectrum.variance)(j as f64, n as f64)));
        let factor = self.shape.1 as f64 / shares.iter().sum::<f64>();
        shares.into_iter().map(|share| share * factor).collect()
    }

    fn named_solvers(&self) -> impl Iterator<Item = Solver> {
        let ((m, d), is_partial) = (self.shape, self.rung < RUNGS);
        let solvers = [
            (Solver::Covariance, d <= MOST_ORDER * m),
            (Solver::Gram, m <= MOST_ORDER * d),
            (Solver::Svd, true),
            (Solver::Krylov, is_partial),
            (Solver::Randomized, is_partial),
        ];
        solvers.into_iter().filter_map(|(solver, enters)| enters.then_some(solver))
    }

    fn race<T: Real + Pod>(&self) -> Value {
        let variances = self.variances();
        let mut stored = known::with_variances::<T>(self.shape, &variances);
        if self.is_column_major {
            stored = stored.transposed().to_matrix();
        }
        let x = if self.is_column_major { stored.transposed() } else { stored.view() };
        let inputs = Inputs::new().matrix("stored", &stored).value("k", self.k);
        let inputs = inputs.value("is_transposed", self.is_column_major);

        let options = Pca::options().components(self.k);
        let first = first_run(&options, x, Duration::MAX).expect("a fit");
        let patience = Duration::from_secs_f64(PATIENCE * first.seconds).max(LEAST_PATIENCE);
        let fit = |options: PcaOptions| move || options.fit(&x).unwrap();
        let mut race =
            Race::new(self.title(), 0.0).at(PACE).enter_after("Auto", first, fit(options.clone()));
        for solver in self.named_solvers() {
            let options = options.clone().solver(solver);
            if let Some(first) = first_run(&options, x, patience) {
                race = race.enter_after(&format!("{solver:?}"), first, fit(options));
            }
        }
        let record = race.against("scikit-learn", None).enter_python("models.swept", &inputs).run();
        self.summary::<T>(record, &variances)
    }

    /// The race's `record`, with an error in place of each answer.
    fn summary<T>(&self, mut record: Value, variances: &[f64]) -> Value {
        let runs = record["runs"].as_array_mut().expect("runs").iter_mut().map(|run| {
            let found: Vec<f64> = serde_json::from_value(run["answer"].take()).expect("numbers");
            json!({
                "name": run["name"], "is_peer": !run["row"].is_null(), "seconds": run["seconds"],
                "error": known::error(&found, variances),
            })
        });
        json!({
            "runs": Vec::from_iter(runs), "level": record["level"], "versions": record["versions"],
            "rows": self.shape.0, "columns": self.shape.1, "k": self.k, "rung": self.rung,
            "number": type_name::<T>(), "spectrum": self.spectrum.name, "order": self.order(),
        })
    }
}

/// `None` if the fit took longer than `patience`.
fn first_run<T: Real>(
    options: &PcaOptions,
    x: MatrixView<'_, T>,
    patience: Duration,
) -> Option<FirstRun> {
    let start = Instant::now();
    let watch = |_: &Step<'_, T>| match start.elapsed() > patience {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let fit =
        if patience == Duration::MAX { options.fit(&x) } else { options.fit_observed(&x, watch) };
    let time = start.elapsed();
    (time <= patience).then(|| FirstRun {
        seconds: time.as_secs_f64(),
        answer: numbers(fit.unwrap().explained_variance()),
        bytes: None,
    })
}
