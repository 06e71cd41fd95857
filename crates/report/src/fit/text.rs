//! A fit on one screen.

use hotelling_analysis::words::{abridged, counted, listed, number, numbered, percent, table};
use hotelling_analysis::{Findings, Message, Setting, lines};
use hotelling_io::printable;

use super::dependencies::formulas;
use crate::components::{advice, count_of, strongest};
use crate::intervals;
use crate::loadings::loadings_as_text;

/// The share of the variance for which the summary counts components.
const MOST: f64 = 0.95;

/// The most dependencies, and the most rows of a further table, that are shown.
const FEW: usize = 3;
const SEVERAL: usize = 6;

/// The characters that a component's strongest features may take.
const STRONGEST_WIDTH: usize = 62;

pub fn summary(findings: &Findings) -> Message {
    let features = counted(findings.features().len(), "feature");
    let size = findings
        .rows
        .map_or(features.clone(), |rows| format!("{}, {features}", counted(rows, "row")));
    let mut all = vec![format!("{} of {}: {size}", findings.method, findings.naming.file).into()];
    all.push(format!("Features: {}", listed(findings.features())).into());
    all.extend(
        (!findings.labels.is_empty())
            .then(|| format!("Labels:   {}", listed(&findings.labels)).into()),
    );
    all.extend(findings.notes.iter().cloned());
    if !findings.shown_variances().is_empty() {
        all.push(format!("\n{}\n\n{}", component_table(findings), coverage(findings)).into());
    }
    all.extend(advice(findings).map(Message::from));
    all.extend(intervals::as_text(findings).map(|text| format!("\n{text}").into()));
    all.extend(loadings_as_text(findings).map(|tables| format!("\n{tables}").into()));
    for extra in &findings.tables {
        let header: Vec<_> = extra.header.iter().map(String::as_str).collect();
        let rows = extra.rows.iter().take(SEVERAL).cloned().collect();
        all.push(format!("\n{}:\n{}", extra.title, table(&header, 2..header.len(), rows)).into());
    }
    all.extend(findings.relations.iter().map(|sentence| sentence.as_str().into()));
    let formulas = formulas(findings).unwrap_or_default();
    all.extend(formulas.iter().take(FEW).map(|formula| formula.as_str().into()));
    if formulas.len() > FEW {
        let more = Message::from("There are more dependencies; ");
        all.push(more.then(Setting::Report).then(" lists them."));
    }
    lines(all)
}

fn component_table(findings: &Findings) -> String {
    // An autoencoder finds the span of the principal components, and not those themselves.
    let names = if findings.has_codes {
        numbered("axis ", findings.kept)
    } else {
        findings.component_names()
    };
    let (shares, running) = (findings.shares(), findings.running_shares());
    let row = |i: usize| {
        vec![
            names[i].clone(),
            number(findings.shown_variances()[i]),
            percent(shares[i], 4),
            percent(running[i], 4),
            strongest_features(findings, i),
        ]
    };
    let strongest = match (&findings.loadings, &findings.components) {
        (Some(_), _) => "strongest features, by their loadings",
        (None, Some(_)) => "strongest features, by their weights in a unit vector",
        (None, None) => "",
    };
    table(&["", "variance", "share", "cumulative", strongest], 1..4, abridged(findings.kept, row))
}

/// The largest loadings, as many as fit the line.
fn strongest_features(findings: &Findings, component: usize) -> String {
    let mut text = String::new();
    for (loading, column) in strongest(findings, component) {
        let term = format!("{loading:+.2} {}  ", printable(&findings.weighted_names()[column]));
        if !text.is_empty() && text.chars().count() + term.chars().count() > STRONGEST_WIDTH {
            break;
        }
        text += &term;
    }
    text.trim_end().to_owned()
}

fn coverage(findings: &Findings) -> String {
    if let Some(verdict) = findings.none_passed {
        return verdict.to_owned();
    }
    let share = percent(findings.running_shares()[findings.kept - 1], 4);
    let kept = format!("Kept {}, with {share} of the variance.", count_of(findings, findings.kept));
    // Rotated components carry less than the same number of unrotated ones, until the last.
    let mut sum = 0.0;
    let is_enough = |share: &f64| {
        sum += share;
        sum >= MOST
    };
    match findings.shares_of(&findings.variances).iter().position(is_enough) {
        Some(last) if last + 1 != findings.kept => {
            format!("{kept} {}% takes {}.", 100.0 * MOST, count_of(findings, last + 1))
        }
        _ => kept,
    }
}
