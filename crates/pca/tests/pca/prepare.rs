//! Steps for each row, and the columns that vary most.

use hotelling_matrix::{Matrix, Random, SparseMatrix};
use hotelling_pca::{Error, Preparation, Ranking, RowStep, TopColumns};
use hotelling_testkit::*;
use proptest::prelude::*;

fn preparation(steps: &str, columns: usize) -> Preparation {
    let steps: Vec<RowStep> = steps.split(',').map(|step| step.parse().unwrap()).collect();
    Preparation::new(&steps, columns).unwrap()
}

#[test]
fn each_step_gives_what_was_worked_out_by_hand_in_any_unit() {
    let (ln2, root) = (2.0_f64.ln(), 3.0_f64.sqrt());
    for (steps, expected) in [
        ("total=10", [2.0, 4.0, 4.0]),
        ("unit", [1.0 / 3.0, 2.0 / 3.0, 2.0 / 3.0]),
        ("snv", [-2.0 / root, 1.0 / root, 1.0 / root]),
        ("total=5,sqrt", [1.0, 2.0_f64.sqrt(), 2.0_f64.sqrt()]),
        ("total=1,clr", [-2.0 * ln2 / 3.0, ln2 / 3.0, ln2 / 3.0]),
        ("total=5,log", [0.0, ln2, ln2]),
        ("total=5,log1p", [ln2, 3.0_f64.ln(), 3.0_f64.ln()]),
    ] {
        for unit in [1e-300, 1.0, 8e307] {
            let row = Matrix::from_rows(&[[unit, 2.0 * unit, 2.0 * unit]]);
            assert_near(preparation(steps, 3).apply(&row).unwrap().as_slice(), &expected, 1e-14);
        }
    }
}

#[test]
fn undoing_leaves_what_the_lasting_steps_make() {
    let x = Matrix::from_rows(&[[2.0, 3.0, 1e-20], [5.0, 7.0, 2e-20]]);
    for (steps, lasting) in
        [("log1p,log", 0), ("total=10,log1p", 1), ("total=1,sqrt", 1), ("log,difference,log1p", 2)]
    {
        let whole = preparation(steps, 3).keep(&[0, 2]).unwrap();
        assert_eq!(whole.lasting_steps(), &whole.steps()[..lasting]);
        let first = Preparation::new(&whole.lasting_steps(), 3).unwrap().keep(&[0, 2]).unwrap();
        let undone = whole.undo(&whole.apply(&x).unwrap()).unwrap();
        for (found, expected) in undone.as_slice().iter().zip(first.apply(&x).unwrap().as_slice()) {
            assert_near(&[found / expected], &[1.0], 1e-13);
        }
    }
    let huge = preparation("log", 1).undo(&Matrix::from_rows(&[[1.0_f32], [99.0]]));
    assert_eq!(huge, Err(Error::OutputOverflow { row: 1 }));
}

#[test]
fn differences_reach_across_batches() {
    let (twice, squares) = (preparation("difference,difference", 1), [0.0, 1.0, 4.0, 9.0, 16.0]);
    let mut preparer = twice.in_batches();
    let batches = squares.map(|square| preparer.push(&Matrix::from_rows(&[[square]])).unwrap());
    assert_eq!(batches.map(Matrix::into_vec), [vec![], vec![], vec![2.0], vec![2.0], vec![2.0]]);
}

#[test]
fn what_a_step_cannot_take_is_named() {
    let refusal = |steps, row| {
        let x = Matrix::from_rows(&[[1.0, 2.0, 4.0], row]);
        preparation(steps, 3).apply(&x).unwrap_err()
    };
    let cell = |column, value, step| Error::UnfitCell { row: 1, column, value, step };
    assert_eq!(refusal("log", [1.0, 0.0, 1.0]), cell(1, 0.0, RowStep::Log));
    assert_eq!(refusal("clr", [1.0, 1.0, 0.0]), cell(2, 0.0, RowStep::Clr));
    assert_eq!(refusal("sqrt", [0.0, -1.0, 1.0]), cell(1, -1.0, RowStep::Sqrt));
    assert_eq!(
        refusal("savgol=3:1:1", [1.7e308, -1.7e308, 1.7e308]),
        Error::OutputOverflow { row: 1 }
    );
    assert_eq!(refusal("difference,log1p", [1.0, 2.0, 3.0]), cell(2, -1.0, RowStep::Log1p));
    assert!(matches!(refusal("unit", [1.0, f64::NAN, 1.0]), Error::UnfitCell { column: 1, .. }));
    for (steps, row) in [("unit", [0.0; 3]), ("snv", [0.1; 3]), ("total=1", [1.0, -2.0, 1.0])] {
        assert_eq!(refusal(steps, row), Error::UnfitRow { row: 1, step: steps.parse().unwrap() });
    }
    let far = Matrix::from_rows(&[[3e38_f32], [-3e38]]);
    assert_eq!(preparation("difference", 1).apply(&far), Err(Error::OutputOverflow { row: 1 }));
    assert!(
        [
            "total",
            "total=0",
            "total=inf",
            "cbrt",
            "savgol=5:2",
            "savgol=4:2:0",
            "savgol=3:3:0",
            "savgol=5:1:2"
        ]
        .iter()
        .all(|s| s.parse::<RowStep>().is_err())
    );
}

