//! The correlations of the penguins' features with the first two components.

use super::penguins::{Penguins, arrows};
use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let pca = Pca::options().standardize(true).fit(&Penguins::read()?.table)?;
    let axis = |name| Axis::linear(format!("correlation with {name}")).range(-1.1, 1.1);
    Ok(Chart::new(axis("PC1"), axis("PC2"))
        .title("Every arrow nearly reaches the circle")
        .size(420.0, 280.0)
        .equal_aspect()
        .mark(
            Mark::line((0..=120).map(|step| (f64::from(step) * PI / 60.0).sin_cos()))
                .color(Color::GREY),
        )
        .marks(arrows(&pca.loadings(), 1.0))
        .draw())
}
