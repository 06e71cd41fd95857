//! Near-exact dependencies among the columns, as formulas.

use hotelling::{Dependency, Moments, Real};
use hotelling_io::{Batch, printable};

use super::Findings;
use crate::commands::push;
use crate::words::{counted, rounded};

const NAMED_TERMS: usize = 5;

/// "Dependency: mean ≈ 0.5·low + 0.5·high − 0.02 (leaves 0.3% of its variance)"
pub(super) fn formula(dependency: &Dependency, names: &[String]) -> String {
    let signed = |value: f64| {
        format!(" {} {}", if value < 0.0 { '−' } else { '+' }, rounded(value.abs(), 4))
    };
    let terms = dependency.terms();
    let named = terms.iter().take(NAMED_TERMS);
    let mut sum: String = named
        .map(|&(column, weight)| format!("{}·{}", signed(weight), printable(&names[column])))
        .collect();
    if terms.len() > NAMED_TERMS {
        sum += &format!(" + {}", counted(terms.len() - NAMED_TERMS, "more term"));
    }
    if dependency.intercept() != 0.0 {
        sum += &signed(dependency.intercept());
    }
    let (column, sum) =
        (printable(&names[dependency.column()]), sum.strip_prefix(" +").unwrap_or(&sum));
    match dependency.unexplained() {
        0.0 => format!("Exact dependency: {column} ={sum}"),
        share => format!(
            "Near-exact dependency: {column} ≈{sum}, up to {}% of its variance",
            rounded(100.0 * share, 2)
        ),
    }
}

impl Findings {
    /// Rows with gaps have no moments, and then nothing is found out.
    pub fn find_dependencies<T: Real>(&mut self, rows: &Batch<T>) {
        let mut moments = Moments::new(self.naming.features.len());
        self.dependencies = push(&mut moments, rows).and_then(|()| moments.dependencies()).ok();
    }

    /// The dependency as a sum that is nearly constant, which is how a report shows it.
    pub(super) fn as_sum(&self, dependency: &Dependency) -> hotelling_plot::Dependency {
        let (names, column) = (&self.naming.features, dependency.column());
        let others =
            dependency.terms().iter().map(|&(other, weight)| (-weight, names[other].clone()));
        hotelling_plot::Dependency {
            terms: [(1.0, names[column].clone())].into_iter().chain(others).collect(),
            share: dependency.unexplained() * self.deviations[column].powi(2)
                / self.deviations.iter().map(|deviation| deviation * deviation).sum::<f64>(),
        }
    }
}
