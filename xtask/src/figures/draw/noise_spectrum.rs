//! The eigenvalues of a table of pure noise, under the law of Marchenko and Pastur.

use super::*;

const ROWS: usize = 800;
const COLUMNS: usize = 200;
const BIN: f64 = 0.125;

pub fn draw(_: &Data) -> Result<Picture> {
    let noise: Matrix<f64> = Random::new(1).normal_matrix(ROWS, COLUMNS);
    let pca = Pca::options().standardize(true).fit(&noise)?;
    let bar = |bin: usize| {
        let count = pca.spectrum().iter().filter(|&value| (value / BIN) as usize == bin).count();
        Mark::rectangle((bin as f64 * BIN, 0.0), ((bin as f64 + 0.95) * BIN, count as f64))
            .color(Color::SKY)
    };
    let ratio = COLUMNS as f64 / ROWS as f64;
    let [low, high] = [-1.0, 1.0].map(|sign| (1.0 + sign * ratio.sqrt()).powi(2));
    let law = (0..=200).map(|step| {
        let value = low + (high - low) * f64::from(step) / 200.0;
        let density = ((high - value) * (value - low)).sqrt() / (2.0 * PI * ratio * value);
        (value, density * BIN * COLUMNS as f64)
    });
    Ok(Chart::new(Axis::linear("eigenvalue"), Axis::whole("how many"))
        .title("Chance spreads the eigenvalues of noise")
        .note(format!("{ROWS} rows of {COLUMNS} unrelated columns."))
        .size(420.0, 220.0)
        .marks((0..20).map(bar))
        .mark(Mark::line(law).color(Color::RED).named("Marchenko-Pastur"))
        .mark(Mark::vertical(1.0).dashed().named("the true value"))
        .draw())
}
