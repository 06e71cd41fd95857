//! Simulations: a control limit flags the share of clean normal rows that it promises.

use hotelling_interpret::{Baseline, Interpret};
use hotelling_matrix::{Matrix, Random, SparseMatrix};
use hotelling_pca::{Model, Moments, Pca, PcaOptions, Solver};
use hotelling_testkit::{assert_close, table_with_spectrum};

/// Where the rows come from, and how they are fitted.
#[derive(Debug, Clone, Copy)]
enum Kind {
    /// Three strong directions over white noise.
    Spiked,
    /// White noise alone.
    Noise,
    /// Variances that fall like 1/j.
    Falling,
    /// `Spiked`, standardised.
    Scaled,
    /// `Spiked`, with weights from 1 to 4.
    Counts,
    /// `Spiked`, with exponentially distributed weights that are shares.
    Shares,
    /// `Spiked`, with the limits from `Baseline::of`.
    Observed,
    /// `Falling`, by the randomized solver.
    Partial,
}

fn draw(kind: Kind, directions: &Matrix<f64>, rows: usize, random: &mut Random) -> Matrix<f64> {
    let noise = random.normal_matrix::<f64>(rows, directions.columns());
    match kind {
        Kind::Noise => noise,
        Kind::Falling | Kind::Partial => {
            Matrix::from_fn(rows, noise.columns(), |i, j| noise[(i, j)] / (j as f64 + 1.0).sqrt())
        }
        _ => random.normal_matrix(rows, 3) * directions + noise,
    }
}

fn fit(kind: Kind, options: PcaOptions, x: &Matrix<f64>, random: &mut Random) -> Pca<f64> {
    let uniform = (0..x.rows()).map(|_| random.uniform());
    match kind {
        Kind::Scaled => options.standardize(true).fit(x),
        Kind::Partial => options.solver(Solver::Randomized).fit(x),
        Kind::Counts => {
            options.fit_weighted(x, &Vec::from_iter(uniform.map(|u| (4.0 * u).floor() + 1.0)))
        }
        Kind::Shares => options
            .ddof(0)
            .fit_weighted(x, &Vec::from_iter(uniform.map(|u| -0.01 * (1.0 - u).ln()))),
        _ => options.fit(x),
    }
    .unwrap()
}

/// The shares that are flagged: by Q among fitted and new rows, and then by T².
fn flagged((m, d, k, kind): (usize, usize, usize, Kind), rows: usize, confidence: f64) -> [f64; 4] {
    let (random, tables) = (&mut Random::new(1), rows.div_ceil(m));
    let mut shares = [0.0; 4];
    for _ in 0..tables {
        let directions = random.normal_matrix(3, d) * 1.5;
        let (x, new) = (draw(kind, &directions, m, random), draw(kind, &directions, m, random));
        let pca = fit(kind, Pca::options().components(k), &x, random);
        let baseline = match kind {
            Kind::Observed => Baseline::of(&pca, &x).unwrap(),
            _ => pca.baseline(),
        };
        let q = |x| pca.squared_residuals(x).unwrap();
        let t2 = |x| baseline.t2(&pca.transform(x).unwrap()).unwrap();
        let judged = [
            (q(&x), baseline.q_limit(confidence)),
            (q(&new), baseline.q_limit_for_new_rows(confidence)),
            (t2(&x), baseline.t2_limit(confidence)),
            (t2(&new), baseline.t2_limit_for_new_rows(confidence)),
        ];
        for (share, (values, limit)) in shares.iter_mut().zip(judged) {
            let limit = limit.unwrap().unwrap();
            *share += values.iter().filter(|&&v| v > limit).count() as f64 / (tables * m) as f64;
        }
    }
    shares
}

