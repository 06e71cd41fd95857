//! What a monitor says of single rows: their blame, their gaps and their constant columns.

use hotelling::monitor::{BlockMoments, Calibration, Calibrator, Monitor, Verdict};
use hotelling::prelude::*;
use hotelling::saved::SavedModel;
use hotelling::{AnyModel, Error, RotationMethod, empirical_limit};
use hotelling_testkit::{assert_close, assert_near};

use crate::false_alarms::{Noise, Plant};

fn calibrated(model: &AnyModel<f64>, normal: &Matrix<f64>) -> Calibration {
    let mut calibrator = Calibrator::new(model);
    calibrator.push(normal).unwrap();
    calibrator.finish().unwrap()
}

fn verdicts(monitor: &Monitor<'_, f64>, x: &Matrix<f64>) -> Vec<Verdict> {
    monitor.judge(x).unwrap().into_iter().map(Option::unwrap).collect()
}

fn linear_models(x: &Matrix<f64>) -> Vec<AnyModel<f64>> {
    let pca = Pca::options().components(3).standardize(true);
    vec![
        pca.clone().whiten(true).fit(x).unwrap().into(),
        pca.fit(x).unwrap().rotated(RotationMethod::Promax).unwrap().into(),
        ProbabilisticPca::options().components(3).fit(x).unwrap().into(),
        SparsePca::options().components(3).nonzeros(&[4]).max_iterations(20).fit(x).unwrap().into(),
    ]
}

#[test]
fn a_contribution_is_how_far_the_statistic_falls_along_its_feature() {
    let x = Plant::new(Noise::Gaussian, 7, 1).rows(200);
    let row = Matrix::from_rows(&[[30.0, -20.0, 10.0, 0.0, 5.0, 40.0, -9.0]]);
    for model in linear_models(&x) {
        let calibration = calibrated(&model, &x);
        let monitor = Monitor::new(&model, Some(&calibration), 0.99).unwrap();
        let mut parts = Vec::new();
        let verdict =
            monitor.explain(&row, |_, each| parts.push(each.to_vec())).unwrap()[0].unwrap();
        assert_close(&[verdict.statistics[1]], &model.squared_residuals(&row).unwrap(), 1e-12);
        // A parabola through three points falls by (b − a)²/(8·(a − 2·middle + b)) from the middle.
        let fall = |which: usize, j: usize| {
            let steps = Matrix::from_fn(3, 7, |i, column| {
                row[(0, column)] + f64::from(column == j) * 9.0 * (i as f64 - 1.0)
            });
            let values = verdicts(&monitor, &steps);
            let [a, middle, b] = [0, 1, 2].map(|i| values[i].statistics[which]);
            if a == b { 0.0 } else { (b - a) * (b - a) / (8.0 * (a - 2.0 * middle + b)) }
        };
        assert_eq!(parts.len(), 2);
        for (which, parts) in parts.iter().enumerate() {
            let expected = Vec::from_iter((0..7).map(|j| fall(which, j)));
            assert_near(parts, &expected, 1e-8 * verdict.statistics[which]);
        }
    }
}

#[test]
fn a_faulty_sensor_is_blamed_beside_two_that_nearly_copy_each_other() {
    let mut plant = Plant::new(Noise::Gaussian, 6, 2);
    let mut rows = |count: usize| {
        let mut x = plant.rows(count);
        // The difference of the last two follows the first sensor a little.
        (0..count).for_each(|i| x[(i, 5)] = x[(i, 4)] + 1e-3 * (x[(i, 5)] + 0.1 * x[(i, 0)]));
        x
    };
    let (x, mut faulty) = (rows(400), rows(50));
    (0..50).for_each(|i| faulty[(i, 0)] += 20.0);
    let pca = Pca::options().standardize(true).fit(&x).unwrap();
    let plain = pca.t2_contributions(&faulty).unwrap();
    assert!(plain.iter_rows().any(|parts| parts[4].max(parts[5]) > parts[0]));

    let (calibration, model) = (Calibration::of_fit(&pca, &x, None).unwrap(), AnyModel::from(pca));
    let monitor = Monitor::new(&model, Some(&calibration), 0.99).unwrap();
    assert!(
        verdicts(&monitor, &faulty).iter().all(|verdict| verdict.is_alarm() && verdict.blame == 0)
    );
}

