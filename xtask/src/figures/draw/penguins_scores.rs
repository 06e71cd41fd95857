//! The penguins' first two scores.

use super::penguins::Penguins;
use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let penguins = Penguins::read()?;
    let scores =
        Pca::options().standardize(true).fit(&penguins.table)?.transform(&penguins.table)?;
    Ok(Chart::new(Axis::linear("PC1 (69%)"), Axis::linear("PC2 (19%)"))
        .title("The first score sets the Gentoos apart")
        .size(420.0, 270.0)
        .equal_aspect()
        .marks(penguins.dots(&scores))
        .draw())
}
