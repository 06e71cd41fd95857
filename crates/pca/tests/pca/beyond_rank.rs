//! Components without variance, and the columns' deviations.

use hotelling_matrix::{Matrix, Random, SparseMatrix};
use hotelling_pca::{Error, Model, Pca, Solver, Weighted};
use hotelling_testkit::*;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_solver_completes_a_model_alike(rank in 1..5_usize, more in 2..5_usize, seed: u64) {
        let (m, mut random) = (rank + more, Random::new(seed));
        let x = random.normal_matrix::<f64>(m, rank) * random.normal_matrix(rank, 12);
        let [first, second] = [Solver::Gram, Solver::Svd]
            .map(|solver| Pca::options().solver(solver).fit(&x).unwrap().completed(m).unwrap());
        prop_assert_eq!((first.rank(), &first.explained_variance()[rank..]), (rank, &vec![0.0; more][..]));
        prop_assert!(orthogonality_loss(first.components()) < 1e-9);
        prop_assert!(distance(first.components(), second.components()) < 1e-7);
    }
}

#[test]
fn a_whitened_score_without_variance_is_zero() {
    let x = Matrix::from_rows(&[[0.0, 0.0], [3.0, 4.0], [6.0, 8.0]]);
    let scores = Pca::options().fit(&x).unwrap().whitened().transform(&[[6.0, 8.0], [7.0, 1.0]]);
    assert!(distance(&scores.unwrap(), &Matrix::from_rows(&[[1.0, 0.0], [0.0, 0.0]])) < 1e-14);
}

#[test]
fn a_model_that_dropped_some_variance_cannot_be_completed() {
    let pca = Pca::options().components(2).fit(&weather()).unwrap();
    assert_eq!(pca.completed(3), Err(Error::ComponentCount { requested: 3, limit: 2 }));
}

#[test]
fn the_deviations_are_those_of_any_kind_of_table() {
    let (x, options) = (Matrix::from_rows(&[[0.0, 5.0], [4.0, 5.0]]), Pca::options().ddof(0));
    let sparse = SparseMatrix::from_entries([(1, 0, 4.0), (0, 1, 5.0), (1, 1, 5.0)], 2, 2).unwrap();
    assert_eq!(options.deviations(&x).unwrap(), [2.0, 0.0]);
    assert_eq!(options.deviations(&sparse).unwrap(), [2.0, 0.0]);
    assert_eq!(options.deviations(&[[1.0], [1.0]]).unwrap(), [0.0]);
    let weighted = options.deviations(&Weighted::new(&x, &[3.0, 1.0])).unwrap();
    assert_near(&weighted, &[3f64.sqrt(), 0.0], 1e-15);
}
