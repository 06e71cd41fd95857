//! The fit in plain words, as text that is not yet HTML.

use super::rows::Shown;
use super::{Report, Table, largest_first};
use crate::text;

/// The most columns named for one component.
const NAMED_LOADINGS: usize = 4;

/// The method and the size of the table.
pub fn subtitle(report: &Report) -> String {
    let columns = text::counted(report.features.len(), "column");
    match report.row_count {
        Some(rows) => format!("{} of {} and {columns}", report.method, text::counted(rows, "row")),
        None => format!("{} of {columns}", report.method),
    }
}

/// What the fit found, a sentence or two for each finding.
pub fn findings(report: &Report, shown: &Shown<'_>) -> Vec<String> {
    let sample = shown.is_sample().then(|| {
        "The pictures show a sample of the rows. That of the outlying rows adds the worst of all.".to_owned()
    });
    let found = [
        Some(variance(report)),
        first_component(report),
        suggestion(report),
        outliers(report),
        sample,
    ];
    found.into_iter().flatten().collect()
}

fn variance(report: &Report) -> String {
    let share_of =
        |count| report.shares.get(..count).map(|shares| text::percent(shares.iter().sum()));
    let kept = text::counted(report.kept, "component");
    match (share_of(report.kept), share_of(2)) {
        (Some(all), Some(two)) if report.kept > 2 => {
            format!(
                "The model keeps {kept}, with {all} of the variance. The first two carry {two}."
            )
        }
        (Some(all), _) => format!("The model keeps {kept}, with {all} of the variance."),
        (None, _) => {
            format!("The model describes each row by {}.", text::counted(report.kept, "number"))
        }
    }
}

fn first_component(report: &Report) -> Option<String> {
    let heaviest = heaviest(report, 0);
    let (rising, falling): (Vec<_>, Vec<_>) =
        heaviest.into_iter().partition(|(weight, _)| *weight > 0.0);
    let trends = [("rises", rising), ("falls", falling)].into_iter();
    let trends: Vec<String> = trends
        .filter(|(_, columns)| !columns.is_empty())
        .map(|(verb, columns)| {
            format!("{verb} with {}", listed(columns.into_iter().map(|(_, name)| name).collect()))
        })
        .collect();
    let first = report.component_name(0);
    (!trends.is_empty())
        .then(|| format!("Going by its largest loadings, {first} {}.", trends.join(", and ")))
}

pub fn suggestion(report: &Report) -> Option<String> {
    let suggestion = report.suggestion.as_ref()?;
    let count = text::counted(suggestion.components, "component");
    Some(format!("Suggested: {count}. {}", suggestion.reason))
}

fn outliers(report: &Report) -> Option<String> {
    let (limits, rows) = report.limits.zip(report.row_count)?;
    let limit_count = limits.t2.iter().chain(&limits.q).count();
    let chance = (1.0 - limits.confidence.powi(limit_count as i32)) * rows as f64;
    (limit_count > 0).then(|| {
        format!(
            "{} {} beyond a {} control limit. In normally distributed data, chance alone would put about {} there.",
            text::counted(limits.rows_beyond, "row"),
            if limits.rows_beyond == 1 { "lies" } else { "lie" },
            text::level(limits.confidence),
            text::thousands(chance.round() as usize),
        )
    })
}

/// The few largest loadings of a component with their columns' names, leaving out any under a
/// third of the largest.
fn heaviest(report: &Report, component: usize) -> Vec<(f64, String)> {
    let Some(loadings) = report.loadings.as_ref().filter(|matrix| component < matrix.rows()) else {
        return Vec::new();
    };
    let weights = loadings.row(component);
    let order = largest_first(weights.len(), |j| weights[j].abs());
    let heavy = order
        .iter()
        .take(NAMED_LOADINGS)
        .filter(|&&j| 3.0 * weights[j].abs() > weights[order[0]].abs());
    heavy.map(|&j| (weights[j], report.feature_name(j))).collect()
}

/// "a, b and c".
fn listed(mut names: Vec<String>) -> String {
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// Each kept component's share and heaviest columns.
pub fn components(report: &Report) -> Option<Table> {
    let mut total = 0.0;
    let row = |(index, &share): (usize, &f64)| {
        total += share;
        let heaviest = heaviest(report, index).into_iter();
        let columns: Vec<String> =
            heaviest.map(|(weight, name)| format!("{name} ({})", text::number(weight))).collect();
        vec![
            report.component_name(index),
            text::percent(share),
            text::percent(total),
            columns.join(", "),
        ]
    };
    let rows: Vec<Vec<String>> =
        report.shares.iter().take(report.kept).enumerate().map(row).collect();
    let header = ["", "Share", "Running total", "Largest loadings"].map(str::to_owned).into();
    (!rows.is_empty()).then(|| Table { title: "Components".to_owned(), header, rows })
}
