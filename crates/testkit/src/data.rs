//! Tables to test on.
#![expect(clippy::missing_panics_doc, reason = "a missing file should fail the test that wants it")]

use std::path::{Path, PathBuf};

use hotelling_matrix::qr;
use hotelling_matrix::{Matrix, Random};

use crate::naive_product;

/// A file of `cases/`: small tables that have broken other PCA programs.
pub fn case_path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(file)
}

/// A file of `docs/data/`.
pub fn bundled(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/data").join(file)
}

fn from_rows(rows: Vec<Vec<f64>>) -> Matrix<f64> {
    Matrix::from_vec(rows.concat(), rows.len(), rows[0].len()).expect("rows of equal length")
}

fn read(path: &Path, skipped: usize) -> Matrix<f64> {
    let text = std::fs::read_to_string(path).expect("a readable table");
    let number =
        |cell: &str| if cell.is_empty() { f64::NAN } else { cell.parse().expect("a number") };
    from_rows(
        text.lines()
            .skip(skipped)
            .map(|line| line.split(',').skip(skipped).map(number).collect())
            .collect(),
    )
}

/// The table `cases/NAME.csv`, with NaN in its empty cells.
pub fn case(name: &str) -> Matrix<f64> {
    read(&case_path(&format!("{name}.csv")), 0)
}

/// The eight measurements of the 365 days at Greensboro, in their own units.
pub fn weather() -> Matrix<f64> {
    read(&bundled("weather-greensboro.csv"), 1)
}

fn expected(name: &str, key: &str) -> serde_json::Value {
    let text = std::fs::read_to_string(case_path("expected.json")).expect("the answers");
    serde_json::from_str::<serde_json::Value>(&text).expect("JSON")[name][key].take()
}

/// A list among a case's answers in `cases/expected.json`.
pub fn expected_vector(name: &str, key: &str) -> Vec<f64> {
    serde_json::from_value(expected(name, key)).expect("a list of numbers")
}

/// A matrix among a case's answers in `cases/expected.json`.
pub fn expected_matrix(name: &str, key: &str) -> Matrix<f64> {
    from_rows(serde_json::from_value(expected(name, key)).expect("rows of numbers"))
}

/// Random orthonormal rows.
pub fn orthonormal_rows(rows: usize, columns: usize, seed: u64) -> Matrix<f64> {
    qr::factor(Random::new(seed).normal_matrix(columns, rows).view()).q_transposed()
}

/// A centred table whose covariance, with divisor m − 1, has the given eigenvalues and then zeros.
pub fn table_with_spectrum(
    rows: usize,
    columns: usize,
    eigenvalues: &[f64],
    seed: u64,
) -> Matrix<f64> {
    let (mut random, rank) = (Random::new(seed), eigenvalues.len());
    let ones_first =
        Matrix::from_fn(rows, rank + 1, |_, j| if j == 0 { 1.0 } else { random.normal() });
    let q = qr::factor(ones_first.view()).q();
    let scores = Matrix::from_fn(rows, rank, |i, j| {
        q[(i, j + 1)] * (eigenvalues[j] * (rows - 1) as f64).sqrt()
    });
    naive_product(&scores, &orthonormal_rows(rank, columns, !seed))
}

/// Uncorrelated blocks of so many features, which correlate within each by its number.
pub fn correlated_blocks(blocks: &[(usize, f64)]) -> Matrix<f64> {
    let of = Vec::from_iter(blocks.iter().enumerate().flat_map(|(b, &(size, _))| vec![b; size]));
    let entry = |i: usize, j: usize| if of[i] == of[j] { blocks[of[i]].1 } else { 0.0 };
    Matrix::from_fn(of.len(), of.len(), |i, j| if i == j { 1.0 } else { entry(i, j) })
}
