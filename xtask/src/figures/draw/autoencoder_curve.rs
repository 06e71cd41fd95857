//! One number describes a noisy parabola, if the encoder and the decoder may bend.

use super::*;

const ROWS: usize = 150;

pub fn draw(_: &Data) -> Result<Picture> {
    let noise = Random::new(2).normal_matrix::<f64>(ROWS, 2);
    let x = Matrix::from_fn(ROWS, 2, |i, j| {
        let t = 2.0 * i as f64 / (ROWS - 1) as f64 - 1.0;
        [t, t * t][j] + 0.04 * noise[(i, j)]
    });
    let pca = Pca::options().keep(Keep::Components(1)).fit(&x)?;
    let network = Autoencoder::options().components(1).hidden(&[8]).fit(&x)?;

    Ok(Chart::new(Axis::linear("x₁"), Axis::linear("x₂"))
        .title("With tanh layers, a code of one number follows a curve")
        .note("Each line is what a decoder makes of the codes, with its mean squared error.")
        .equal_aspect()
        .mark(Mark::dots(points(&x)).color(Color::GREY).size(3.0).opacity(0.7))
        .mark(decoded("PCA", &pca, &x)?.color(Color::RED).dashed())
        .mark(decoded("autoencoder", &network, &x)?.color(Color::BLUE))
        .draw())
}

/// The line through the reconstructions of the rows, in the order of their codes.
fn decoded(name: &str, model: &impl Model<f64>, x: &Matrix<f64>) -> Result<Mark> {
    let mut codes = model.transform(x)?;
    codes.as_mut_slice().sort_by(f64::total_cmp);
    let line = Mark::line(points(&model.inverse_transform(&codes)?)).size(2.5);
    Ok(line.named(format!("{name}: {:.4}", model.reconstruction_error(x)?)))
}