#[test]
fn with_every_component_a_row_with_gaps_has_the_t2_of_a_model_without_those_columns() {
    let mut plant = Plant::new(Noise::Gaussian, 5, 3);
    let (x, mut new) = (plant.rows(100), plant.rows(4));
    let first_three = |x: &Matrix<f64>| x.view().block(0..x.rows(), 0..3).to_matrix();
    let small = Pca::options().fit(&first_three(&x)).unwrap();
    let expected = small.baseline().t2(&small.transform(&first_three(&new)).unwrap()).unwrap();

    new.iter_rows_mut().for_each(|row| row[3..].fill(f64::NAN));
    let model = Pca::options().standardize(true).fit(&x).unwrap().into();
    let calibration = calibrated(&model, &x);
    let monitor = Monitor::new(&model, Some(&calibration), 0.99).unwrap();
    let t2 = Vec::from_iter(verdicts(&monitor, &new).iter().map(|verdict| verdict.statistics[0]));
    assert_close(&t2, &expected, 1e-9);
}

#[test]
fn a_gap_raises_no_alarm_and_hides_no_fault_elsewhere() {
    let mut plant = Plant::new(Noise::Gaussian, 9, 4);
    let (x, mut new) = (plant.rows(300), plant.rows(200));
    (0..200).for_each(|i| new[(i, [0, 0, 2][i % 3])] = f64::NAN);
    (150..200).for_each(|i| new[(i, 5)] += 15.0);
    for model in linear_models(&x) {
        let calibration = calibrated(&model, &x);
        let monitor = Monitor::new(&model, Some(&calibration), 0.99).unwrap();
        let all = verdicts(&monitor, &new);
        assert!(all[..150].iter().filter(|verdict| verdict.is_alarm()).count() < 8);
        assert!(all[150..].iter().all(|verdict| verdict.is_alarm() && verdict.blame == 5));

        let mut odd = Matrix::from_rows(&[[f64::NAN; 9], [0.0; 9]]);
        assert_eq!(monitor.judge(&odd).unwrap()[0], None);
        odd[(1, 3)] = f64::INFINITY;
        assert_eq!(monitor.judge(&odd), Err(Error::NotFinite { row: 1, column: 3 }));
    }
}

#[test]
fn a_constant_column_alarms_when_it_moves_unless_normal_rows_often_move_one() {
    let rows = Plant::new(Noise::Gaussian, 5, 5).rows(200);
    for (rare_columns, is_watched) in [(0, true), (10, false)] {
        // Each of the rare columns is moved by a single row.
        let x = Matrix::from_fn(200, 6 + rare_columns, |i, j| match j {
            ..5 => rows[(i, j)],
            5 => 0.1,
            _ => f64::from(i == 12 * j),
        });
        let pca = Pca::options().components(3).fit(&x).unwrap();
        let mut new = Matrix::from_fn(3, x.columns(), |_, j| pca.mean()[j]);
        [new[(0, 5)], new[(1, 5)], new[(2, 5)]] = [0.1001, 0.1_f32.into(), f64::NAN];
        let (calibration, model) =
            (Calibration::of_fit(&pca, &x, None).unwrap(), AnyModel::from(pca));
        let all = verdicts(&Monitor::new(&model, Some(&calibration), 0.99).unwrap(), &new);
        assert_eq!(Vec::from_iter(all.iter().map(Verdict::is_alarm)), [is_watched, false, false]);
        assert_eq!(all[0].blame, 5);
    }
}

#[test]
fn an_unscaled_model_overlooks_the_sensors_in_small_units() {
    let rows = Plant::new(Noise::Gaussian, 8, 6).rows(200);
    let x = Matrix::from_fn(200, 8, |i, j| rows[(i, j)] * if j < 5 { 1.0 } else { 1e-3 });
    let overlooked = |k: usize, standardize: bool| {
        let model = Pca::options().components(k).standardize(standardize).fit(&x).unwrap().into();
        Monitor::new(&model, Some(&calibrated(&model, &x)), 0.99).unwrap().overlooked_features()
    };
    assert_eq!(overlooked(3, false), [5, 6, 7]);
    assert!(overlooked(3, true).is_empty() && overlooked(8, false).is_empty());
}

