//! The pictures of a fit, and what those of a monitoring share with them.

mod columns;
mod curves;
mod diagnostics;
mod groups;
mod intervals;
mod layout;
mod map;
mod rows;
mod scores;
mod scree;
mod spectra;
mod supplements;
mod time;

use hotelling_analysis::Findings;

pub use diagnostics::table as outlying_rows;
pub use layout::{Plot, STACK_MARGIN, WIDE, WIDTH, drawn_shares, feature_name, largest_first};
pub use rows::Shown;
use spectra::Spectra;
pub use time::time_axis;

impl Plot {
    /// The name of every picture that a fit may have.
    pub const NAMES: [&str; 12] = [
        "map",
        "spectra",
        "scree",
        "scores",
        "biplot",
        "correlations",
        "loadings",
        "intervals",
        "outliers",
        "pairs",
        "curves",
        "time",
    ];
}

/// Those that the findings allow, in the order of the page.
pub fn plots(findings: &Findings) -> Vec<Plot> {
    let even = Shown::evenly(findings);
    let has_map = findings.map.is_some();
    let spectra = (!has_map).then(|| Spectra::of(findings)).flatten();
    // The arrows of neighbouring wavelengths all coincide, so there the biplot comes last.
    let (biplot, last) =
        match (&spectra, (!has_map).then(|| scores::biplot(findings, &even)).flatten()) {
            (None, biplot) => (biplot, None),
            (Some(_), biplot) => (None, biplot),
        };
    let plots = [
        map::plot(findings, &even),
        spectra.as_ref().and_then(|spectra| spectra.rows(&even)),
        spectra.as_ref().and_then(Spectra::components),
        scree::plot(findings),
        scores::plot(findings, &even),
        biplot,
        columns::correlation_circle(findings),
        columns::heat_map(findings),
        intervals::plot(findings),
        diagnostics::plot(findings, &Shown::with_outlying(findings)),
        scores::grid(findings, &even),
        (spectra.is_none() && !has_map).then(|| curves::plot(findings)).flatten(),
        scores::over_time(findings, &even),
        last,
    ];
    let is_listed = |plot: &Plot| debug_assert!(Plot::NAMES.contains(&plot.name));
    plots.into_iter().flatten().inspect(is_listed).collect()
}
