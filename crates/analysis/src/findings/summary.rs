//! A fit on one screen.

use hotelling_io::printable;

use super::{Findings, Suggestion};
use crate::message::{Message, lines};
use crate::remedy::Setting;
use crate::words::{abridged, counted, listed, number, numbered, percent, table};

/// The share of the variance for which the summary counts components.
const MOST: f64 = 0.95;

/// The most dependencies, and the most rows of a further table, that are shown.
const FEW: usize = 3;
const SEVERAL: usize = 6;

/// The characters that a component's strongest features may take.
const STRONGEST_WIDTH: usize = 62;

impl Findings {
    /// The findings as text for one screen, without the [`warnings`](Self::warnings).
    pub fn summary(&self) -> Message {
        let features = counted(self.features().len(), "feature");
        let size = self
            .rows
            .map_or(features.clone(), |rows| format!("{}, {features}", counted(rows, "row")));
        let mut all = vec![format!("{} of {}: {size}", self.method, self.naming.file).into()];
        all.push(message!["Features: ", listed(self.features())]);
        all.extend((!self.labels.is_empty()).then(|| message!["Labels:   ", listed(&self.labels)]));
        all.extend(self.notes.iter().cloned());
        if !self.shown_variances().is_empty() {
            all.push(format!("\n{}\n\n{}", self.component_table(), self.coverage()).into());
        }
        all.extend(self.advice().map(Message::from));
        all.extend(self.loadings_as_text().map(|tables| message!["\n", tables]));
        for extra in &self.tables {
            let header: Vec<_> = extra.header.iter().map(String::as_str).collect();
            let rows = extra.rows.iter().take(SEVERAL).cloned().collect();
            all.push(
                format!("\n{}:\n{}", extra.title, table(&header, 2..header.len(), rows)).into(),
            );
        }
        all.extend(self.relations.iter().map(|sentence| sentence.as_str().into()));
        let formulas = self.formulas().unwrap_or_default();
        all.extend(formulas.iter().take(FEW).map(|formula| formula.as_str().into()));
        if formulas.len() > FEW {
            all.push(message!["There are more dependencies; ", Setting::Report, " lists them."]);
        }
        lines(all)
    }

    /// The suggested number of components and its reason, if advice was sought.
    pub(crate) fn advice(&self) -> Option<String> {
        let Suggestion { components, reason } = self.suggestion?;
        Some(match components {
            Some(count) => format!("Suggested: {}. {reason}", counted(count, "component")),
            None => format!("No number of components is suggested. {reason}"),
        })
    }

    fn component_table(&self) -> String {
        // An autoencoder finds the span of the principal components, and not those themselves.
        let names = if self.has_codes { numbered("axis ", self.kept) } else { self.score_names() };
        let (shares, running) = (self.shares(), self.running_shares());
        let row = |i: usize| {
            vec![
                names[i].clone(),
                number(self.shown_variances()[i]),
                percent(shares[i], 4),
                percent(running[i], 4),
                self.strongest_features(i),
            ]
        };
        let strongest = match (&self.loadings, &self.components) {
            (Some(_), _) => "strongest features, by their loadings",
            (None, Some(_)) => "strongest features, by their weights in a unit vector",
            (None, None) => "",
        };
        table(&["", "variance", "share", "cumulative", strongest], 1..4, abridged(self.kept, row))
    }

    /// The largest loadings, as many as fit the line.
    fn strongest_features(&self, component: usize) -> String {
        let mut text = String::new();
        for (loading, column) in self.strongest(component) {
            let term = format!("{loading:+.2} {}  ", printable(&self.features()[column]));
            if !text.is_empty() && text.chars().count() + term.chars().count() > STRONGEST_WIDTH {
                break;
            }
            text += &term;
        }
        text.trim_end().to_owned()
    }

    fn coverage(&self) -> String {
        if let Some(verdict) = self.none_passed {
            return verdict.to_owned();
        }
        let share = percent(self.running_shares()[self.kept - 1], 4);
        let kept = format!("Kept {}, with {share} of the variance.", self.count_of(self.kept));
        // Rotated components carry less than the same number of unrotated ones, until the last.
        let mut sum = 0.0;
        let is_enough = |share: &f64| {
            sum += share;
            sum >= MOST
        };
        match self.shares_of(&self.variances).iter().position(is_enough) {
            Some(last) if last + 1 != self.kept => {
                format!("{kept} {}% takes {}.", 100.0 * MOST, self.count_of(last + 1))
            }
            _ => kept,
        }
    }
}
