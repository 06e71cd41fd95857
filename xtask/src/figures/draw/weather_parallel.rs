//! The weather's eigenvalues against the thresholds of Kaiser's rule and of parallel analysis.

use super::*;

pub fn draw(data: &Data) -> Result<Picture> {
    let pca = standardized_pca(&data.weather.days)?;
    let thresholds = numbered(pca.choose(Keep::Parallel, 0)?.thresholds);
    Ok(Chart::new(Axis::whole("component"), Axis::linear("eigenvalue").including(0.0))
        .title("An eigenvalue over 1 can still be chance")
        .note(data.weather.origin.caption())
        .size(420.0, 260.0)
        .marks(dotted_line(&numbered(pca.spectrum().to_vec()), 0, Some("the weather")))
        .mark(Mark::line(thresholds).color(Color::RED).named("parallel analysis"))
        .mark(Mark::horizontal(1.0).color(Color::GREY).dashed().named("Kaiser"))
        .draw())
}
