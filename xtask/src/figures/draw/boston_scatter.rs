//! The tutorial's scatter of PC1 and PC2, beside that of the true scores.

use super::*;

pub fn draw(data: &Data) -> Result<Picture> {
    let panel = |(title, scores, color): (&str, Matrix<f64>, Color)| {
        Chart::new(Axis::linear("PC1"), Axis::linear("PC2"))
            .title(title)
            .size(420.0, 340.0)
            .equal_aspect()
            .mark(Mark::dots(points(&scores)).color(color).size(2.5).opacity(0.6))
            .draw()
    };
    Ok(Picture::grid(2, boston_scores(data)?.map(panel)))
}
