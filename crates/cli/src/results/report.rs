//! Findings as a page and as pictures.

use std::path::Path;

use anyhow::Result;
use hotelling_plot::Report;

use super::{Findings, Run};
use crate::args::PlotFormat;
use crate::words::listed;

impl Findings {
    /// Completes a report that holds only a `sample` of rows, if that.
    pub(super) fn report(&self, sample: Report) -> Report {
        let mut notes = vec![format!("Features: {}.", listed(&self.naming.features))];
        notes.extend(
            (!self.labels.is_empty()).then(|| format!("Labels: {}.", listed(&self.labels))),
        );
        notes.extend(self.notes.iter().cloned());
        // A page is passed around, and the folders above the file are nobody's business.
        let title = Path::new(&self.naming.file)
            .file_name()
            .map(|name| name.to_string_lossy().into_owned());
        Report {
            title: title.unwrap_or_default(),
            method: self.method.to_owned(),
            row_count: self.rows.and_then(|rows| rows.try_into().ok()),
            features: self.naming.features.clone(),
            notes,
            warnings: self.warnings.clone(),
            kept: self.kept,
            shares: if self.scores_follow_components { self.shares() } else { Vec::new() },
            suggestion: self.suggestion.clone(),
            loadings: self.components.clone().filter(|_| self.scores_follow_components),
            correlations: self.correlations.clone(),
            dependencies: self
                .dependencies
                .as_ref()
                .map(|all| all.iter().map(|one| self.formula(one)).collect()),
            tables: Vec::from_iter(self.table.clone()),
            ..sample
        }
    }
}

pub(super) fn write_plots(
    run: &mut Run,
    report: &Report,
    folder: &Path,
    format: PlotFormat,
) -> Result<()> {
    for plot in report.plots() {
        let (extension, bytes) = match format {
            PlotFormat::Svg => ("svg", plot.picture.to_svg().into_bytes()),
            PlotFormat::Png => ("png", plot.picture.to_png(2)?),
        };
        run.create(&folder.join(plot.name).with_extension(extension))?.finish_with(&bytes)?;
    }
    Ok(())
}
