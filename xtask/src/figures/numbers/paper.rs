//! The numbers of the dictionary entry on PCA, all with divisor m.

use std::iter::zip;

use anyhow::{Result, ensure};
use hotelling::prelude::*;

use super::Claim;
use crate::figures::data::{Photo, Weather, standardized_pca};

/// A direction loads on a measurement that has over a hundredth of its squared length.
const NOTABLE_LOADING: f64 = 0.1;
/// The row of 1 February.
const FIRST_OF_FEBRUARY: usize = 31;

pub fn weather(weather: &Weather) -> Result<Vec<Claim>> {
    let (origin, days) = (&weather.origin, &weather.days);
    ensure!(days.rows() > FIRST_OF_FEBRUARY, "{} has only {} days", origin.name(), days.rows());
    let plane = Pca::options().ddof(0).fit(&weather.temperatures())?;
    let all = standardized_pca(days)?;
    let two = Pca::options().standardize(true).ddof(0).keep(Keep::Components(2)).fit(days)?;
    let (variance, last) = (all.explained_variance(), days.columns() - 1);

    let exact = |subject, theirs, ours| Claim::exact(origin, subject, theirs, ours);
    let rounded = |subject, theirs, ours| Claim::rounded(origin, subject, theirs, ours);
    let (sparse, kept) = weather.sparse_direction(4)?;
    let undefined = "no: not defined there";
    let february = days.row(FIRST_OF_FEBRUARY);
    Ok(vec![
        exact("Days", "366", days.rows().to_string()),
        exact(
            "Lowest and highest on 1 February (°C)",
            "-3.8, 10.4",
            format!("{:.1}, {:.1}", february[0], february[1]),
        ),
        rounded("λ₁ of the two temperatures (°C²)", "130.9", plane.explained_variance()[0]),
        rounded("λ₂ of the two temperatures (°C²)", "7.9", plane.explained_variance()[1]),
        rounded(
            "Share of two components of eight",
            "64%",
            two.explained_variance_ratio().iter().sum(),
        ),
        rounded("Their reconstruction error", "2.91", two.reconstruction_error(days)?),
        rounded("Largest eigenvalue", "3.62", variance[0]),
        rounded("Smallest eigenvalue", "6.5e-6", variance[last]),
        exact(
            "What its direction loads on",
            "lowest, highest, mean",
            loaded(all.components().row(last), NOTABLE_LOADING),
        ),
        rounded("Variance that four loadings keep", "81%", kept).apart(undefined),
        exact("The four", "lowest, highest, mean, sunshine", loaded(&sparse, 0.0)).apart(undefined),
    ])
}

/// The measurements whose loadings exceed `threshold` in magnitude.
fn loaded(loadings: &[f64], threshold: f64) -> String {
    let names = zip(Weather::NAMES, loadings).filter(|(_, loading)| loading.abs() > threshold);
    names.map(|(name, _)| name).collect::<Vec<_>>().join(", ")
}

pub fn photo(photo: &Photo) -> Result<Vec<Claim>> {
    let patches = photo.patches()?;
    let mut claims =
        vec![Claim::exact(&photo.origin, "Patches", "234", patches.count().to_string())];
    for (length, theirs) in zip(Photo::CODE_LENGTHS, ["29%", "24%", "21%"]) {
        let subject = format!("Unexplained by {length} numbers a patch");
        claims.push(Claim::rounded(
            &photo.origin,
            &subject,
            theirs,
            patches.compress(length)?.unexplained(),
        ));
    }
    Ok(claims)
}
