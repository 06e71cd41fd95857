//! The eigensolver and the SVD against faer, nalgebra and LAPACK.

use hotelling::Matrix;
use hotelling::eigen::{EigenOptions, EigenSolver, Svd, SymmetricEigen};
use rust_peers::{Mat, Par, faer_eigenpairs, faer_eigenvalues, nalgebra_eigenpairs};
use serde_json::Value;

use crate::python::Inputs;
use crate::race::{Race, numbers};
use crate::{Job, data, job};

const TOLERANCE: f64 = 1e-11;
/// Up to this order faer may be faster on one thread, and it gets its best.
const FAER_ALONE: usize = 512;
/// Beyond this order nalgebra is many times slower than the others: see the QL jobs.
const NALGEBRA_KEEPS_UP: usize = 128;
/// At this order, faer and LAPACK have a row and a target each.
const PEERS_APART: usize = 1024;

pub fn jobs() -> Vec<Job> {
    let all = [8, 32, 128, 512, 1024, 2048, 4096]
        .map(|n| job(format!("eigen-{n}"), move || all_pairs(n)));
    let parts = [job("eigenvalues-1024", values_alone), job("top-16-1024", leading_pairs)];
    let ql = [512, 1024].map(|n| job(format!("ql-{n}"), move || by_ql(n)));
    all.into_iter().chain(parts).chain(ql).chain([job("svd", thin_svd)]).collect()
}

fn falling<'a>(values: impl Iterator<Item = &'a f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values.copied());
    values.sort_by(|a, b| b.total_cmp(a));
    values
}

fn hotelling(title: String, options: EigenOptions, a: &Matrix<f64>) -> Race<'_> {
    let solve = move || options.decompose(a).unwrap();
    Race::new(title, TOLERANCE).enter("Hotelling", solve, |eigen| numbers(eigen.values()))
}

fn nalgebra<'a>(race: Race<'a>, a: &Matrix<f64>) -> Race<'a> {
    let a = rust_peers::nalgebra::DMatrix::from_row_slice(a.rows(), a.rows(), a.as_slice());
    race.enter(
        "nalgebra",
        move || nalgebra_eigenpairs(&a),
        |eigen| falling(eigen.eigenvalues.iter()),
    )
}

fn for_faer(a: &Matrix<f64>) -> Mat<f64> {
    Mat::from_fn(a.rows(), a.columns(), |i, j| a[(i, j)])
}

fn all_pairs(n: usize) -> Value {
    let a = data::symmetric(n);
    let copy = &for_faer(&a);
    let race = hotelling(format!("all eigenpairs, n = {n}"), SymmetricEigen::options(), &a);
    let mut race = match n {
        PEERS_APART => race.against("faer, which keeps AVX-512", 1.1),
        _ => race.against("the fastest peer", 1.3),
    };
    let ways = [("faer", Par::rayon(0)), ("faer alone", Par::Seq)];
    for (name, threads) in ways.into_iter().take(if n <= FAER_ALONE { 2 } else { 1 }) {
        let solve = move || faer_eigenpairs(copy, threads);
        race = race.enter(name, solve, |eigen| falling(eigen.S().column_vector().iter()));
    }
    if n <= NALGEBRA_KEEPS_UP {
        race = nalgebra(race, &a);
    }
    if n == PEERS_APART {
        race = race.against("LAPACK", 1.5);
    }
    race.enter_python("dense.all_pairs", &Inputs::new().matrix("a", &a)).run()
}

fn values_alone() -> Value {
    let a = data::symmetric(1024);
    let copy = for_faer(&a);
    Race::new("eigenvalues alone, n = 1024", TOLERANCE)
        .enter("Hotelling", || SymmetricEigen::options().eigenvalues(&a).unwrap(), Vec::clone)
        .against("the fastest peer", 1.2)
        .enter("faer", || faer_eigenvalues(&copy), |values| falling(values.iter()))
        .enter_python("dense.values_alone", &Inputs::new().matrix("a", &a))
        .run()
}

fn leading_pairs() -> Value {
    let a = data::symmetric(1024);
    hotelling("top 16 eigenpairs, n = 1024".into(), SymmetricEigen::options().largest(16), &a)
        .against("LAPACK", 1.5)
        .enter_python("dense.leading_pairs", &Inputs::new().matrix("a", &a).value("k", 16))
        .run()
}

fn by_ql(n: usize) -> Value {
    let (a, options) = (data::symmetric(n), SymmetricEigen::options().solver(EigenSolver::Ql));
    let race = hotelling(format!("QL with vectors, n = {n}"), options, &a);
    nalgebra(race.against("nalgebra, which has one thread", 3.0), &a).run()
}

fn thin_svd() -> Value {
    let a = data::factors_and_noise::<f64>(2100, 1400);
    let inputs = Inputs::new().matrix("a", &a);
    Race::new("thin SVD, 2100 x 1400", TOLERANCE)
        .enter("Hotelling", || Svd::new(&a).unwrap(), |svd| numbers(svd.singular_values()))
        .against("LAPACK's Jacobi method, as accurate", 2.0)
        .enter_python("dense.svd_by_jacobi", &inputs)
        .against("LAPACK's usual method, less accurate", None)
        .enter_python("dense.svd_by_division", &inputs)
        .run()
}
