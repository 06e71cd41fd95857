//! Probabilistic PCA as the noise vanishes: its reconstructions become PCA's projections.

use super::*;

const ROWS: usize = 24;

pub fn draw(_: &Data) -> Result<Picture> {
    let panels = [1.0, 0.5, 0.1].map(panel).into_iter().collect::<Result<Vec<_>>>()?;
    Ok(Picture::grid(3, panels))
}

fn panel(deviation: f64) -> Result<Picture> {
    let noise = Random::new(5).normal_matrix::<f64>(ROWS, 2);
    let along = |i: usize| 5.0 * i as f64 / (ROWS - 1) as f64 - 2.5;
    let x = Matrix::from_fn(ROWS, 2, |i, j| along(i) * [0.8, 0.6][j] + deviation * noise[(i, j)]);
    let model = ProbabilisticPca::options().components(1).fit(&x)?;
    let rebuilt = model.inverse_transform(&model.transform(&x)?)?;
    let pca = Pca::options().keep(Keep::Components(1)).fit(&x)?;
    let line = pca.inverse_transform(&Matrix::from_rows(&[[-4.0], [4.0]]))?;
    let shrinkage = 100.0 * model.noise_variance() / model.explained_variance()[0];

    let [across, up] = ["x₁", "x₂"].map(|name| Axis::whole(name).range(-4.5, 4.5));
    let link = |(from, to)| Mark::line([from, to]).color(Color::GREY).size(1.0);
    Ok(Chart::new(across, up)
        .title(format!("Fitted noise σ² = {:.3}", model.noise_variance()))
        .note(format!("Pulled {shrinkage:.1}% towards the mean."))
        .size(340.0, 270.0)
        .equal_aspect()
        .marks(zip(points(&x), points(&rebuilt)).map(link))
        .mark(Mark::dots(points(&x)).color(Color::GREY).size(3.0).named("point"))
        .mark(Mark::line(points(&line)).color(Color::RED).size(1.0).named("PCA"))
        .mark(Mark::dots(points(&rebuilt)).color(Color::BLUE).size(2.5).named("rebuilt"))
        .draw())
}
