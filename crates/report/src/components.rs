//! What the text, the page and the pictures all say of a fit's components.

use hotelling_analysis::words::counted;
use hotelling_analysis::{Findings, Suggestion};

/// The most columns named for one component, and the least share of the largest loading that earns
/// a name.
const NAMED_LOADINGS: usize = 4;
const NAMED_SHARE: f64 = 1.0 / 3.0;

/// "3 components" or "1 factor".
pub fn count_of(findings: &Findings, count: usize) -> String {
    counted(count, findings.noun())
}

/// The suggested number of components and its reason, if advice was sought.
pub fn advice(findings: &Findings) -> Option<String> {
    let Suggestion { components, reason } = findings.suggestion?;
    Some(match components {
        Some(count) => format!("Suggested: {}. {reason}", counted(count, "component")),
        None => format!("No number of components is suggested. {reason}"),
    })
}

/// The few largest loadings of a component, with their columns.
pub fn strongest(findings: &Findings, component: usize) -> Vec<(f64, usize)> {
    let Some(weights) = findings.weights().map(|all| all.row(component)) else { return Vec::new() };
    let largest = weights.iter().fold(0.0, |largest: f64, weight| largest.max(weight.abs()));
    let mut loadings: Vec<_> = weights.iter().copied().zip(0..).collect();
    loadings.retain(|(loading, _)| loading.abs() > NAMED_SHARE * largest);
    // Loadings that print alike stay in the table's order.
    loadings.sort_by_key(|(loading, _)| -(loading.abs() / largest * 1e6).round() as i64);
    loadings.truncate(NAMED_LOADINGS);
    loadings
}
