//! The tutorial's two candidate lines: the one with the most spread has the least error.

use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    // Seven points whose mean is the origin.
    let cloud =
        [[-4.0, -1.0], [-2.0, -3.0], [-2.0, 1.0], [0.0, -2.0], [1.0, 2.0], [3.0, 0.0], [4.0, 3.0]];
    let cloud = Matrix::from_rows(&cloud);
    let pca = Pca::options().ddof(0).fit(&cloud)?;
    let best = (pca.components()[(0, 0)], pca.components()[(0, 1)]);
    let panels = [
        panel("Line M, the first principal direction", &cloud, best),
        panel("Line N, another direction", &cloud, (-0.28, 0.96)),
    ];
    Ok(Picture::grid(2, panels))
}

fn panel(title: &str, cloud: &Matrix<f64>, (cos, sin): Point) -> Picture {
    let foot = |(x, y): Point| ((x * cos + y * sin) * cos, (x * cos + y * sin) * sin);
    let sum_of_squares =
        |(a, b): Point| points(cloud).map(|(x, y)| (x * a + y * b).powi(2)).sum::<f64>();
    let (spread, error) = (sum_of_squares((cos, sin)), sum_of_squares((-sin, cos)));
    let reach = f64::min(5.0 / cos.abs(), 4.0 / sin.abs());

    Chart::new(Axis::linear("x₁").range(-5.0, 5.0), Axis::linear("x₂").range(-4.0, 4.0))
        .title(title)
        .note(format!(
            "Sums of squares: spread {spread:.1} + error {error:.1} = {:.1}",
            spread + error
        ))
        .size(420.0, 300.0)
        .equal_aspect()
        .mark(
            Mark::line([(-reach * cos, -reach * sin), (reach * cos, reach * sin)])
                .color(Color::BLUE),
        )
        .marks(points(cloud).map(|point| Mark::line([point, foot(point)]).color(Color::RED)))
        .mark(Mark::dots(points(cloud)).size(5.0).named("point"))
        .mark(
            Mark::dots(points(cloud).map(foot))
                .color(Color::BLUE)
                .symbol(Symbol::Diamond)
                .size(5.0)
                .named("projection"),
        )
        .mark(Mark::line([]).color(Color::RED).named("error"))
        .draw()
}