#[test]
fn each_90_percent_limit_flags_a_tenth_of_the_rows_of_wide_and_square_tables() {
    let cases = [
        (30, 150, 3, Kind::Spiked),
        (30, 150, 8, Kind::Spiked),
        (40, 40, 5, Kind::Falling),
        (30, 100, 3, Kind::Scaled),
        (40, 100, 3, Kind::Shares),
    ];
    for case in cases {
        let shares = flagged(case, 480, 0.9);
        // Three standard errors of a share of 480 are 0.04. New rows also share their model's luck.
        assert!(shares.iter().all(|share| (0.04..0.16).contains(share)), "{case:?}: {shares:?}");
    }
}

#[test]
fn each_99_percent_limit_flags_about_one_row_in_a_hundred() {
    for case in [(100, 30, 3, Kind::Spiked), (200, 20, 5, Kind::Noise), (500, 10, 3, Kind::Scaled)]
    {
        let shares = flagged(case, 4000, 0.99);
        // Three standard errors of a share of 4,000 are 0.005.
        assert!(shares.iter().all(|share| (0.004..0.018).contains(share)), "{case:?}: {shares:?}");
    }
}

#[test]
fn the_t2_limit_for_new_rows_moves_smoothly_as_a_component_sinks_into_the_noise() {
    let limit = |step: i32| {
        let third = 1.05_f64.powi(step);
        let eigenvalues = Vec::from_iter([400.0, 200.0, third].into_iter().chain([1.0; 17]));
        let pca = Pca::options().components(3).fit(&table_with_spectrum(25, 20, &eigenvalues, 1));
        pca.unwrap().baseline().t2_limit_for_new_rows(0.99).unwrap().unwrap()
    };
    let limits = Vec::from_iter((1..80).map(limit));
    assert!(limits[78] > 1.15 * limits[0], "{limits:?}");
    // It moves by less than the eigenvalue does.
    assert!(limits.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() < 0.05), "{limits:?}");
}

#[test]
#[ignore = "remakes the table of docs/diagnostics.md, which takes minutes"]
fn the_table_of_rows_that_the_formulas_flag() {
    let mut cases = vec![(10, 300, 3, Kind::Spiked), (12, 5, 3, Kind::Spiked)];
    for (m, d) in [(40, 500), (100, 100), (60, 30), (2000, 20)] {
        cases.extend([(m, d, 3, Kind::Spiked), (m, d, 10, Kind::Spiked), (m, d, 5, Kind::Noise)]);
        let others = [
            Kind::Falling,
            Kind::Partial,
            Kind::Scaled,
            Kind::Counts,
            Kind::Shares,
            Kind::Observed,
        ];
        cases.extend(others.map(|kind| (m, d, 3, kind)));
    }
    let shares = Vec::from_iter(cases.iter().map(|&case| flagged(case, 8000, 0.99)));
    for ((m, d, k, kind), shares) in cases.iter().zip(&shares) {
        println!("{m} x {d}, k = {k}, {kind:?}: {:.1?}", shares.map(|share| 100.0 * share));
    }
    assert!(shares.iter().flatten().all(|share| (0.002..0.03).contains(share)));
}

#[test]
fn every_solver_gives_the_same_limits() {
    let eigenvalues =
        Vec::from_iter((1..=100).map(|j| if j < 4 { 9.0 } else { 1.0 / f64::from(j) }));
    let x = table_with_spectrum(150, 120, &eigenvalues, 1);
    let limits = |solver: Solver, count: usize| {
        let pca = Pca::options().components(3).solver(solver).fit(&x).unwrap();
        assert_eq!(pca.solver(), solver);
        let baseline = pca.truncated(count).unwrap().baseline();
        let limits = [baseline.q_limit(0.99), baseline.q_limit_for_new_rows(0.99)];
        limits.map(|limit| limit.unwrap().unwrap())
    };
    for count in [2, 3] {
        let expected = limits(Solver::Covariance, count);
        assert_close(&limits(Solver::Gram, count), &expected, 1e-6);
        assert_close(&limits(Solver::Krylov, count), &expected, 0.02);
        assert_close(&limits(Solver::Randomized, count), &expected, 0.02);
    }
}

