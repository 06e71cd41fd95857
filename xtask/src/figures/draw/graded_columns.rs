//! Jacobi's SVD and the eigenvalues of AᵀA, on a matrix whose columns have very different units.

use hotelling::eigen::Svd;

use super::*;

const ROWS: usize = 30;
/// The columns' units, as powers of 1/100.
const UNITS: [i32; 12] = [7, 0, 10, 3, 5, 11, 1, 8, 4, 9, 2, 6];

pub fn draw(_: &Data) -> Result<Picture> {
    let (n, unit) = (UNITS.len(), |power: i32| 0.01_f64.powi(power));
    let b = Random::new(1).normal_matrix::<f64>(ROWS, n) * (1.0 / (ROWS as f64).sqrt());
    let a = Matrix::from_fn(ROWS, n, |i, j| b[(i, j)] * unit(UNITS[j]));

    let numbered = |values: &[f64]| Vec::from_iter(zip((1..).map(f64::from), values.to_vec()));
    let by_jacobi = numbered(Svd::new(&a)?.singular_values());
    // Rounding makes some eigenvalues negative.
    let squares = SymmetricEigen::new(&(a.transposed() * &a))?;
    let mut roots = Vec::from_iter(squares.values().iter().map(|square| square.abs().sqrt()));
    roots.sort_by(|a, b| b.total_cmp(a));

    // The j-th singular value of B·D is the j-th largest unit times some stretch of B.
    let of_b = Svd::new(&b)?;
    let edge = |stretch: f64| (0..n as i32).map(move |j| (f64::from(j + 1), stretch * unit(j)));
    let band = edge(of_b.singular_values()[0]).chain(edge(of_b.singular_values()[n - 1]).rev());

    Ok(Chart::new(Axis::whole("j"), Axis::log("singular value σⱼ"))
        .size(480.0, 320.0)
        .title("Jacobi's method is not misled by units")
        .note(format!("A random {ROWS} × {n} matrix, whose columns have units from 1 to 10⁻²²."))
        .mark(Mark::area(band).color(Color::GREY).opacity(0.4).named("where the truth must lie"))
        .marks(dotted_line(&numbered(&roots), 1, Some("from the eigenvalues of AᵀA")))
        .mark(Mark::dots(by_jacobi).color(Color::BLUE).named("Jacobi"))
        .draw())
}
