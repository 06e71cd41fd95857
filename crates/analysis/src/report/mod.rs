//! The findings as one self-contained page, and its pictures.

mod columns;
mod curves;
mod diagnostics;
mod groups;
mod html;
mod layout;
mod page;
mod rows;
mod scores;
mod scree;
mod summary;
#[cfg(test)]
mod tests;

use crate::findings::Findings;
use crate::message::Wording;
pub use html::Page;
pub use layout::{Plot, STACK_MARGIN, WIDE, WIDTH, largest_first};
use rows::Shown;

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

impl Findings {
    /// The findings as one HTML page, with no script and nothing to fetch.
    ///
    /// It shows rows only if the fit was asked for [`Detail::Report`](crate::Detail::Report).
    pub fn to_html(&self, wording: Wording<'_>) -> String {
        page::write(self, &self.plots(), wording)
    }

    /// The pictures of the page, for files of their own.
    pub fn plots(&self) -> Vec<Plot> {
        let even = Shown::evenly(self);
        let plots = [
            scree::plot(self),
            scores::plot(self, &even),
            scores::biplot(self, &even),
            columns::correlation_circle(self),
            columns::heat_map(self),
            diagnostics::plot(self, &Shown::with_outlying(self)),
            scores::grid(self, &even),
            curves::plot(self),
            scores::over_time(self, &even),
        ];
        let is_listed = |plot: &Plot| debug_assert!(Plot::NAMES.contains(&plot.name));
        plots.into_iter().flatten().inspect(is_listed).collect()
    }
}
