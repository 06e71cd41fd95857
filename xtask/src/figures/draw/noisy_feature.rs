//! Four features measure one factor equally well, but for the noise of the last.

use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let mut lines = [(); 3].map(|()| Vec::new());
    for noise in (0..=8).map(|n| 0.25 + 0.5 * f64::from(n)) {
        let own = [0.25, 0.25, 0.25, noise];
        let c = Matrix::from_fn(4, 4, |i, j| if i == j { 1.0 + own[i] } else { 1.0 });
        let by_pca = |standardize| {
            let pca = Pca::options().components(1).standardize(standardize).fit_covariance(&c)?;
            anyhow::Ok(pca.components()[(0, 3)] * pca.explained_variance()[0].sqrt())
        };
        let factor = FactorAnalysis::options().components(1).fit_covariance(&c)?.loadings();
        let deviation = c[(3, 3)].sqrt();
        let loadings = [factor[(0, 3)] * deviation, by_pca(false)?, by_pca(true)? * deviation];
        zip(&mut lines, loadings).for_each(|(line, loading)| line.push((noise, loading)));
    }
    let names = ["factor analysis", "PCA", "standardised PCA"];
    Ok(Chart::new(
        Axis::linear("variance of the fourth feature's noise").including(0.0),
        Axis::linear("its loading, in its own unit").including(0.0),
    )
    .size(480.0, 300.0)
    .title("PCA takes a feature's noise for signal")
    .note("Four features have the true loading 1. Three have noise of variance 0.25.")
    .marks((0..3).flat_map(|index| dotted_line(&lines[index], index, Some(names[index]))))
    .draw())
}
