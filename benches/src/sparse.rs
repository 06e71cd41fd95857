//! PCA of a sparse table, and Lanczos's iteration on a sparse matrix.

use std::f64::consts::PI;
use std::time::Instant;

use hotelling::eigen::LanczosOptions;
use hotelling::{Pca, SparseMatrix};
use serde_json::Value;

use crate::counts::Counts;
use crate::python::Inputs;
use crate::race::{Race, numbers};
use crate::{Job, job};

const CELLS: usize = 30_000;
const COMPONENTS: usize = 50;
/// scranpy and irlba stop at a residual of 10⁻⁵, where Hotelling goes on to 10⁻⁹.
const IRLBA: f64 = 1e-6;

const SIDE: usize = 50;
const PAIRS: usize = 20;

pub fn jobs() -> Vec<Job> {
    vec![
        job("cells-30000", cells),
        job("cells-300000", ten_times_the_cells),
        job("grid-largest", || grid("largest")),
        job("grid-smallest", || grid("smallest")),
    ]
}

fn fit(x: &Counts) -> Pca<f64> {
    Pca::options().components(COMPONENTS).fit(&x.view()).unwrap()
}

fn variances(pca: &Pca<f64>) -> Vec<f64> {
    assert!(pca.convergence().converged && pca.convergence().residual <= 1e-9);
    numbers(pca.explained_variance())
}

fn title(rows: &str, x: &Counts) -> String {
    let millions = x.values.len() as f64 / 1e6;
    format!("PCA {rows} x 15,000, {millions:.0} million non-zeros, k = {COMPONENTS}")
}

fn cells() -> Value {
    let x = Counts::new(CELLS);
    let inputs = Inputs::new().sparse(x.view()).value("k", COMPONENTS);
    Race::new(title("30,000", &x), IRLBA)
        .enter("Hotelling", || fit(&x), variances)
        .against("the faster of scranpy and R's irlba", 2.0)
        .enter_python("compressed.by_scranpy", &inputs)
        .enter_python("compressed.by_irlba", &inputs)
        .against("scikit-learn's ARPACK", 3.5)
        .enter_python("compressed.by_arpack", &inputs)
        .run()
}

fn ten_times_the_cells() -> Value {
    let (small, large) = (Counts::new(CELLS), Counts::new(10 * CELLS));
    let ten_fits = || {
        let start = Instant::now();
        fit(&small);
        10.0 * start.elapsed().as_secs_f64()
    };
    Race::new(title("300,000", &large), 0.0)
        .enter("Hotelling", || fit(&large), variances)
        .memory_limit("a quarter of the input", large.bytes() / 4)
        .against_yardstick("ten times its time on 30,000 rows", 1.0)
        .enter_timed("ten fits", ten_fits)
        .run()
}

/// The Laplacian of a cubic grid that is held at its boundary. Most eigenvalues come 3 or 6 times.
fn laplacian() -> SparseMatrix<f64> {
    let order = SIDE.pow(3);
    let edges = (0..order).flat_map(|i| {
        let steps = [1, SIDE, SIDE * SIDE].into_iter().filter(move |step| i / step % SIDE > 0);
        steps.flat_map(move |step| [(i, i - step, -1.0), (i - step, i, -1.0)])
    });
    SparseMatrix::from_entries(edges.chain((0..order).map(|i| (i, i, 6.0))), order, order).unwrap()
}

/// Its eigenvalues in rising order. Each is a sum of three of a path's.
fn spectrum_of_laplacian() -> Vec<f64> {
    let of_path = |j: usize| 2.0 - 2.0 * f64::cos(PI * (j % SIDE + 1) as f64 / (SIDE + 1) as f64);
    let of_grid = |i| of_path(i) + of_path(i / SIDE) + of_path(i / SIDE / SIDE);
    let mut values = Vec::from_iter((0..SIDE.pow(3)).map(of_grid));
    values.sort_by(f64::total_cmp);
    values
}

fn grid(end: &str) -> Value {
    let (a, mut exact) = (laplacian(), spectrum_of_laplacian());
    let options = if end == "largest" {
        exact.reverse();
        LanczosOptions::largest(PAIRS)
    } else {
        LanczosOptions::smallest(PAIRS)
    };
    let inputs = Inputs::new().sparse(a.view()).array("exact", &exact, &[exact.len()]);
    let is_exact = |found: &[f64]| found.iter().zip(&exact).all(|(a, b)| (a - b).abs() < 1e-12);
    Race::new(format!("{PAIRS} {end} eigenpairs of a 50 x 50 x 50 grid's Laplacian"), 1e-9)
        .enter(
            "Hotelling",
            || options.decompose(&a).unwrap(),
            |eigen| {
                assert!(is_exact(eigen.values()));
                numbers(eigen.values())
            },
        )
        .against("scipy's eigsh", 2.0)
        .enter_python("compressed.by_eigsh", &inputs.value("k", PAIRS))
        .run()
}