#[test]
fn normal_rows_give_their_order_statistics_and_survive_saving() {
    let x = Plant::new(Noise::Skewed, 7, 7).rows(450);
    for model in linear_models(&x) {
        let (calibration, q) = (calibrated(&model, &x), model.squared_residuals(&x).unwrap());
        let limit = |confidence| calibration.limits(confidence).map(|[_, q]| q.unwrap());
        for confidence in [0.5, 0.9, 0.95, 0.975, 0.99, 0.995, 0.999] {
            assert_eq!(limit(confidence), empirical_limit(&q, confidence));
        }
        assert!([0.95, 0.96, 0.97, 0.975].map(|at| limit(at).unwrap()).is_sorted_by(|a, b| a < b));

        let saved = SavedModel::unnamed(model).with_calibration(&calibration).unwrap();
        assert_eq!(saved.calibration(), Some(&calibration));
        assert_eq!(SavedModel::from_json(saved.to_json()).as_ref(), Ok(&saved));
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()), Ok(saved));
    }
}

#[test]
fn without_a_calibration_only_a_fit_to_few_rows_has_limits() {
    let x = Plant::new(Noise::Gaussian, 5, 8).rows(20);
    let limits = |rows: usize| {
        let pca = Pca::options().components(2).fit(&x.view().block(0..rows, 0..5)).unwrap();
        let formula = pca.baseline().q_limit_for_new_rows(0.99).unwrap();
        Monitor::new(&pca, None, 0.99).map(|monitor| monitor.limits()[1] == formula)
    };
    assert_eq!([limits(19), limits(20)], [Ok(true), Err(Error::NoLimits)]);
}

#[test]
fn moments_in_blocks_are_those_of_the_table_and_place_a_bad_cell() {
    let mut x = Plant::new(Noise::Gaussian, 3, 9).rows(101);
    let weights = Vec::from_iter((0..101).map(|i| f64::from(i % 3)));
    let (mut blocks, mut whole) = (BlockMoments::new(3), Moments::new(3));
    for rows in [0..1, 1..8, 8..8, 8..101] {
        blocks.push(&x.view().block(rows.clone(), 0..3), Some(&weights[rows])).unwrap();
    }
    whole.push_weighted(&x, &weights).unwrap();
    let [found, expected] = [blocks.moments().unwrap(), whole].map(|it| it.covariance(1).unwrap());
    assert_close(found.as_slice(), expected.as_slice(), 1e-12);

    x[(77, 2)] = f64::NAN;
    assert_eq!(blocks.push(&x, None), Err(Error::NotFinite { row: 77, column: 2 }));
}

#[test]
fn hard_tables_give_limits_that_save_and_flag_few_of_their_own_rows() {
    let base = Plant::new(Noise::Gaussian, 6, 10).rows(60);
    let tables = [
        base.map(|cell| cell * 1e140),
        base.map(|cell| cell * 1e-140),
        base.map(|cell| cell + 1e9),
        base.map(|cell| f64::from(cell > 1.0)),
        Matrix::from_fn(60, 6, |i, j| base[(i, j % 3)]),
        Matrix::from_fn(60, 6, |i, j| base[(i % 7, j)]),
        Matrix::from_fn(60, 6, |i, j| if j == 0 { f64::from(i == 30) } else { base[(i, j)] }),
    ];
    for (table, x) in tables.iter().enumerate() {
        for (k, standardize, center) in [(2, true, true), (3, false, true), (6, true, false)] {
            let options = Pca::options().components(k).standardize(standardize).center(center);
            let pca = options.fit(x).unwrap();
            let calibration = Calibration::of_fit(&pca, x, None).unwrap();
            let saved = SavedModel::unnamed(pca).with_calibration(&calibration).unwrap();
            let monitor = Monitor::new(saved.model(), saved.calibration(), 0.9).unwrap();
            let alarms = verdicts(&monitor, x).iter().filter(|verdict| verdict.is_alarm()).count();
            assert!(alarms <= 20, "{alarms} alarms in table {table} with {k} components");
        }
    }
}

#[test]
fn blocks_that_cannot_be_merged_are_not_dropped() {
    let mut blocks = BlockMoments::new(1);
    let mut push = |value: f64| blocks.push(&Matrix::from_rows(&[[value]]), None);
    (0..10).for_each(|row| push(if row == 1 { -1.7e308 } else { 1.7e308 }).unwrap());
    // The eleventh row makes neighbours merge, and the first two means differ by more than f64 holds.
    assert!(push(1.7e308).is_err());
    assert!(blocks.moments().is_err());
}
