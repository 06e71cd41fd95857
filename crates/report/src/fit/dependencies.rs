//! Near-exact dependencies among the columns, as formulas.

use hotelling::Dependency;
use hotelling_analysis::Findings;
use hotelling_analysis::words::{counted, rounded};
use hotelling_io::printable;

const NAMED_TERMS: usize = 5;

/// A line for each dependency, or `None` if nobody looked.
pub fn formulas(findings: &Findings) -> Option<Vec<String>> {
    Some(findings.dependencies.as_ref()?.iter().map(|one| formula(findings, one)).collect())
}

/// "Near-exact dependency: mean ≈ 0.5·low + 0.5·high − 0.02, up to 0.3% of its variance"
fn formula(findings: &Findings, dependency: &Dependency) -> String {
    let name = |column: usize| printable(&findings.naming.features[column]);
    let signed = |value: f64| {
        format!(" {} {}", if value < 0.0 { '−' } else { '+' }, rounded(value.abs(), 4))
    };
    let (column, terms) = (dependency.column(), dependency.terms());
    let term = |&(other, weight): &(usize, f64)| {
        format!("{}·", signed(weight)).replace(" 1·", " ") + &name(other)
    };
    let mut sum: String = terms.iter().take(NAMED_TERMS).map(term).collect();
    if terms.len() > NAMED_TERMS {
        sum += &format!(" + {}", counted(terms.len() - NAMED_TERMS, "more term"));
    }
    // A smaller constant is the rounding of the means.
    if dependency.intercept().abs() > 1e-12 * findings.deviations[column] {
        sum += &signed(dependency.intercept());
    }
    let (column, sum) = (name(column), sum.strip_prefix(" +").unwrap_or(&sum));
    match dependency.unexplained() {
        0.0 => format!("Exact dependency: {column} ={sum}"),
        share => format!(
            "Near-exact dependency: {column} ≈{sum}, up to {}% of its variance",
            rounded(100.0 * share, 2)
        ),
    }
}
