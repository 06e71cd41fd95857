//! The correct digits of a variance as the mean grows, by the library and by the one-pass formula.

use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let spread: Matrix<f64> = Random::new(1).normal_matrix(20, 1);
    let variance = |x: &Matrix<f64>| anyhow::Ok(Pca::options().ddof(0).fit(x)?.spectrum()[0]);
    let exact = variance(&spread)?;
    let digits = |found: f64| -(found / exact - 1.0).abs().clamp(1e-16, 1.0).log10();

    let (mut centred, mut squared) = (Vec::new(), Vec::new());
    for mean in (0..=12).map(|power| 10_f64.powi(power)) {
        let x = spread.map(|z| mean + z);
        let mean_of = |x: &Matrix<f64>| x.as_slice().iter().sum::<f64>() / x.rows() as f64;
        centred.push((mean, digits(variance(&x)?)));
        squared.push((mean, digits(mean_of(&x.map(|x| x * x)) - mean_of(&x).powi(2))));
    }
    Ok(Chart::new(Axis::log("mean of the numbers"), Axis::whole("correct digits").including(0.0))
        .title("Squaring first loses digits twice as fast")
        .note("The variance of twenty numbers, which is about 1.")
        .size(420.0, 240.0)
        .marks(dotted_line(&centred, 0, Some("centred first")))
        .marks(dotted_line(&squared, 1, Some("squared first")))
        .draw())
}
