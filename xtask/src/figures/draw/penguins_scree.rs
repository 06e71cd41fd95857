//! Each component's share of the penguins' variance, and the sum of the shares so far.

use super::penguins::Penguins;
use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let pca = Pca::options().standardize(true).fit(&Penguins::read()?.table)?;
    let shares = numbered(pca.explained_variance_ratio().iter().map(|share| 100.0 * share));
    let sums = numbered((1..=shares.len()).map(|k| shares[..k].iter().map(|share| share.1).sum()));
    let value = |&point: &Point| Mark::label(point, format!("{:.0}%", point.1));
    Ok(Chart::new(Axis::whole("component"), Axis::linear("% of the variance").including(0.0))
        .title("Two components hold 88% of the variance")
        .size(420.0, 240.0)
        .marks(dotted_line(&shares, 0, Some("its own share")))
        .marks(dotted_line(&sums, 1, Some("cumulative")))
        .marks(shares.iter().chain(&sums[1..]).map(value))
        .draw())
}
