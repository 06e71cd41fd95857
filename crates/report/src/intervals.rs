//! A bootstrap's intervals, as tables.

use hotelling_analysis::words::{abridged, number, percent, rounded, table};
use hotelling_analysis::{Findings, Table};
use hotelling_plot::printable;

use crate::components::strongest;
use crate::loadings::sorted_features;

/// The most components in the page's table of loadings, and the features that the summary names.
const MOST_COMPONENTS: usize = 6;
const NAMED: usize = 2;

/// "0.31 to 0.52", for one weight.
fn of_weight(findings: &Findings, component: usize, feature: usize) -> Option<String> {
    let ends = findings.shown_intervals()?.each_ref().map(|end| end.vectors[(component, feature)]);
    let [low, high] = ends.map(|end| weight(findings, end));
    Some(format!("{low} to {high}"))
}

fn weight(findings: &Findings, value: f64) -> String {
    match findings.scaled || findings.loadings.is_none() {
        true => format!("{value:.2}"),
        false => rounded(value, 3),
    }
}

/// Those of each component's variance and share, and of its strongest features.
fn of_components(findings: &Findings) -> Option<Table> {
    let [low, high] = findings.shown_intervals()?;
    let row = |i: usize| {
        let named = strongest(findings, i).into_iter().take(NAMED).filter_map(|(_, j)| {
            Some(format!("{} {}", printable(&findings.features()[j]), of_weight(findings, i, j)?))
        });
        vec![
            findings.component_name(i),
            format!("{} to {}", number(low.variances[i]), number(high.variances[i])),
            format!("{} to {}", percent(low.shares[i], 1), percent(high.shares[i], 1)),
            Vec::from_iter(named).join(", "),
        ]
    };
    let header = ["", "variance", "share", "strongest features"].map(str::to_owned).into();
    Some(Table { title: "95% intervals".into(), header, rows: abridged(findings.kept, row) })
}

/// Every weight of the first components, with its interval.
fn of_weights(findings: &Findings, most_features: usize) -> Option<Table> {
    findings.shown_intervals()?;
    let (weights, shown) = (findings.weights()?, findings.kept.min(MOST_COMPONENTS));
    let cell = |i, j| {
        Some(format!("{} ({})", weight(findings, weights[(i, j)]), of_weight(findings, i, j)?))
    };
    let row = |&j: &usize| {
        let name = Some(printable(&findings.features()[j]));
        [name].into_iter().chain((0..shown).map(|i| cell(i, j))).collect()
    };
    let header = [String::new()].into_iter().chain((0..shown).map(|i| findings.component_name(i)));
    let features = sorted_features(findings, weights);
    let rows = features.iter().take(most_features).map(row).collect::<Option<_>>()?;
    let is_whole = features.len() <= most_features && shown == findings.kept;
    let title = format!(
        "{}, with their 95% intervals",
        if is_whole { "Loadings" } else { "The first loadings" }
    );
    Some(Table { title, header: header.collect(), rows })
}

/// For the page. It has room for the weights of so many features.
pub fn tables(findings: &Findings, most_features: usize) -> Vec<Table> {
    of_components(findings).into_iter().chain(of_weights(findings, most_features)).collect()
}

/// For the summary, with what is said of variances that are too close.
pub fn as_text(findings: &Findings) -> Option<String> {
    let Table { title, header, rows } = of_components(findings)?;
    let header = Vec::from_iter(header.iter().map(String::as_str));
    let ties = findings.ties.iter().map(|sentence| format!("\n{sentence}"));
    Some(format!("{title}:\n{}{}", table(&header, 1..3, rows), String::from_iter(ties)))
}
