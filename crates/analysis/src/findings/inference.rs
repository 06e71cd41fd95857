//! What is said of a fit's uncertainty: its intervals, and the test of a factor model.

use hotelling_interpret::{Axes, Intervals};
use hotelling_relatives::Goodness;
use serde_json::{Value, json};

use super::Findings;
use crate::words::{counted, number, p_value, thousands};

impl Findings {
    /// It comes after any rotation, since it goes by what is shown.
    pub(crate) fn set_intervals(&mut self, intervals: Intervals) {
        let ends = |[low, high]: &[Axes; 2], part: fn(&Axes) -> Value| json!({ "low": part(low), "high": part(high) });
        let (vectors, variances) =
            (|it: &Axes| it.vectors.iter_rows().collect(), |it: &Axes| json!(it.variances));
        let mut keys = json!({
            "explained_variance": ends(&intervals.components, variances),
            "explained_variance_ratio": ends(&intervals.components, |it| json!(it.shares)),
            "components": ends(&intervals.components, vectors),
        });
        if self.loadings.is_some() {
            keys["loadings"] = ends(&intervals.loadings, vectors);
        }
        if self.is_rotated {
            keys["rotated_variance"] = ends(&intervals.loadings, variances);
        }
        self.set("intervals", keys);

        let resamples = counted(intervals.resamples, "resample");
        self.note(format!(
            "The 95% intervals come from {resamples} of the rows, taken to be independent."
        ));
        if intervals.failures > 0 {
            let more = thousands(intervals.failures);
            self.note(format!("{more} more could not be fitted, and had no part in them."));
        }
        self.tell_of_ties(&intervals.ties);
        self.intervals = Some(intervals);
    }

    fn tell_of_ties(&mut self, ties: &[usize]) {
        for run in ties.chunk_by(|i, next| i + 1 == *next) {
            let (first, last) = (run[0], run[run.len() - 1] + 1);
            let link = if last == first + 1 { "and" } else { "to" };
            let names =
                format!("{} {link} {}", self.component_name(first), self.component_name(last));
            let advice = match (last == self.kept, self.is_rotated) {
                (true, true) => {
                    "before the rotation, so the kept ones would differ in another sample"
                }
                (true, false) => "apart, so what the last kept one shows is partly chance",
                (false, _) => "apart: read their span, and not each alone",
            };
            let apart = if self.is_rotated { "apart " } else { "" };
            self.ties.push(format!(
                "The variances of {names} are too close to tell their directions {apart}{advice}."
            ));
        }
    }

    /// The ends for the [`weights`](Self::weights), and for the variances that go with them.
    pub fn shown_intervals(&self) -> Option<&[Axes; 2]> {
        let intervals = self.intervals.as_ref()?;
        Some(if self.loadings.is_some() { &intervals.loadings } else { &intervals.components })
    }

    pub(crate) fn set_goodness(&mut self, goodness: Goodness) {
        let Goodness { chi_squared, degrees_of_freedom, p_value: p, rmsea, tli, bic } = goodness;
        let keys = json!({
            "chi_squared": chi_squared, "degrees_of_freedom": degrees_of_freedom, "p_value": p,
            "rmsea": rmsea, "tli": tli, "bic": bic,
        });
        self.set("fit", keys);
        let (degrees, statistic) = (thousands(degrees_of_freedom), number(chi_squared));
        self.note(format!(
            "Fit of the model: χ²({degrees}) = {statistic}, {}, RMSEA = {rmsea:.3}, TLI = {tli:.3}, BIC = {bic:.1}.",
            p_value(p)
        ));
        self.goodness = Some(goodness);
    }
}