#[test]
fn columns_are_ranked_by_weighted_variance_without_their_gaps_in_any_unit() {
    for unit in [1e-200, 1e200] {
        let x = Matrix::from_rows(&[[0.0, 9.0, f64::NAN], [0.0, 9.0, 0.0], [5.0, 9.0, 4.9]]);
        let (x, mut plain, mut weighted) =
            (x.map(|cell| cell * unit), TopColumns::new(3), TopColumns::new(3));
        plain.push(&x).unwrap();
        weighted.push_weighted(&x, &[0.0, 1.0, 1.0]).unwrap();
        assert_eq!(
            [plain.largest(1), weighted.largest(1), plain.largest(2)],
            [&[2][..], &[0], &[0, 2]]
        );
    }
}

#[test]
fn log_ratios_come_back_as_shares_and_a_negative_root_as_zero() {
    let x = Matrix::from_rows(&[[1.0, 3.0, 4.0]]);
    for (steps, total) in [("clr", 1.0), ("total=8,clr", 8.0)] {
        let steps = preparation(steps, 3);
        let undone = steps.undo(&steps.apply(&x).unwrap()).unwrap();
        assert_close(undone.as_slice(), x.map(|part| part * total / 8.0).as_slice(), 1e-14);
        assert_eq!(steps.lasting_steps(), [RowStep::Total(total)]);
    }
    assert_eq!(preparation("clr", 3).keep(&[0, 1]).unwrap().lasting_steps(), [RowStep::Clr]);
    let squares = preparation("sqrt", 2).undo(&Matrix::from_rows(&[[-0.5, 3.0]])).unwrap();
    assert_eq!(squares.as_slice(), [0.0, 9.0]);
}

#[test]
fn the_filter_gives_what_scipy_does_up_to_the_ends() {
    let x = Matrix::from_rows(&[[3.0, 1.0, 4.0, 1.0, 5.0, 9.0, 2.0, 6.0, 5.0]]);
    for (steps, expected) in [
        (
            "savgol=5:2:0",
            [
                2.85714285714,
                1.97142857143,
                1.94285714286,
                2.71428571429,
                5.34285714286,
                6.17142857143,
                5.25714285714,
                5.02857142857,
                4.94285714286,
            ],
        ),
        (
            "savgol=7:3:2",
            [
                4.85714285714,
                3.19047619048,
                1.52380952381,
                -0.142857142857,
                -0.357142857143,
                -0.285714285714,
                -0.452380952381,
                -0.619047619048,
                -0.785714285714,
            ],
        ),
        (
            "savgol=9:4:1",
            [
                -3.64283864284,
                -0.15293965294,
                1.41193991194,
                1.60424760425,
                0.976430976431,
                0.0809375809376,
                -0.529785029785,
                -0.303289303289,
                1.31287231287,
            ],
        ),
    ] {
        assert_near(preparation(steps, 9).apply(&x).unwrap().as_slice(), &expected, 1e-10);
    }
    assert!(Preparation::new(&["savgol=11:2:0".parse().unwrap()], 9).is_err());
}

