//! The fit in plain words, as text that is not yet HTML.

use hotelling_analysis::words::{counted, level, listed, percent, thousands};
use hotelling_analysis::{Findings, Table};
use hotelling_plot::number;

use crate::components::{advice, count_of, strongest};
use crate::pictures::{Shown, drawn_shares, feature_name};

/// Which columns were fitted, and which were carried along.
pub fn columns(findings: &Findings) -> Vec<String> {
    let kinds = [("Features", findings.features()), ("Labels", &findings.labels)].into_iter();
    let present = kinds.filter(|(_, names)| !names.is_empty());
    present.map(|(kind, names)| format!("{kind}: {}.", listed(names))).collect()
}

/// The method and the size of the table.
pub fn subtitle(findings: &Findings) -> String {
    let columns = counted(findings.features().len(), "column");
    match findings.rows {
        Some(rows) => format!("{} of {} and {columns}", findings.method, counted(rows, "row")),
        None => format!("{} of {columns}", findings.method),
    }
}

/// What the fit found, a sentence or two for each finding.
pub fn sentences(findings: &Findings, shown: &Shown<'_>) -> Vec<String> {
    let sample = shown.is_sample().then(|| {
        "The pictures show a sample of the rows. That of the outlying rows adds the worst of all.".to_owned()
    });
    let found = [
        Some(variance(findings)),
        first_component(findings),
        advice(findings),
        outliers(findings),
        sample,
    ];
    found
        .into_iter()
        .flatten()
        .chain(findings.ties.iter().chain(&findings.relations).cloned())
        .collect()
}

fn variance(findings: &Findings) -> String {
    if let Some(verdict) = findings.none_passed {
        return verdict.to_owned();
    }
    let shares = drawn_shares(findings);
    let share_of = |count| shares.get(..count).map(|first| percent(first.iter().sum(), 1));
    let kept = count_of(findings, findings.kept);
    let whole = if findings.cleaned { "the cleaned table's variance" } else { "the variance" };
    match (share_of(findings.kept), share_of(2)) {
        (Some(all), Some(two)) if findings.kept > 2 => {
            format!("The model keeps {kept}, with {all} of {whole}. The first two carry {two}.")
        }
        (Some(all), _) => format!("The model keeps {kept}, with {all} of {whole}."),
        (None, _) => {
            format!("The model describes each row by {}.", counted(findings.kept, "number"))
        }
    }
}

fn first_component(findings: &Findings) -> Option<String> {
    findings.shown_loadings()?;
    let (rising, falling): (Vec<_>, Vec<_>) =
        strongest(findings, 0).into_iter().partition(|(weight, _)| *weight > 0.0);
    let trends = [("rises", rising), ("falls", falling)].into_iter();
    let trends: Vec<String> = trends
        .filter(|(_, columns)| !columns.is_empty())
        .map(|(verb, columns)| {
            format!(
                "{verb} with {}",
                in_a_sentence(
                    columns.into_iter().map(|(_, j)| feature_name(findings, j)).collect()
                )
            )
        })
        .collect();
    let first = findings.component_name(0);
    (!trends.is_empty())
        .then(|| format!("Going by its largest loadings, {first} {}.", trends.join(", and ")))
}

fn outliers(findings: &Findings) -> Option<String> {
    let (limits, rows) = findings.sample.limits.zip(findings.rows)?;
    let limit_count = limits.t2.iter().chain(&limits.q).count();
    let chance = (1.0 - limits.confidence.powi(limit_count as i32)) * rows as f64;
    (limit_count > 0).then(|| {
        format!(
            "{} {} beyond a {} control limit. In normally distributed data, chance alone would put about {} there.",
            counted(limits.rows_beyond, "row"),
            if limits.rows_beyond == 1 { "lies" } else { "lie" },
            level(limits.confidence),
            thousands(chance.round() as usize),
        )
    })
}

/// "a, b and c".
fn in_a_sentence(mut names: Vec<String>) -> String {
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// Each kept component's share and heaviest columns.
pub fn components(findings: &Findings) -> Option<Table> {
    let (shares, running) = (drawn_shares(findings), findings.running_shares());
    let row = |index: usize| {
        let term = |(weight, j)| format!("{} ({})", feature_name(findings, j), number(weight));
        let columns: Vec<String> = strongest(findings, index).into_iter().map(term).collect();
        let [share, total] = [shares[index], running[index]].map(|share| percent(share, 1));
        vec![findings.component_name(index), share, total, columns.join(", ")]
    };
    let rows: Vec<Vec<String>> = (0..findings.kept.min(shares.len())).map(row).collect();
    let largest = if findings.loadings.is_some() {
        "Largest loadings"
    } else {
        "Largest weights in its unit vector"
    };
    let header = ["", "Share", "Running total", largest].map(str::to_owned).into();
    let title = if findings.has_factors() { "Factors" } else { "Components" }.to_owned();
    (!rows.is_empty()).then_some(Table { title, header, rows })
}
