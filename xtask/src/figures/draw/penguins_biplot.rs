//! The penguins' scores, with an arrow for each feature.

use super::penguins::{Penguins, arrows};
use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let penguins = Penguins::read()?;
    let pca = Pca::options().standardize(true).fit(&penguins.table)?;
    Ok(Chart::new(Axis::linear("PC1 (69%)"), Axis::linear("PC2 (19%)"))
        .title("A penguin far along an arrow is high in it")
        .note("The arrows are four times the unit loadings.")
        .size(420.0, 270.0)
        .equal_aspect()
        .marks(penguins.dots(&pca.transform(&penguins.table)?).map(|dots| dots.opacity(0.35)))
        .marks(arrows(pca.components(), 4.0))
        .draw())
}
