//! The tutorial's table of loadings.

use hotelling_plot::HeatMap;

use super::*;

pub fn draw(data: &Data) -> Result<Picture> {
    let pca = standardized_pca(&data.boston)?;
    let name = |(j, share): (usize, f64)| format!("PC{} ({:.1}%)", j + 1, 100.0 * share);
    let components = pca.explained_variance_ratio().into_iter().enumerate().map(name);
    Ok(HeatMap::new(pca.components().clone())
        .title("The loadings of the standardised Boston data")
        .note("One component a row, with its share of the variance.")
        .names(components, (1..=data.boston.columns()).map(|j| format!("X{j}")))
        .size(760.0, 28.0)
        .draw())
}