#[test]
fn scatter_correction_takes_the_weighted_mean_after_the_earlier_steps() {
    let squares = Matrix::from_rows(&[[0.0, 16.0, 0.0, 16.0], [0.0, 0.0, 16.0, 64.0]]);
    let unfitted = preparation("sqrt,msc", 4);
    assert!(unfitted.apply(&squares).is_err());
    let msc = unfitted.fit_weighted(&squares, &[3.0, 1.0]).unwrap();
    assert_near(&msc.mean_spectra()[0], &[0.0, 3.0, 1.0, 5.0], 1e-14);
    // The roots are 1 + 2 times that mean, and then 5 less it.
    let corrected = msc.apply(&Matrix::from_rows(&[[1.0, 49.0, 9.0, 121.0]])).unwrap();
    assert_near(corrected.as_slice(), &[0.0, 3.0, 1.0, 5.0], 1e-14);
    let inverted = msc.apply(&Matrix::from_rows(&[[25.0, 4.0, 16.0, 0.0]]));
    assert_eq!(inverted, Err(Error::UnfitRow { row: 0, step: RowStep::Msc }));
    assert!(preparation("msc", 2).fit(&Matrix::from_rows(&[[1.0, 2.0], [2.0, 1.0]])).is_err());
}

#[test]
fn dispersion_compares_a_column_with_those_of_like_mean() {
    // Three columns have the mean 2, three have 100, and the last is constant.
    let x = Matrix::from_rows(&[
        [1.9, 1.0, 1.8, 60.0, 70.0, 10.0, 2.0],
        [2.1, 3.0, 2.2, 140.0, 130.0, 190.0, 2.0],
    ]);
    let steps = preparation("log1p", 7).ranked_by(Ranking::Dispersion);
    assert_eq!(steps.clone().top(2, &x).unwrap().kept(), [1, 5]);
    assert_eq!(steps.top(6, &x).unwrap().kept(), [0, 1, 2, 3, 4, 5]);
    assert_eq!(preparation("sqrt", 7).top(2, &x).unwrap().kept(), [3, 5]);
    let centred = preparation("snv", 7).ranked_by(Ranking::Dispersion).top(2, &x);
    assert_eq!(centred, Err(Error::NoDispersion { column: 0 }));
}

#[test]
fn an_absent_column_counts_as_zero_unless_it_is_needed() {
    let steps = preparation("total=10,log1p", 4).keep(&[0, 2]).unwrap();
    let narrow = steps.without(&[1]).unwrap().apply(&Matrix::from_rows(&[[1.0, 3.0, 4.0]]));
    assert_eq!(narrow, steps.apply(&Matrix::from_rows(&[[1.0, 0.0, 3.0, 4.0]])));
    assert!(steps.without(&[2]).is_err() && steps.without(&[4]).is_err());
    assert!(preparation("snv", 4).keep(&[0]).unwrap().without(&[1]).is_err());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_filter_differentiates_a_polynomial_of_its_degree_exactly(degree in 1..=12i32, spare in 0..30i32) {
        let (window, place) = ((degree + 1 + spare) | 1, |j: usize| j as f64 / 30.0 - 1.0);
        let x = Matrix::from_fn(1, 61, |_, j| place(j).powi(degree));
        let slopes = Matrix::from_fn(1, 61, |_, j| f64::from(degree) * place(j).powi(degree - 1) / 30.0);
        let found = preparation(&format!("savgol={window}:{degree}:1"), 61).apply(&x).unwrap();
        assert_near(found.as_slice(), slopes.as_slice(), 1e-9);
    }

    #[test]
    fn a_sparse_table_is_prepared_as_its_dense_copy_is(seed: u64, choice in 0..4usize) {
        let random = &mut Random::new(seed);
        let x = Matrix::from_fn(12, 9, |i, j| (random.normal::<f64>() - 0.5).max(0.0) + f64::from(i % 9 == j));
        let stored = (0..12 * 9).map(|n| (n / 9, n % 9, x.as_slice()[n])).filter(|entry| entry.2 != 0.0);
        let sparse = SparseMatrix::from_entries(stored, 12, 9).unwrap();
        let steps = preparation(["total=100,log1p", "unit,difference", "difference,unit", "total=50,sqrt"][choice], 9);
        let steps = steps.ranked_by(if choice == 3 { Ranking::Dispersion } else { Ranking::Variance });
        let top = steps.clone().top(4, &x).unwrap();
        prop_assert_eq!(&steps.top_sparse(4, &sparse.view()).unwrap(), &top);
        let prepared = top.apply_sparse(&sparse.view()).unwrap().view().to_matrix();
        assert_near(prepared.as_slice(), top.apply(&x).unwrap().as_slice(), 1e-14);
    }
}
