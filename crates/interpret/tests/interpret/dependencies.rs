//! Columns that others nearly determine.

use hotelling_interpret::{Dependencies, Dependency};
use hotelling_matrix::{Matrix, Random, Real};
use hotelling_pca::Moments;
use hotelling_testkit::{assert_close, seeded, weather};
use proptest::prelude::*;

fn dependencies<T: Real>(x: &Matrix<T>) -> Vec<Dependency> {
    let mut moments = Moments::new(x.columns());
    moments.push(x).unwrap();
    moments.dependencies().unwrap()
}

/// The columns of each dependency, after renaming them.
fn sets(found: &[Dependency], rename: impl Fn(usize) -> usize) -> Vec<Vec<usize>> {
    let set = |dependency: &Dependency| {
        let columns = dependency.terms().iter().map(|term| term.0).chain([dependency.column()]);
        let mut set: Vec<usize> = columns.map(&rename).collect();
        set.sort_unstable();
        set
    };
    found.iter().map(set).collect()
}

/// Normal columns, with each row then edited.
fn edited(rows: usize, columns: usize, seed: u64, edit: impl Fn(&mut [f64])) -> Matrix<f64> {
    let mut x = Random::new(seed).normal_matrix(rows, columns);
    x.iter_rows_mut().for_each(edit);
    x
}

#[test]
fn the_mean_temperature_follows_from_the_lowest_and_highest_as_numpy_finds() {
    let [found] = &dependencies(&weather())[..] else { panic!("not exactly one") };
    let &[(0, lowest), (1, highest)] = found.terms() else { panic!("{found:?}") };
    let fit = [lowest, highest, found.intercept(), found.unexplained(), found.residual_deviation()];
    let expected = [0.4521488668, 0.5376518759, -0.4175333225, 0.005338002536, 0.669563459];
    assert_close(&fit, &expected, 1e-9);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_temperatures_are_found_in_any_order_and_units(seed: u64) {
        let (x, mut random, mut order) = (weather(), Random::new(seed), [0, 1, 2, 3, 4, 5, 6, 7]);
        random.shuffle(&mut order);
        let units = order.map(|_| (30.0 * random.normal::<f64>()).exp());
        let found = dependencies(&Matrix::from_fn(365, 8, |i, j| x[(i, order[j])] * units[j]));
        prop_assert_eq!(sets(&found, |j| order[j]), [[0, 1, 2]]);
        prop_assert_eq!(order[found[0].column()], 2);
    }

    #[test]
    fn several_dependencies_are_told_apart(seed: u64) {
        let x = edited(200, 16, seed, |x| {
            x[3] = x[0] + x[1] + 0.03 * x[3];
            x[8] = 2.0 * x[0] - x[5];
            x[9] = x[12] + 1e-4 * x[9];
            x[10] = 4.0;
        });
        let expected = [&[0, 5, 8][..], &[9, 12], &[0, 1, 3]];
        prop_assert_eq!(sets(&dependencies(&x), |j| j), expected);
    }

    #[test]
    fn unrelated_columns_have_none_however_few_the_rows(seed: u64, rows in 2..40_usize) {
        prop_assert_eq!(dependencies(&edited(rows, rows - 1, seed, |_| ())), []);
        prop_assert_eq!(dependencies(&edited(rows, rows + 3, seed, |_| ())), []);
    }
}

#[test]
fn a_small_difference_is_found_behind_its_two_near_copies() {
    let x = edited(300, 6, 1, |x| (x[1], x[4]) = (x[0] + 0.01 * x[1], x[1]));
    assert_eq!(sets(&dependencies(&x), |j| j), [&[0, 1, 4][..], &[0, 1]]);
}

#[test]
fn a_total_of_many_parts_is_exact_in_either_precision() {
    for parts in [5, 80] {
        let x = edited(400, 90, 2, |x| x[0] = x[1..=parts].iter().sum());
        for found in [dependencies(&x), dependencies(&x.cast::<f32>())] {
            assert_eq!(sets(&found, |j| j), [Vec::from_iter(0..=parts)]);
            assert_eq!((found[0].column(), found[0].unexplained()), (0, 0.0));
            assert!(found[0].terms().iter().all(|term| (term.1 - 1.0).abs() < 1e-4));
        }
    }
}
