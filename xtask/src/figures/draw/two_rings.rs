//! No line tells two rings apart, but the first component of the radial kernel does.

use super::*;

const PER_RING: usize = 60;
const GAMMA: f64 = 0.4;

pub fn draw(_: &Data) -> Result<Picture> {
    let noise = Random::new(1).normal_matrix::<f64>(2 * PER_RING, 2);
    let x = Matrix::from_fn(2 * PER_RING, 2, |i, j| {
        let (sin, cos) = f64::sin_cos(2.0 * PI * i as f64 / PER_RING as f64);
        [1.0, 3.0][i / PER_RING] * [cos, sin][j] + 0.12 * noise[(i, j)]
    });
    let scores = KernelPca::options().gamma(GAMMA).components(2).fit(&x)?.transform(&x)?;

    let panel = |title: &str, [across, up]: [&str; 2], table: &Matrix<f64>| {
        let ring = |index: usize| {
            let dots = Mark::dots(points(table).skip(index * PER_RING).take(PER_RING));
            dots.color(Color::series(index)).symbol(Symbol::series(index)).size(3.0)
        };
        let chart = Chart::new(Axis::linear(across), Axis::linear(up)).title(title);
        chart.size(300.0, 230.0).equal_aspect().marks([0, 1].map(ring)).draw()
    };
    let panels = [
        panel("The points", ["x₁", "x₂"], &x),
        panel(&format!("Radial kernel, γ = {GAMMA}"), ["first score", "second score"], &scores),
    ];
    Ok(Picture::grid(2, panels))
}
