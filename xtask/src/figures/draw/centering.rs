//! The tutorial's two preparations: centring moves the cloud, and standardising reshapes it.

use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let mut random = Random::new(3);
    let noise = Matrix::from_fn(40, 2, |_, _| 2.0 * random.uniform() - 1.0);
    let raw = Matrix::from_fn(40, 2, |i, j| match j {
        0 => 3.5 + 4.0 * noise[(i, 0)],
        _ => 4.0 + 0.7 * noise[(i, 0)] + 0.6 * noise[(i, 1)],
    });
    let pca = standardized_pca(&raw)?;
    let (mean, deviation) = (pca.mean(), pca.scale());
    let centred = Matrix::from_fn(40, 2, |i, j| raw[(i, j)] - mean[j]);
    let standardized = Matrix::from_fn(40, 2, |i, j| centred[(i, j)] / deviation[j]);
    let panels = [
        panel("As measured", "x", &raw, (mean[0], mean[1])),
        panel("Centred", "x − mean", &centred, (0.0, 0.0)),
        panel("Standardised", "(x − mean) / standard deviation", &standardized, (0.0, 0.0)),
    ];
    Ok(Picture::grid(3, panels))
}

fn panel(title: &str, formula: &str, cloud: &Matrix<f64>, mean: Point) -> Picture {
    let x = Axis::whole("first feature").range(-5.0, 8.0);
    Chart::new(x, Axis::whole("second feature").range(-3.0, 6.0))
        .title(title)
        .note(formula)
        .size(320.0, 200.0)
        .equal_aspect()
        .marks([Mark::horizontal(0.0), Mark::vertical(0.0)].map(|line| line.color(Color::GREY)))
        .mark(Mark::dots(points(cloud)).color(Color::BLUE).size(2.75).opacity(0.7))
        .mark(Mark::dots([mean]).color(Color::RED).symbol(Symbol::Diamond).size(5.0).named("mean"))
        .draw()
}
