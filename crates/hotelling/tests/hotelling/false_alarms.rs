//! Simulations: a monitor flags the share of normal rows that it promises, or has no limits.

use hotelling::monitor::{Basis, BlockMoments, Calibration, Monitor};
use hotelling::prelude::*;
use hotelling::{AnyModel, Error, SparseMatrix};
use hotelling_matrix::Random;

#[derive(Debug, Clone, Copy)]
pub enum Noise {
    Gaussian,
    /// Student's t with four degrees of freedom.
    HeavyTailed,
    /// Log-normal.
    Skewed,
    /// Gaussian, and each row keeps this share of the one before.
    Slow(f64),
}

impl Noise {
    fn draw(self, rows: usize, columns: usize, random: &mut Random) -> Matrix<f64> {
        let mut x = random.normal_matrix::<f64>(rows, columns);
        // −ln of a uniform number is half a χ² with two degrees of freedom.
        let mut half = || -(1.0 - random.uniform()).ln();
        match self {
            Self::Gaussian => x,
            Self::HeavyTailed => x.map(|cell| cell / (0.5 * (half() + half())).sqrt()),
            Self::Skewed => x.map(f64::exp),
            Self::Slow(kept) => {
                let cells = x.as_mut_slice();
                for i in columns..cells.len() {
                    cells[i] = kept * cells[i - columns] + (1.0 - kept * kept).sqrt() * cells[i];
                }
                x
            }
        }
    }
}

/// Sensors that follow three causes. The causes and the sensors' errors are all of one `noise`.
pub struct Plant {
    noise: Noise,
    mixing: Matrix<f64>,
    random: Random,
}

impl Plant {
    pub fn new(noise: Noise, sensors: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self { noise, mixing: random.normal_matrix(3, sensors), random }
    }

    pub fn rows(&mut self, rows: usize) -> Matrix<f64> {
        let Self { noise, mixing, random } = self;
        noise.draw(rows, 3, random) * &*mixing + noise.draw(rows, mixing.columns(), random) * 0.3
    }
}

/// How the fit gets its rows.
#[derive(Debug, Clone, Copy)]
enum Way {
    Whole,
    /// With weights from 0 to 3.
    Weighted,
    Streamed,
}

fn fit(x: &Matrix<f64>, k: usize, way: Way) -> (Pca<f64>, Calibration) {
    let options = Pca::options().components(k).standardize(true);
    let weights = Vec::from_iter((0..x.rows()).map(|i| (i % 4) as f64));
    let mut blocks = BlockMoments::new(x.columns());
    let pca = match way {
        Way::Whole => options.fit(x),
        Way::Weighted => options.fit_weighted(x, &weights),
        Way::Streamed => {
            for start in (0..x.rows()).step_by(333) {
                let batch = x.view().block(start..x.rows().min(start + 333), 0..x.columns());
                blocks.push(&batch, None).unwrap();
            }
            options.fit_moments(&blocks.moments().unwrap())
        }
    };
    let pca = pca.unwrap();
    let calibration = match way {
        Way::Whole => Calibration::of_fit(&pca, x, None),
        Way::Weighted => Calibration::of_fit(&pca, x, Some(&weights)),
        Way::Streamed => blocks.calibration(&pca),
    };
    (pca, calibration.unwrap())
}

/// What a number of plants gave, each on 1,000 new rows.
#[derive(Debug, Default)]
struct Outcome {
    /// The share of rows that raise an alarm, under the formulas and under the calibration.
    by_formula: f64,
    calibrated: f64,
    /// The plants without limits, and those with a run of alarms whose chance is under 1%.
    stopped: u32,
    sustained: u32,
    basis: Option<Basis>,
}

fn simulate(noise: Noise, (m, d, k): (usize, usize, usize), way: Way, plants: u32) -> Outcome {
    const NEW: usize = 1000;
    let (mut outcome, mut alarms) = (Outcome::default(), [0; 2]);
    for seed in 0..plants {
        let mut plant = Plant::new(noise, d, seed.into());
        let ((pca, calibration), new) = (fit(&plant.rows(m), k, way), plant.rows(NEW));
        let baseline = pca.baseline();
        let t2 = baseline.t2(&pca.transform(&new).unwrap()).unwrap();
        let [t2_limit, q_limit] =
            [baseline.t2_limit_for_new_rows(0.99), baseline.q_limit_for_new_rows(0.99)]
                .map(|limit| limit.unwrap().unwrap_or(f64::INFINITY));
        let both = t2.into_iter().zip(pca.squared_residuals(&new).unwrap());
        alarms[0] += both.filter(|&(t2, q)| t2 > t2_limit || q > q_limit).count();

        outcome.basis = Some(calibration.basis());
        let model = AnyModel::from(pca);
        let monitor = match Monitor::new(&model, Some(&calibration), 0.99) {
            Err(Error::NoLimits) => {
                outcome.stopped += 1;
                continue;
            }
            monitor => monitor.unwrap(),
        };
        let verdicts = monitor.judge(&new).unwrap();
        let runs = verdicts.split(|verdict| !verdict.unwrap().is_alarm()).map(<[_]>::len);
        alarms[1] += runs.clone().sum::<usize>();
        outcome.sustained +=
            u32::from(monitor.chance_of_run(runs.max().unwrap() as u64, NEW as u64) < 0.01);
    }
    let share = |alarms: usize, plants: u32| alarms as f64 / (f64::from(plants) * NEW as f64);
    let (by_formula, calibrated) =
        (share(alarms[0], plants), share(alarms[1], plants - outcome.stopped));
    Outcome { by_formula, calibrated, ..outcome }
}

