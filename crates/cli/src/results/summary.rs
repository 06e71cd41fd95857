//! A fit on one screen.

use hotelling_io::printable;

use super::Findings;

use crate::words::{abridged, counted, listed, number, percent, table};

/// The share of the variance for which the summary counts components.
const MOST: f64 = 0.95;

/// The most dependencies, and the most rows of a further table, that are shown.
const FEW: usize = 3;
const SEVERAL: usize = 6;

impl Findings {
    pub fn summary(&self) -> String {
        let features = counted(self.naming.features.len(), "feature");
        let size = self
            .rows
            .map_or(features.clone(), |rows| format!("{}, {features}", counted(rows, "row")));
        let mut lines = vec![format!("{} of {}: {size}", self.method, self.naming.file)];
        lines.push(format!("Features: {}", listed(&self.naming.features)));
        lines.extend(
            (!self.labels.is_empty()).then(|| format!("Labels:   {}", listed(&self.labels))),
        );
        lines.extend(self.notes.iter().cloned());
        if !self.variances.is_empty() {
            lines.push(format!("\n{}\n\n{}", self.component_table(), self.coverage()));
        }
        if let Some(extra) = &self.table {
            let header: Vec<_> = extra.header.iter().map(String::as_str).collect();
            let rows = extra.rows.iter().take(SEVERAL).cloned();
            lines.push(format!("\n{}:\n{}", extra.title, table(&header, 2..header.len(), rows)));
        }
        let dependencies = self.dependencies.as_deref().unwrap_or_default();
        for dependency in dependencies.iter().take(FEW) {
            lines.push(self.formula(dependency));
        }
        lines.extend(
            (dependencies.len() > FEW)
                .then(|| "There are more dependencies; --report lists them.".to_owned()),
        );
        lines.join("\n")
    }

    fn running_shares(&self) -> Vec<f64> {
        let add = |sum: &mut f64, share| {
            *sum += share;
            Some(*sum)
        };
        self.shares().into_iter().scan(0.0, add).collect()
    }

    fn component_table(&self) -> String {
        let (names, shares, running) = (self.score_names(), self.shares(), self.running_shares());
        let row = |i: usize| {
            vec![
                names[i].clone(),
                number(self.variances[i]),
                percent(shares[i]),
                percent(running[i]),
                self.strongest(i),
            ]
        };
        table(
            &["", "variance", "share", "cumulative", "strongest features"],
            1..4,
            abridged(self.kept, row),
        )
    }

    /// The largest loadings, as many as fit the line.
    fn strongest(&self, component: usize) -> String {
        let Some(components) = &self.components else { return String::new() };
        let mut loadings: Vec<_> =
            components.row(component).iter().zip(&self.naming.features).collect();
        // Loadings that print alike stay in the table's order.
        loadings.sort_by_key(|(loading, _)| -(loading.abs() * 1e6).round() as i64);
        let mut text = String::new();
        for (loading, name) in
            loadings.iter().take(4).filter(|(loading, _)| 5.0 * loading.abs() > loadings[0].0.abs())
        {
            let term = format!("{loading:+.2} {}  ", printable(name));
            if !text.is_empty() && text.chars().count() + term.chars().count() > 62 {
                break;
            }
            text += &term;
        }
        text.trim_end().to_owned()
    }

    fn coverage(&self) -> String {
        let running = self.running_shares();
        let kept = format!(
            "{}, with {} of the variance.",
            counted(self.kept, "component"),
            percent(running[self.kept - 1])
        );
        match running.iter().position(|&share| share >= MOST) {
            Some(last) if last + 1 != self.kept => {
                format!("Kept {kept} {}% takes {}.", 100.0 * MOST, counted(last + 1, "component"))
            }
            _ => format!("Kept {kept}"),
        }
    }
}
