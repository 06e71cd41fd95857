//! The eigensolver against faer, nalgebra and LAPACK.

use faer::{Par, Side};
use hotelling::Matrix;
use hotelling::eigen::{EigenOptions, EigenSolver, SymmetricEigen};

use crate::race::{Race, numbers};
use crate::{Job, data, job};

const TOLERANCE: f64 = 1e-11;

pub fn jobs() -> Vec<Job> {
    let all = [8, 32, 128, 512, 1024, 2048]
        .map(|n| job(format!("eigen-{n}"), move |race| all_pairs(race, n)));
    let ql = [512, 1024].map(|n| job(format!("ql-{n}"), move |race| by_ql(race, n)));
    let parts = [job("eigenvalues-1024", values_alone), job("top-16-1024", leading_pairs)];
    all.into_iter().chain(parts).chain(ql).collect()
}

fn falling<'a>(values: impl Iterator<Item = &'a f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values.copied());
    values.sort_by(|a, b| b.total_cmp(a));
    values
}

fn hotelling(race: &mut Race, options: EigenOptions, a: &Matrix<f64>) {
    race.run("Hotelling", || options.decompose(a).unwrap(), |eigen| numbers(eigen.values()));
}

fn nalgebra(race: &mut Race, a: &Matrix<f64>) {
    let a = nalgebra::DMatrix::from_row_slice(a.rows(), a.rows(), a.as_slice());
    race.run("nalgebra", || a.clone().symmetric_eigen(), |eigen| falling(eigen.eigenvalues.iter()));
}

fn all_pairs(race: &mut Race, n: usize) {
    race.describe(format!("all eigenpairs, n = {n}"), 1.2, TOLERANCE);
    let a = data::symmetric(n);
    hotelling(race, SymmetricEigen::options(), &a);
    let copy = faer::Mat::from_fn(n, n, |i, j| a[(i, j)]);
    // Small problems are faster for faer on one thread, and it gets its best.
    for (name, threads) in [("faer", Par::rayon(0)), ("faer, one thread", Par::Seq)] {
        if n <= 512 || threads != Par::Seq {
            faer::set_global_parallelism(threads);
            let solve = || copy.self_adjoint_eigen(Side::Lower).unwrap();
            race.run(name, solve, |eigen| falling(eigen.S().column_vector().iter()));
        }
    }
    // Beyond this nalgebra is many times slower than the others: see the QL jobs.
    if n <= 128 {
        nalgebra(race, &a);
    }
    race.invite_python("all_pairs", &a, n);
}

fn values_alone(race: &mut Race) {
    race.describe("eigenvalues alone, n = 1024", 1.2, TOLERANCE);
    let a = data::symmetric(1024);
    race.run("Hotelling", || SymmetricEigen::options().eigenvalues(&a).unwrap(), Vec::clone);
    race.invite_python("values_alone", &a, 1024);
}

fn leading_pairs(race: &mut Race) {
    race.describe("top 16 eigenpairs, n = 1024", 1.2, TOLERANCE);
    let a = data::symmetric(1024);
    hotelling(race, SymmetricEigen::options().largest(16), &a);
    race.invite_python("leading_pairs", &a, 16);
}

fn by_ql(race: &mut Race, n: usize) {
    race.describe(format!("QL with vectors, n = {n}"), 3.0, TOLERANCE);
    let a = data::symmetric(n);
    hotelling(race, SymmetricEigen::options().solver(EigenSolver::Ql), &a);
    nalgebra(race, &a);
}
