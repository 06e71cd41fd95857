//! How many digits of each eigenvalue the solvers get right, on a table with a known spectrum.

use super::*;

const ROWS: usize = 64;
const COLUMNS: usize = 16;

/// The singular values fall by 8 each, so the eigenvalues span 27 decades.
fn singular_value(k: usize) -> f64 {
    0.125_f64.powi(k as i32)
}

/// An entry of a Hadamard matrix, whose columns are orthogonal and after the first sum to zero.
fn hadamard(i: usize, j: usize) -> f64 {
    if (i & j).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 }
}

pub fn draw(_: &Data) -> Result<Picture> {
    // Every entry is a sum of powers of two within 53 bits, so λₖ = σₖ² holds exactly.
    let mut patterns: Vec<usize> = (1..ROWS).collect();
    Random::new(1).shuffle(&mut patterns);
    let table = Matrix::from_fn(ROWS, COLUMNS, |i, j| {
        (0..COLUMNS)
            .map(|k| hadamard(i, patterns[k]) * singular_value(k) * hadamard(j, k) / 4.0)
            .sum()
    });

    let mut chart = Chart::new(
        Axis::log("eigenvalue, as a fraction of the largest"),
        Axis::whole("correct digits").including(0.0),
    )
    .title("Squaring the table loses digits twice as fast")
    .note(format!(
        "A {ROWS} × {COLUMNS} table whose eigenvalues are known exactly, in 64-bit numbers."
    ));
    let solvers = [
        (Solver::Covariance, "covariance"),
        (Solver::Gram, "Gram"),
        (Solver::Svd, "SVD"),
        (Solver::Auto, "automatic"),
    ];
    for (index, (solver, name)) in solvers.into_iter().enumerate() {
        let pca = Pca::options().ddof(0).solver(solver).fit(&table)?;
        let digits = |(k, found): (usize, &f64)| {
            let exact = singular_value(k).powi(2);
            (exact, -(found / exact - 1.0).abs().clamp(1e-16, 1.0).log10())
        };
        let digits: Vec<Point> = pca.explained_variance().iter().enumerate().map(digits).collect();
        chart = chart.marks(dotted_line(&digits, index, Some(name)));
    }
    Ok(chart.draw())
}
