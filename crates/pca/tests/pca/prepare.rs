//! Steps for each row, and the columns that vary most.

use hotelling_matrix::{Matrix, Random, SparseMatrix};
use hotelling_pca::{Error, Preparation, RowStep, TopColumns};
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
    for (steps, lasting) in [("log1p,log", 0), ("total=10,log1p", 1), ("log,difference,log1p", 2)] {
        let whole = preparation(steps, 3).keep(&[0, 2]).unwrap();
        assert_eq!(whole.lasting_steps(), &whole.steps()[..lasting]);
        let first = Preparation::new(whole.lasting_steps(), 3).unwrap().keep(&[0, 2]).unwrap();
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
    assert_eq!(refusal("difference,log1p", [1.0, 2.0, 3.0]), cell(2, -1.0, RowStep::Log1p));
    assert!(matches!(refusal("unit", [1.0, f64::NAN, 1.0]), Error::UnfitCell { column: 1, .. }));
    for (steps, row) in [("unit", [0.0; 3]), ("snv", [0.1; 3]), ("total=1", [1.0, -2.0, 1.0])] {
        assert_eq!(refusal(steps, row), Error::UnfitRow { row: 1, step: steps.parse().unwrap() });
    }
    let far = Matrix::from_rows(&[[3e38_f32], [-3e38]]);
    assert_eq!(preparation("difference", 1).apply(&far), Err(Error::OutputOverflow { row: 1 }));
    assert!(
        ["total", "total=0", "total=inf", "sqrt"].iter().all(|s| s.parse::<RowStep>().is_err())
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

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_sparse_table_is_prepared_as_its_dense_copy_is(seed: u64, choice in 0..3usize) {
        let random = &mut Random::new(seed);
        let x = Matrix::from_fn(12, 9, |i, j| (random.normal::<f64>() - 0.5).max(0.0) + f64::from(i % 9 == j));
        let stored = (0..12 * 9).map(|n| (n / 9, n % 9, x.as_slice()[n])).filter(|entry| entry.2 != 0.0);
        let sparse = SparseMatrix::from_entries(stored, 12, 9).unwrap();
        let steps = preparation(["total=100,log1p", "unit,difference", "difference,unit"][choice], 9);
        let top = steps.clone().top(4, &x).unwrap();
        prop_assert_eq!(&steps.top_sparse(4, &sparse.view()).unwrap(), &top);
        let prepared = top.apply_sparse(&sparse.view()).unwrap().view().to_matrix();
        assert_near(prepared.as_slice(), top.apply(&x).unwrap().as_slice(), 1e-14);
    }
}
