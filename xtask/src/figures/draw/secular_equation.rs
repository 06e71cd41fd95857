//! The secular function of D + zzᵀ, whose roots are that matrix's eigenvalues.

use super::*;

const POLES: [f64; 4] = [1.0, 2.0, 3.0, 4.0];
const Z: [f64; 4] = [0.6, 0.5, 0.3, 0.7];
const HEIGHT: f64 = 6.0;

fn secular(lambda: f64) -> f64 {
    1.0 + zip(POLES, Z).map(|(d, z)| z * z / (d - lambda)).sum::<f64>()
}

pub fn draw(_: &Data) -> Result<Picture> {
    let updated = Matrix::from_fn(4, 4, |i, j| Z[i] * Z[j] + if i == j { POLES[i] } else { 0.0 });
    let eigen = SymmetricEigen::new(&updated)?;
    let roots = eigen.values().iter().map(|&root| (root, 0.0));

    // Chebyshev points crowd towards the poles, where the function is steep.
    let ends = [&[0.0], &POLES[..], &[6.0]].concat();
    let branch = |pair: &[f64]| {
        let (middle, half) = ((pair[0] + pair[1]) / 2.0, (pair[1] - pair[0]) / 2.0);
        let lambdas = (1..200).map(|step| middle - half * (PI * f64::from(step) / 200.0).cos());
        Mark::line(lambdas.map(|lambda| (lambda, secular(lambda)))).color(Color::BLUE)
    };
    let pole = |d| Mark::vertical(d).color(Color::GREY).dashed();

    Ok(Chart::new(Axis::whole("λ").range(0.0, 6.0), Axis::linear("f(λ)").range(-HEIGHT, HEIGHT))
        .title("The secular function has one root after each pole")
        .note(format!("f(λ) = 1 + Σ zᵢ² / (dᵢ − λ), with d = {POLES:?} and z = {Z:?}."))
        .mark(Mark::horizontal(0.0))
        .marks(POLES.map(pole))
        .mark(pole(POLES[0]).named("poles: the eigenvalues of D"))
        .marks(ends.windows(2).map(branch))
        .mark(
            Mark::dots(roots.clone())
                .color(Color::RED)
                .size(5.0)
                .named("roots: the eigenvalues of D + zzᵀ"),
        )
        .marks(roots.map(|root| Mark::label(root, format!("{:.3}", root.0))))
        .draw())
}
