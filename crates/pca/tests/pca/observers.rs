//! One `fit` for every kind of table, and the observer that can stop a direct solver.

use core::ops::ControlFlow;

use hotelling_matrix::{Matrix, MatrixView, Random, SparseMatrix};
use hotelling_pca::{Error, Moments, Pca, ProbabilisticPca, Solver, Step, Weighted};

type Observer<'a> = &'a mut dyn FnMut(&Step<'_, f64>) -> ControlFlow<()>;

fn sparse(x: &Matrix<f64>) -> SparseMatrix<f64> {
    let cells = (0..x.rows()).flat_map(|i| (0..x.columns()).map(move |j| (i, j, x[(i, j)])));
    SparseMatrix::from_entries(cells.filter(|cell| cell.2 > 2.0), x.rows(), x.columns()).unwrap()
}

/// A patient observer changes no bit, and a break at the first, a middle or the last question ends
/// the fit there.
fn assert_stoppable<M: PartialEq>(unobserved: M, fit: impl Fn(Observer<'_>) -> Result<M, Error>) {
    let breaking_at = |last: usize| {
        let mut asked = 0;
        let result = fit(&mut |step| {
            assert_eq!((step.iteration, step.residual), (0, f64::INFINITY));
            asked += 1;
            if asked == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (result, asked)
    };
    let (whole, questions) = breaking_at(usize::MAX);
    assert!(whole == Ok(unobserved) && questions >= 3, "{questions} questions");
    for last in [1, questions / 2, questions] {
        let (result, asked) = breaking_at(last);
        assert_eq!((result.err(), asked), (Some(Error::Stopped), last));
    }
}

#[test]
fn an_observer_stops_each_direct_solver() {
    for (solver, m, d) in
        [(Solver::Covariance, 1100, 280), (Solver::Gram, 280, 1100), (Solver::Svd, 4200, 155)]
    {
        let (x, options) = (Random::new(1).normal_matrix(m, d), Pca::options().solver(solver));
        let options = options.components(3);
        assert_stoppable(options.fit(&x).unwrap(), |observer| options.observe(observer).fit(&x));
    }
}

#[test]
fn an_observer_stops_the_refining_of_small_variances() {
    let mut x = Random::new(2).normal_matrix::<f64>(280, 1100);
    x.iter_rows_mut().for_each(|row| row[0] *= 1e9);
    let options = Pca::options().components(60);
    assert_stoppable(options.fit(&x).unwrap(), |observer| options.observe(observer).fit(&x));
}

#[test]
fn an_observer_stops_a_second_pass() {
    let mut x = Random::new(3).normal_matrix::<f64>(40_000, 50);
    x.iter_rows_mut().for_each(|row| row[0] = row[1] + 1e-9 * row[0]);
    let pca = Pca::options().fit(&x).unwrap();
    assert_eq!(pca.solver(), Solver::Svd);
    assert_stoppable(pca, |observer| Pca::options().observe(observer).fit(&x));
}

#[test]
fn an_observer_stops_a_fit_to_anything() {
    let x = Random::new(4).normal_matrix::<f64>(500, 470);
    let options = Pca::options().solver(Solver::Covariance).components(2);
    let stop = |_: &Step<'_, f64>| ControlFlow::Break(());
    let mut moments = Moments::new(470);
    moments.push(&x).unwrap();
    let mut stopping = options.observe(stop);
    assert_eq!(stopping.fit(&Weighted::new(&x, &[2.0; 500])), Err(Error::Stopped));
    assert_eq!(stopping.fit(&sparse(&x)), Err(Error::Stopped));
    assert_eq!(stopping.fit_moments(&moments), Err(Error::Stopped));
    assert_eq!(stopping.fit_covariance(&moments.covariance(1).unwrap()), Err(Error::Stopped));
    assert_eq!(ProbabilisticPca::options().observe(stop).fit(&x), Err(Error::Stopped));
}

#[test]
fn a_short_direct_fit_does_not_ask() {
    let x = Random::new(5).normal_matrix::<f64>(200, 10);
    assert_eq!(Pca::options().observe(|_| ControlFlow::Break(())).fit(&x), Pca::options().fit(&x));
}

#[test]
fn one_fit_takes_every_kind_of_table() {
    let rows = [[3.0, 0.0], [0.0, 4.0], [0.0, 4.0], [5.0, 7.0]];
    let by_columns = [3.0, 0.0, 0.0, 5.0, 0.0, 4.0, 4.0, 7.0];
    let options = Pca::options();
    for pca in [
        options.fit(&rows),
        options.fit(&MatrixView::from_column_major(&by_columns, 4, 2).unwrap()),
        options.fit(&Weighted::new(&[rows[0], rows[1], rows[3]], &[1.0, 2.0, 1.0])),
        options.fit(&sparse(&Matrix::from_rows(&rows))),
        options.fit_sparse(&sparse(&Matrix::from_rows(&rows)).view()),
    ] {
        // The variances are 6 and 8.25, and the covariance is 5/3.
        let largest = 7.125 + f64::hypot(1.125, 5.0 / 3.0);
        assert!((pca.unwrap().explained_variance()[0] - largest).abs() < 1e-14);
    }
}
