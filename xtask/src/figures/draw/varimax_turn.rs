//! The scaled loadings of four tests, with the principal axes and those of varimax.

use hotelling::RotationMethod;

use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let within_pair = |i, j| if i == j { 1.0 } else { 0.8 };
    let c = Matrix::from_fn(4, 4, |i, j| if i / 2 == j / 2 { within_pair(i, j) } else { 0.2 });
    let pca: Pca<f64> = Pca::options().components(2).fit_covariance(&c)?;
    let tests = pca.loadings().transposed().to_matrix();
    // The rotated loadings are M·L, and the rows of L are orthogonal, so this gives the rows of M.
    let products = pca.rotated(RotationMethod::Varimax)?.loadings() * &tests;
    let axes = Matrix::from_fn(2, 2, |i, j| products[(i, j)] / pca.explained_variance()[j]);
    let arrow = |tip| Mark::arrow((0.0, 0.0), tip);
    let turned = |(x, y): Point| arrow((1.15 * x, 1.15 * y)).color(Color::RED);
    let names = zip(points(&tests).step_by(2), ["reading, spelling", "algebra, geometry"]);
    Ok(Chart::new(Axis::linear("loading on PC1"), Axis::linear("loading on PC2"))
        .title("Varimax turns the axes towards the tests")
        .size(420.0, 260.0)
        .equal_aspect()
        .mark(arrow((1.15, 0.0)).color(Color::GREY).named("principal axes"))
        .mark(arrow((0.0, 1.15)).color(Color::GREY))
        .marks(points(&axes).map(turned))
        .mark(Mark::line([]).color(Color::RED).named("varimax"))
        .mark(Mark::dots(points(&tests)).color(Color::BLUE).size(5.0))
        .marks(names.map(|((x, y), name)| Mark::text_after((x + 0.05, y), name)))
        .draw())
}
