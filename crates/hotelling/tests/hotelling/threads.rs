//! The number of threads changes no bit of any result.

use hotelling::eigen::{EigenSolver, LanczosOptions, Svd, SymmetricEigen};
use hotelling::prelude::*;
use hotelling::{Operator, SparseMatrix};
use hotelling_matrix::Random;
use hotelling_matrix::parallel::Work;

/// The result of `job`, whose largest product of these `dimensions` is worth sharing.
#[track_caller]
fn same_bits<R: PartialEq + Send>(dimensions: [usize; 3], job: impl Fn() -> R + Sync) -> R {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    assert!(pool(3).install(|| Work::of(dimensions).threads()) > 1, "one thread would do it all");
    let alone = pool(1).install(&job);
    assert!(alone == pool(3).install(&job));
    alone
}

fn decaying(m: usize, d: usize) -> Matrix<f64> {
    let mut random = Random::new(1);
    Matrix::from_fn(m, d, |_, j| (random.uniform() - 0.5) / (j + 1) as f64)
}

#[test]
fn every_solver_has_the_same_bits_on_any_number_of_threads() {
    for (m, d, solver, width) in [
        (9000, 30, Solver::Covariance, 15),
        (4000, 30, Solver::Svd, 30),
        (60, 2500, Solver::Gram, 30),
        (700, 400, Solver::Krylov, 12),
        (700, 300, Solver::Randomized, 15),
    ] {
        let (x, options) = (decaying(m, d), Pca::options().components(5).solver(solver));
        assert_eq!(same_bits([m, d, width], || options.fit(&x).unwrap()).solver(), solver);
    }
}

#[test]
fn a_second_pass_has_the_same_bits_on_any_number_of_threads() {
    let mut x = decaying(4200, 40);
    x.iter_rows_mut().for_each(|row| row[1] = row[0] + 1e-9 * row[1]);
    assert_eq!(same_bits([4096, 40, 40], || Pca::options().fit(&x).unwrap()).solver(), Solver::Svd);
}

#[test]
fn every_model_has_the_same_bits_on_any_number_of_threads() {
    let (m, d, k) = (1000, 130, 24);
    let (x, size) = (decaying(m, d), [m, d, k]);
    let mut gappy = x.clone();
    gappy.as_mut_slice().iter_mut().step_by(1009).for_each(|cell| *cell = f64::NAN);
    same_bits(size, || {
        ProbabilisticPca::options().components(k).max_iterations(1).fit(&gappy).unwrap()
    });
    same_bits(size, || {
        SparsePca::options().components(2).nonzeros(&[4]).max_iterations(2).fit(&x).unwrap()
    });
    same_bits(size, || RobustPca::options().max_iterations(2).fit(&gappy).unwrap());
    same_bits(size, || FactorAnalysis::options().components(2).max_iterations(1).fit(&x).unwrap());
    let few = x.view().block(0..250, 0..d);
    same_bits([250, 250, d], || KernelPca::options().fit(&few).unwrap());
    for hidden in [&[][..], &[k]] {
        let options =
            Autoencoder::options().components(k).hidden(hidden).batch_size(m).max_iterations(1);
        same_bits(size, || options.fit(&x).and_then(|model| model.transform(&x)).unwrap());
    }
}

#[test]
fn sparse_fits_have_the_same_bits_on_any_number_of_threads() {
    // An entry of a sparse product takes as long as 32 of a dense one.
    let (m, d, per_row) = (2500, 200, 40);
    let values = decaying(m, per_row);
    let entries = (0..m).flat_map(|i| (0..per_row).map(move |j| (i, j)));
    let entries = entries.map(|(i, j)| (i, 5 * j + i % 5 * usize::from(j > 4), values[(i, j)]));
    let by_rows = SparseMatrix::from_entries(entries, m, d).unwrap();
    let by_columns = SparseMatrix::from_view(by_rows.view().transposed()).unwrap();
    for x in [by_rows.view(), by_columns.view().transposed()] {
        let fit = || Pca::options().components(2).solver(Solver::Krylov).fit_sparse(&x).unwrap();
        assert_eq!(same_bits([m, per_row, 32], fit).solver(), Solver::Krylov);
    }
}

#[test]
fn the_decompositions_have_the_same_bits_on_any_number_of_threads() {
    for (order, solver) in [(590, EigenSolver::Auto), (220, EigenSolver::Ql)] {
        let half = Random::new(2).normal_matrix::<f64>(order, order);
        let a = &half + half.transposed();
        same_bits([order; 3], || SymmetricEigen::options().solver(solver).decompose(&a).unwrap());
    }
    let x = decaying(400, 100);
    same_bits([400, 100, 100], || Svd::new(&x).unwrap());
    let (order, reach) = (2000, 25);
    let band = (0..order)
        .flat_map(|i| (i + 1..order.min(i + reach)).flat_map(move |j| [(i, j, 1.0), (j, i, 1.0)]));
    let a = SparseMatrix::from_entries(
        band.chain((0..order).map(|i| (i, i, 0.1 * i as f64))),
        order,
        order,
    )
    .unwrap();
    same_bits([a.shape().0, 2 * reach - 1, 32], || {
        LanczosOptions::largest(2).decompose(&a).unwrap()
    });
}

#[test]
fn a_bootstrap_has_the_same_bits_on_any_number_of_threads() {
    let x = decaying(50, 4);
    let pca = Pca::options().components(2).fit(&x).unwrap();
    // It shares its resamples out however small they are.
    let intervals = || hotelling::Bootstrap::new(100).intervals(&pca, &x, None).unwrap();
    assert_eq!(same_bits([1 << 10; 3], intervals).resamples, 100);
}
