//! Loadings as psych and SPSS print them: what one deviation of a score adds to each column.
//!
//! Rotated models and factor analysis have these. They are no unit vectors, and for scaled columns
//! and uncorrelated scores they are correlations.

use hotelling::{Adequacy, Matrix, RotationMethod};
use serde_json::{Value, json};

use super::Findings;
use crate::Setting;
use crate::error::Result;
use crate::words::{number, p_value, thousands};

/// Scores that correlate by more than this have merged, and their loadings are large numbers that
/// cancel.
const MERGED: f64 = 0.99;

/// Kaiser's least measure of sampling adequacy.
const LEAST_KMO: f64 = 0.5;

/// What one deviation of each score adds to each column.
#[derive(Debug, Clone)]
pub struct Loadings {
    /// k x d. If the scores correlate, this is the *pattern*.
    pub matrix: Matrix<f64>,
    /// The variance that each accounts for.
    pub variances: Vec<f64>,
}

impl Findings {
    /// From now on the summary, the files and the pictures show these, and not the components.
    ///
    /// `correlations` are those of the components or factors with the columns, and `among_scores`
    /// those with each other.
    pub(crate) fn set_loadings(
        &mut self,
        loadings: Loadings,
        correlations: Matrix<f64>,
        among_scores: Matrix<f64>,
    ) {
        self.set("loadings", loadings.matrix.iter_rows().collect::<Value>());
        self.set("component_correlations", among_scores.iter_rows().collect::<Value>());
        self.kept = loadings.matrix.rows();
        self.keeps_distances = false;
        self.loadings = Some(loadings);
        self.correlations = Some(correlations);
        self.score_correlations = Some(among_scores);
    }

    /// Says how the loadings were rotated.
    pub(crate) fn set_rotation(&mut self, method: RotationMethod) {
        let name = format!("{method:?}").to_lowercase();
        let pattern = format!(
            ", so the {} may correlate, and the loadings are the pattern",
            self.axes_noun()
        );
        let oblique = if method.is_orthogonal() { "" } else { &pattern };
        self.is_rotated = true;
        self.note(format!("Rotated by {name}{oblique}."));
    }

    /// Refuses an oblique rotation that has turned two components into nearly the same one.
    pub(crate) fn check_rotation(&self) -> Result<()> {
        let Some(phi) = &self.score_correlations else { return Ok(()) };
        let mut pairs = (0..phi.rows()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let Some((i, j)) = pairs.find(|&pair| phi[pair].abs() > MERGED) else { return Ok(()) };
        let remedy =
            if self.scaled { Setting::Rotate.to("varimax") } else { Setting::Scale.into() };
        let (first, second) = (self.component_name(j), self.component_name(i));
        let fault = format!("this rotation makes {first} and {second} nearly the same; use ");
        Err(self.naming.error(message![fault, remedy, ", or keep fewer components"]))
    }

    /// Whether the model's axes are hidden factors, which its scores only estimate.
    pub fn has_factors(&self) -> bool {
        !self.uniquenesses.is_empty()
    }

    /// "component" or "factor".
    pub fn noun(&self) -> &'static str {
        if self.has_factors() { "factor" } else { "component" }
    }

    /// What an oblique rotation lets correlate.
    pub fn axes_noun(&self) -> &'static str {
        if self.has_factors() { "factors" } else { "scores" }
    }

    /// Whether any two components or factors correlate by enough to print.
    pub fn is_oblique(&self) -> bool {
        let Some(phi) = &self.score_correlations else { return false };
        (0..phi.rows()).any(|i| (0..i).any(|j| phi[(i, j)].abs() >= 0.005))
    }

    /// Says whether the columns have enough in common to look for factors behind them.
    pub(crate) fn set_adequacy(&mut self, adequacy: &Adequacy) {
        let test = adequacy.bartlett.map_or_else(String::new, |test| {
            let (statistic, p) = (test.chi_squared, test.p_value);
            let degrees = test.degrees_of_freedom;
            let keys =
                json!({ "chi_squared": statistic, "degrees_of_freedom": degrees, "p_value": p });
            self.set("bartlett", keys);
            let p = p_value(p);
            format!(" Bartlett's test: χ²({}) = {}, {p}.", thousands(degrees), number(statistic))
        });
        self.set("kmo", adequacy.kmo);
        self.feature_kmo.clone_from(&adequacy.feature_kmo);
        self.set("feature_kmo", adequacy.feature_kmo.clone());
        self.note(format!("Kaiser-Meyer-Olkin measure: {:.2}.{test}", adequacy.kmo));
        if adequacy.kmo < LEAST_KMO {
            self.warn(format!(
                "The Kaiser-Meyer-Olkin measure is under {LEAST_KMO}: the columns have too little \
                 in common for the loadings to mean much."
            ));
        }
    }
}
