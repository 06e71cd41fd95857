//! The control limits of one component in the plane, and a row beyond each.

use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let c = Matrix::from_rows(&[[1.0, 0.9], [0.9, 1.0]]);
    let pca: Pca<f64> = Pca::options().components(1).fit_covariance(&c)?;
    let root = SymmetricEigen::new(&c)?.matrix_function(f64::sqrt)?;
    let cloud = Random::new(1).normal_matrix::<f64>(150, 2) * &root;

    let (baseline, (cos, sin)) =
        (pca.baseline(), (pca.components()[(0, 0)], pca.components()[(0, 1)]));
    let along = (baseline.t2_limit(0.99)?.context("no limit")? * pca.spectrum()[0]).sqrt();
    let across = baseline.q_limit(0.99)?.context("no limit")?.sqrt();
    let at =
        |(a, b): Point| (a * along * cos - b * across * sin, a * along * sin + b * across * cos);
    let sides = |ends: [Point; 2]| {
        [1.0, -1.0].map(|side| Mark::line(ends.map(|(a, b)| at((side * a, side * b)))))
    };
    let unusual = [((3.3, 3.3), "large T²", Color::BLUE), ((1.2, -1.2), "large SPE", Color::RED)];
    Ok(Chart::new(Axis::linear("x₁"), Axis::linear("x₂"))
        .title("Too far along the line, or too far from it")
        .note("One component of two features, with the 99% limits.")
        .size(420.0, 280.0)
        .equal_aspect()
        .mark(Mark::dots(points(&cloud)).color(Color::GREY).size(2.0))
        .marks(sides([(1.0, -1.0), (1.0, 1.0)]).map(|side| side.color(Color::BLUE)))
        .marks(sides([(-1.0, 1.0), (1.0, 1.0)]).map(|side| side.color(Color::RED)))
        .marks(unusual.into_iter().flat_map(|(point, name, color)| {
            [Mark::dots([point]).color(color).size(5.0), Mark::label(point, name)]
        }))
        .draw())
}
