//! A sparse table gives the answers of the dense one.

use std::ops::ControlFlow;

use hotelling_matrix::{Matrix, Random, SparseMatrix, SparseView};
use hotelling_pca::support::PcaParts;
use hotelling_pca::{Error, Keep, Model, Pca, ProbabilisticPca, Solver, SparsePca};
use hotelling_testkit::*;
use proptest::prelude::*;

use crate::hard_tables::{assert_resolves, in_wild_units};
use crate::solvers::leading;

/// Counts that get rarer from column to column.
fn counts(m: usize, d: usize, seed: u64) -> Matrix<f64> {
    let mut random = Random::new(seed);
    Matrix::from_fn(m, d, |_, j| (random.uniform().ln() * -3.0 / ((j + 2) as f64).sqrt()).floor())
}

fn stored(x: &Matrix<f64>) -> SparseMatrix<f64> {
    let cells = (0..x.rows()).flat_map(|i| (0..x.columns()).map(move |j| (i, j, x[(i, j)])));
    SparseMatrix::from_entries(cells.filter(|cell| cell.2 != 0.0), x.rows(), x.columns()).unwrap()
}

/// Runs `check` on the table stored by rows, and by columns.
fn in_both_orders(x: &Matrix<f64>, check: impl Fn(SparseView<'_, f64>)) {
    check(stored(x).view());
    check(stored(&x.transposed().to_matrix()).view().transposed());
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn every_solver_gives_the_dense_answer(m in 30..90usize, center: bool, standardize: bool, seed: u64) {
        let mut x = counts(m, 64, seed);
        // An empty column, a constant one, a full one far from zero, and one with a single zero.
        for (i, row) in x.iter_rows_mut().enumerate() {
            (row[3], row[5], row[9]) = (0.0, 2.0, if i == 4 { 0.0 } else { row[9] + 5.0 });
            row[7] = if center { 1.7e12 } else { 3.0 } + row[0] + row[1];
        }
        let options = |solver| leading(3, solver).center(center).standardize(standardize);
        let dense = options(Solver::Svd).fit(&x).unwrap();
        for solver in [Solver::Covariance, Solver::Gram, Solver::Krylov] {
            in_both_orders(&x, |x| {
                let pca = options(solver).fit(&x).unwrap();
                assert_eq!((pca.solver(), pca.constant_features()), (solver, dense.constant_features()));
                assert_close(pca.explained_variance(), dense.explained_variance(), 1e-12);
                assert_close(&pca.explained_variance_ratio(), &dense.explained_variance_ratio(), 1e-12);
                assert_close(pca.mean(), dense.mean(), 1e-14);
                assert!(distance(pca.components(), dense.components()) < 1e-6);
                assert!(pca.unresolved().is_none_or(|sketch| !sketch.is_empty()));
            });
        }
    }
}

#[test]
fn a_short_side_takes_the_square_matrix_and_any_rule() {
    for (m, d, solver) in [(200, 12, Solver::Covariance), (12, 70, Solver::Gram)] {
        let x = counts(m, d, 1);
        let pca = Pca::options().keep(Keep::Variance(0.8)).fit(&stored(&x).view()).unwrap();
        assert_eq!(pca.solver(), solver);
        assert_close(pca.spectrum(), &exact_pca(&x, 1).0[..d.min(m - 1)], 1e-11);
    }
}

#[test]
fn wild_units_keep_their_variances() {
    for (m, d, graded, solver) in
        [(40, 9, 9, Solver::Covariance), (10, 14, 14, Solver::Gram), (70, 80, 4, Solver::Krylov)]
    {
        let (wild, mask) =
            (in_wild_units(m, d, graded, 2), Random::new(3).normal_matrix::<f64>(m, d));
        let x = Matrix::from_fn(m, d, |i, j| if mask[(i, j)] > -0.3 { wild[(i, j)] } else { 0.0 });
        let asked = if solver == Solver::Krylov { solver } else { Solver::Auto };
        let pca = leading(7, asked).fit(&stored(&x).view()).unwrap();
        assert_resolves(&pca, &x);
        assert_eq!(pca.solver(), solver);
    }
}

#[test]
fn lanczos_finds_more_equal_variances_than_its_block_is_wide_and_the_rank() {
    // Twelve equally common categories have eleven equal variances. The other columns repeat them.
    let x = Matrix::from_fn(48, 120, |i, j| f64::from(i % 12 == j % 12));
    let pca = leading(13, Solver::Krylov).fit(&stored(&x).view()).unwrap();
    assert_eq!((pca.solver(), pca.rank()), (Solver::Krylov, 11));
    assert_near(pca.explained_variance(), &[&[40.0 / 47.0; 11][..], &[0.0; 2]].concat(), 1e-14);
    assert!(orthogonality_loss(pca.components()) < 1e-13);
}

fn assert_scores_alike(model: &impl Model<f64>, x: &Matrix<f64>) {
    in_both_orders(x, |sparse| {
        let (scores, squares) = (model.transform(x).unwrap(), model.squared_residuals(x).unwrap());
        assert_near(model.transform_sparse(&sparse).unwrap().as_slice(), scores.as_slice(), 1e-9);
        assert_close(&model.squared_residuals_sparse(&sparse).unwrap(), &squares, 1e-9);
    });
}

#[test]
fn any_model_scores_a_sparse_table_as_the_dense_one() {
    let mut x = counts(30, 11, 4);
    x.iter_rows_mut().for_each(|row| row[2] += 1e9);
    assert_scores_alike(
        &Pca::options().components(9).standardize(true).whiten(true).fit(&x).unwrap(),
        &x,
    );
    assert_scores_alike(&SparsePca::options().nonzeros(&[3]).fit(&x).unwrap(), &x);
    assert_scores_alike(&ProbabilisticPca::options().fit(&x).unwrap(), &x);
    // Beside this column, a residual is 10⁻¹² of its row's square.
    x.iter_rows_mut().for_each(|row| row[0] *= 1e6);
    assert_scores_alike(
        &Pca::options().components(2).fit(&x.map(|cell| cell / 1e3)).unwrap(),
        &x.map(|cell| cell / 1e3),
    );
}

#[test]
fn repeated_entries_add_up_before_they_are_squared() {
    let x = SparseView::from_compressed_rows(&[0, 2, 2, 3], &[0, 0, 0], &[1.0f32, 2.0, 6.0], 3, 1)
        .unwrap();
    assert_eq!(Pca::options().fit(&x).unwrap().explained_variance(), [9.0]);
}

#[test]
fn a_sparse_fit_can_be_stopped_and_refuses_as_a_dense_one_does() {
    let x = stored(&counts(60, 100, 5));
    let pca =
        leading(10, Solver::Krylov).observe(|_| ControlFlow::Break(())).fit(&x.view()).unwrap();
    assert_eq!((pca.convergence().converged, pca.components().rows()), (false, 10));
    let narrow = stored(&Matrix::zeros(5, 3));
    assert_eq!(pca.transform_sparse(&narrow.view()), Err(Error::Width { expected: 100, found: 3 }));
    assert_eq!(Pca::options().fit(&narrow.view()), Err(Error::NoVariance));
    let huge = stored(&Matrix::from_rows(&[[1.0, 0.0], [0.0, 1e200]]));
    assert_eq!(Pca::options().fit(&huge.view()), Err(Error::Overflow { column: 1 }));
}
