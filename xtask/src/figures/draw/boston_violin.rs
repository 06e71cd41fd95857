//! The tutorial's violin of PC1, beside that of the true scores.

use hotelling_plot::violin;

use super::*;

pub fn draw(data: &Data) -> Result<Picture> {
    let panel = |(title, scores, color): (&str, Matrix<f64>, Color)| {
        let first: Vec<f64> = points(&scores).map(|(x, _)| x).collect();
        let x = Axis::named("", [(-0.8, "tracts".into()), (0.0, "density and quartiles".into())]);
        let chart = Chart::new(x, Axis::linear("PC1")).title(title).size(420.0, 380.0);
        chart.marks(violin(&first, color)).draw()
    };
    Ok(Picture::grid(2, boston_scores(data)?.map(panel)))
}
