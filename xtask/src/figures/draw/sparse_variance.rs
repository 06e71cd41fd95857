//! The variance of the first sparse component against its number of loadings.

use super::*;

pub fn draw(data: &Data) -> Result<Picture> {
    let weather = &data.weather;
    let kept = |count: usize| Ok((count as f64, 100.0 * weather.sparse_direction(count)?.1));
    let kept: Vec<Point> = (1..=weather.days.columns()).map(kept).collect::<Result<_>>()?;
    let value = |&point: &Point| Mark::label(point, format!("{:.1}%", point.1));

    let x = Axis::whole("non-zero loadings").including(8.3);
    let y = Axis::linear("variance, as a share of λ₁ (%)").range(0.0, 112.0);
    Ok(Chart::new(x, y)
        .title("A few loadings keep most of the first component's variance")
        .note(format!("Eight standardised measurements. {}", weather.origin.caption()))
        .marks(dotted_line(&kept, 0, None))
        .marks(kept.iter().map(value))
        .draw())
}
