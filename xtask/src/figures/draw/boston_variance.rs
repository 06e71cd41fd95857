//! The tutorial's remaining variance, with each component's share.

use super::*;

pub fn draw(data: &Data) -> Result<Picture> {
    let pca = standardized_pca(&data.boston)?;
    let shares = pca.explained_variance_ratio();
    let left_after = |k: usize| (k as f64, 100.0 * shares[k..].iter().sum::<f64>());
    let remaining: Vec<Point> = (0..=shares.len()).map(left_after).collect();
    let bar = |(k, share): (u8, f64)| {
        let k = f64::from(k);
        Mark::rectangle((k - 0.35, 0.0), (k + 0.35, 100.0 * share)).color(Color::SKY)
    };
    let enough = shares.len() + 1 - remaining.iter().filter(|(_, left)| *left <= 5.0).count();

    Ok(Chart::new(
        Axis::whole("components kept, k").range(-0.5, 13.6),
        Axis::linear("share of the variance (%)"),
    )
    .title("The variance that remains in the standardised Boston data")
    .mark(Mark::area([]).color(Color::SKY).named("share of component k"))
    .marks(zip(1.., shares.clone()).map(bar))
    .marks(dotted_line(&remaining, 1, Some("remaining after k")))
    .mark(Mark::label(remaining[enough], format!("{enough} components keep 95%")))
    .draw())
}
