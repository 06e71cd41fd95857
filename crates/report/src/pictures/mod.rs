//! The pictures of a fit, and what those of a monitoring share with them.

mod columns;
mod curves;
mod diagnostics;
mod groups;
mod layout;
mod rows;
mod scores;
mod scree;
mod supplements;
mod time;

use hotelling_analysis::Findings;

pub use diagnostics::table as outlying_rows;
pub use layout::{Plot, STACK_MARGIN, WIDE, WIDTH, drawn_shares, feature_name, largest_first};
pub use rows::Shown;
pub use time::time_axis;

impl Plot {
    /// The name of every picture that a fit may have.
    pub const NAMES: [&str; 9] = [
        "scree",
        "scores",
        "biplot",
        "correlations",
        "loadings",
        "outliers",
        "pairs",
        "curves",
        "time",
    ];
}

/// Those that the findings allow, in the order of the page.
pub fn plots(findings: &Findings) -> Vec<Plot> {
    let even = Shown::evenly(findings);
    let plots = [
        scree::plot(findings),
        scores::plot(findings, &even),
        scores::biplot(findings, &even),
        columns::correlation_circle(findings),
        columns::heat_map(findings),
        diagnostics::plot(findings, &Shown::with_outlying(findings)),
        scores::grid(findings, &even),
        curves::plot(findings),
        scores::over_time(findings, &even),
    ];
    let is_listed = |plot: &Plot| debug_assert!(Plot::NAMES.contains(&plot.name));
    plots.into_iter().flatten().inspect(is_listed).collect()
}
