//! The paper's Figure 1: the days by two temperatures, with the principal directions.

use super::*;

/// The paper shows every 19th day.
const EVERY: usize = 19;

pub fn draw(data: &Data) -> Result<Picture> {
    let days = data.weather.temperatures();
    let pca = Pca::options().ddof(0).fit(&days)?;
    let centred = points(&days).step_by(EVERY).map(|(x, y)| (x - pca.mean()[0], y - pca.mean()[1]));
    let direction = |j: usize, name: &str| {
        let (variance, u) = (pca.explained_variance()[j], pca.components().row(j));
        let length = 2.0 * variance.sqrt();
        let arrow = Mark::arrow((0.0, 0.0), (length * u[0], length * u[1]));
        arrow.size(2.5).color(Color::series(j)).named(format!("{name} = {variance:.1} °C²"))
    };

    let x = Axis::linear("lowest temperature of the day, centred (°C)");
    let y = Axis::linear("highest temperature of the day, centred (°C)");
    let note = format!(
        "The arrows come from all {} days, and are two standard deviations long.",
        days.rows()
    );
    Ok(Chart::new(x, y)
        .title("The principal directions of a year's temperatures")
        .note(format!("{note} {}", data.weather.origin.caption()))
        .size(560.0, 460.0)
        .equal_aspect()
        .mark(Mark::dots(centred).size(5.0).color(Color::GREY).named("every 19th day"))
        .marks([direction(0, "u₁, λ₁"), direction(1, "u₂, λ₂").dashed()])
        .draw())
}
