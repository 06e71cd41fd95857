//! The error of the randomized solver after each sweep, on tables with known spectra.

use super::*;

const COLUMNS: usize = 100;
const KEPT: usize = 5;

pub fn draw(_: &Data) -> Result<Picture> {
    Ok(Chart::new(Axis::whole("sweep"), Axis::log("share of the variance that is missed"))
        .size(480.0, 320.0)
        .title("The randomized solver needs falling eigenvalues")
        .note(format!("The variance of the first {KEPT} of {COLUMNS} components."))
        .marks(dotted_line(&shortfalls(|j| 1.0 - j / 200.0)?, 1, Some("λⱼ = 1 − j/200")))
        .marks(dotted_line(&shortfalls(|j| 1.0 / j)?, 2, Some("λⱼ = 1/j")))
        .marks(dotted_line(&shortfalls(|j| 1.0 / (j * j))?, 0, Some("λⱼ = 1/j²")))
        .draw())
}

fn shortfalls(lambda: fn(f64) -> f64) -> Result<Vec<Point>> {
    // Two opposite points on each axis. The start is random, so the axes are as hard as any basis.
    let length = |j: usize| (COLUMNS as f64 * lambda(j as f64 + 1.0)).sqrt();
    let table = Matrix::from_fn(2 * COLUMNS, COLUMNS, |i, j| {
        if i / 2 == j { [1.0, -1.0][i % 2] * length(j) } else { 0.0 }
    });
    let exact: f64 = (1..=KEPT).map(|j| lambda(j as f64)).sum();
    let mut points = Vec::new();
    let options = Pca::options().ddof(0).components(KEPT).solver(Solver::Randomized);
    options.fit_observed(&table, |step| {
        if step.iteration > 0 {
            points.push((step.iteration as f64, 1.0 - step.objective / exact));
        }
        ControlFlow::Continue(())
    })?;
    Ok(points)
}