#[test]
fn a_sparse_table_in_single_precision_has_the_limit_of_its_dense_copy() {
    let random = &mut Random::new(4);
    let x = Matrix::from_fn(150, 120, |_, j| {
        if random.uniform() < 0.2 { 30.0 * random.normal::<f64>() / (j as f64 + 1.0) } else { 0.0 }
    });
    let cells = (0..150).flat_map(|i| (0..120).map(move |j| (i, j)));
    let entries = cells.map(|(i, j)| (i, j, x[(i, j)] as f32)).filter(|entry| entry.2 != 0.0);
    let sparse = SparseMatrix::from_entries(entries, 150, 120).unwrap();
    let options = Pca::options().components(3);
    let dense = options.fit(&x).unwrap().baseline().q_limit(0.99).unwrap().unwrap();
    let pca = options.solver(Solver::Krylov).fit_sparse(&sparse.view()).unwrap();
    assert_eq!(pca.solver(), Solver::Krylov);
    assert_close(&[pca.baseline().q_limit(0.99).unwrap().unwrap()], &[dense], 0.02);
}

#[test]
fn a_planted_outlier_among_few_wide_rows_is_flagged() {
    let random = &mut Random::new(2);
    let mut x = draw(Kind::Spiked, &random.normal_matrix(3, 500), 40, random);
    x.row_mut(7).iter_mut().for_each(|cell| *cell += 0.7 * random.normal::<f64>());
    let pca = Pca::options().components(3).fit(&x).unwrap();
    let (q, limit) = (pca.squared_residuals(&x).unwrap(), pca.baseline().q_limit(0.99).unwrap());
    assert_eq!(Vec::from_iter((0..40).filter(|&i| q[i] > limit.unwrap())), [7]);
}

#[test]
fn a_model_that_forgets_flags_a_tenth_of_the_next_rows() {
    let random = &mut Random::new(3);
    let (directions, mut moments) = (random.normal_matrix(3, 12) * 1.5, Moments::new(12));
    let mut counts = [0; 2];
    for _ in 0..30 {
        for row in draw(Kind::Spiked, &directions, 40, random).iter_rows() {
            moments.forget(0.9).and_then(|()| moments.push_row(row)).unwrap();
        }
        let pca: Pca<f64> = Pca::options().components(3).fit_moments(&moments).unwrap();
        let (baseline, new) = (pca.baseline(), draw(Kind::Spiked, &directions, 50, random));
        let judged = [
            (pca.squared_residuals(&new), baseline.q_limit_for_new_rows(0.9)),
            (baseline.t2(&pca.transform(&new).unwrap()), baseline.t2_limit_for_new_rows(0.9)),
        ];
        for (count, (values, limit)) in counts.iter_mut().zip(judged) {
            let limit = limit.unwrap().unwrap();
            *count += values.unwrap().iter().filter(|&&value| value > limit).count();
        }
    }
    assert!(counts.iter().all(|count| (90..210).contains(count)), "{counts:?} of 1500");
}

#[test]
fn the_smallest_and_the_tied_tables_have_finite_limits() {
    let mut tables =
        vec![table_with_spectrum(9, 6, &[1.0; 6], 1), table_with_spectrum(5, 9, &[2.0; 4], 1)];
    tables
        .extend([(3, 2), (3, 9), (4, 3)].map(|(m, d)| Random::new(1).normal_matrix(m, d) * 1e150));
    for x in tables {
        let baseline = Pca::options().components(1).fit(&x).unwrap().baseline();
        let (fitted, new) = (baseline.q_limit(0.9), baseline.q_limit_for_new_rows(0.9));
        let (fitted, new) = (fitted.unwrap().unwrap(), new.unwrap().unwrap());
        assert!(0.0 < fitted && fitted < new && new < f64::MAX, "{fitted} {new}");
        assert!(baseline.t2_limit_for_new_rows(0.9).unwrap().unwrap().is_finite());
    }
}