/// Two limits at 99% promise 2%. One plant's share has a standard deviation near 0.8%.
#[track_caller]
fn assert_as_promised(outcome: &Outcome, basis: Basis) {
    assert!((0.01..0.033).contains(&outcome.calibrated), "{outcome:?}");
    assert_eq!((outcome.stopped, outcome.basis), (0, Some(basis)));
}

#[test]
fn heavy_tails_skew_and_slow_change_raise_the_promised_share_of_false_alarms() {
    for noise in [Noise::HeavyTailed, Noise::Skewed, Noise::Slow(0.9)] {
        let outcome = simulate(noise, (500, 8, 3), Way::Whole, 8);
        assert_as_promised(&outcome, Basis::HeldOut);
        assert!(
            outcome.by_formula > 1.5 * outcome.calibrated && outcome.sustained <= 1,
            "{outcome:?}"
        );
    }
}

#[test]
fn weighted_and_streamed_fits_raise_the_promised_share_too() {
    assert_as_promised(&simulate(Noise::Skewed, (600, 8, 3), Way::Weighted, 8), Basis::HeldOut);
    assert_as_promised(&simulate(Noise::Slow(0.9), (900, 8, 3), Way::Streamed, 8), Basis::HeldOut);
}

#[test]
fn a_large_table_of_independent_rows_needs_no_more_fits() {
    for (shape, way) in [((1700, 40, 3), Way::Whole), ((17_000, 6, 3), Way::Streamed)] {
        assert_as_promised(&simulate(Noise::HeavyTailed, shape, way, 2), Basis::Fitted);
    }
}

#[test]
fn rows_that_drift_give_no_limits() {
    for (kept, rows, way) in
        [(0.99, 500, Way::Whole), (0.99, 500, Way::Streamed), (0.9, 40, Way::Whole)]
    {
        let outcome = simulate(Noise::Slow(kept), (rows, 8, 3), way, 4);
        assert_eq!((outcome.stopped, outcome.basis), (4, Some(Basis::Drifting)));
        assert!(outcome.by_formula > 0.2);
    }
}

#[test]
fn a_cycle_that_has_come_round_often_is_no_drift() {
    let mut x = Plant::new(Noise::Gaussian, 6, 1).rows(600);
    (0..600).for_each(|i| x[(i, 0)] += 30.0 * (i as f64 * std::f64::consts::TAU / 120.0).sin());
    let pca = Pca::options().components(4).fit(&x).unwrap();
    assert_eq!(Calibration::of_fit(&pca, &x, None).unwrap().basis(), Basis::HeldOut);
}

#[test]
fn a_sparse_table_has_the_limits_of_its_dense_copy() {
    let random = &mut Random::new(5);
    for (m, d, basis) in [(200, 10, Basis::HeldOut), (2000, 40, Basis::Fitted)] {
        let cells = (0..m).flat_map(|i| (1..d).map(move |j| (i, j)));
        let entries = cells.map(|(i, j)| (i, j, random.uniform())).filter(|entry| entry.2 > 0.9);
        let sparse = SparseMatrix::from_entries(Vec::from_iter(entries), m, d).unwrap();
        let pca = Pca::options().components(3).fit_sparse(&sparse.view()).unwrap();
        let of_sparse = Calibration::of_sparse_fit(&pca, &sparse.view()).unwrap();
        let of_dense = Calibration::of_fit(&pca, &sparse.view().to_matrix(), None).unwrap();
        assert_eq!(of_sparse.basis(), basis);
        let [found, expected] =
            [of_sparse, of_dense].map(|it| it.limits(0.99).unwrap().map(Option::unwrap));
        hotelling_testkit::assert_close(&found, &expected, 1e-9);
    }
}

#[test]
fn a_sorted_table_that_is_too_large_to_fit_again_gives_no_limits() {
    let of_groups = |group: fn(usize) -> usize| {
        let random = &mut Random::new(1);
        let entries =
            (0..1000).flat_map(|i| [(i, group(i), 9.0), (i, 2 + i * 7, random.uniform())]);
        let x = SparseMatrix::from_entries(Vec::from_iter(entries), 1000, 7002).unwrap();
        let pca = Pca::options().components(1).fit_sparse(&x.view()).unwrap();
        Calibration::of_sparse_fit(&pca, &x.view()).unwrap().basis()
    };
    assert_eq!([of_groups(|i| i / 500), of_groups(|i| i % 2)], [Basis::Dependent, Basis::Fitted]);
}

#[test]
#[ignore = "remakes the table of docs/monitoring.md, which takes minutes"]
fn the_table_of_false_alarms() {
    let noises =
        [Noise::Gaussian, Noise::HeavyTailed, Noise::Skewed, Noise::Slow(0.9), Noise::Slow(0.99)];
    let cases = [
        ((40, 100, 3), Way::Whole, 60),
        ((500, 12, 3), Way::Whole, 100),
        ((500, 30, 10), Way::Whole, 40),
        ((300, 300, 10), Way::Whole, 12),
        ((20_000, 20, 5), Way::Streamed, 12),
    ];
    for (noise, (shape, way, plants)) in
        noises.iter().flat_map(|&noise| cases.map(|case| (noise, case)))
    {
        let outcome = simulate(noise, shape, way, plants);
        println!("{noise:?}, {shape:?}, {plants} plants: {outcome:.3?}");
    }
}
