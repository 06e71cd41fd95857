//! The penguins' first two scores, each divided by its standard deviation.

use super::penguins::Penguins;
use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let penguins = Penguins::read()?;
    let pca = Pca::options().standardize(true).whiten(true).fit(&penguins.table)?;
    Ok(Chart::new(Axis::linear("PC1, whitened"), Axis::linear("PC2, whitened"))
        .title("Whitened, every direction has variance 1")
        .size(420.0, 270.0)
        .equal_aspect()
        .marks(penguins.dots(&pca.transform(&penguins.table)?))
        .draw())
}
