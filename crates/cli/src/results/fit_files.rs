//! The outputs that every fit offers.

use std::path::Path;

use anyhow::Result;
use hotelling::saved::{AnyModel, SavedModel};
use hotelling::{Baseline, Model, Real};
use hotelling_io::{Batch, OutputFile};
use hotelling_plot::Report;

use super::report::write_plots;
use super::sample::Sample;
use super::{DiagnosticsFile, Findings, RowFile, Run, Watch, write_matrix};
use crate::args::ResultArgs;
use crate::console::warn;
use crate::input::{Input, Rows};

pub struct FitFiles<'a> {
    pub run: Run,
    args: &'a ResultArgs,
    scores: Option<OutputFile>,
    loadings: Option<OutputFile>,
    model: Option<OutputFile>,
    report: Option<OutputFile>,
    sample: Option<Report>,
}

impl<'a> FitFiles<'a> {
    pub fn open<P: AsRef<Path>>(
        inputs: impl IntoIterator<Item = P>,
        args: &'a ResultArgs,
    ) -> Result<Self> {
        let mut run = Run::new(inputs, args.json);
        if let Some(folder) = &args.plots {
            run.create_folder(folder)?;
        }
        Ok(Self {
            scores: run.optional(&args.scores)?,
            loadings: run.optional(&args.loadings)?,
            model: run.optional(&args.model)?,
            report: run.optional(&args.report)?,
            sample: None,
            args,
            run,
        })
    }

    pub fn draws(&self) -> bool {
        self.report.is_some() || self.args.plots.is_some()
    }

    /// Makes the one pass that scores, pictures and diagnostics need, if any of them is wanted.
    pub fn visit_rows<T: Real, M: Model<T> + Sync>(
        &mut self,
        mut rows: Rows<'_, T>,
        (model, findings): (&M, &Findings),
        watch: Option<Watch<'_, M>>,
        mut diagnostics: Option<DiagnosticsFile<'_, T>>,
    ) -> Result<()> {
        let (schema, count) = (rows.input.schema(), rows.input.table.tally().rows);
        let mut file = self
            .scores
            .take()
            .map(|file| RowFile::new(file, schema, &findings.score_names()))
            .transpose()?;
        let mut sample = watch.map(|watch| Sample::new(watch, schema, count)).transpose()?;
        if file.is_none() && sample.is_none() && diagnostics.is_none() {
            return Ok(());
        }
        rows.each_batch("scoring", |batch| {
            let scores = model.transform(&batch.view())?;
            file.iter_mut().try_for_each(|file| file.write(batch, &scores))?;
            sample.iter_mut().try_for_each(|sample| sample.add(batch, &scores))?;
            diagnostics.iter_mut().try_for_each(|file| file.write(batch, &scores))
        })?;
        self.sample = sample.map(Sample::finish);
        file.into_iter().try_for_each(RowFile::finish)?;
        diagnostics.into_iter().try_for_each(DiagnosticsFile::finish)
    }

    /// [`Self::visit_rows`] for a model whose rows are all in memory, and are its baseline.
    pub fn visit_held_rows<T: Real, M: Model<T> + Sync>(
        &mut self,
        input: &mut Input,
        rows: &Batch<T>,
        model: &M,
        findings: &mut Findings,
    ) -> Result<()> {
        let mut watch = None;
        if self.draws() {
            let baseline = Baseline::of(model, &rows.view())
                .map_err(|error| input.naming.explain_in(rows, error))?;
            watch = Some(Watch { model, components: findings.kept, baseline });
            if self.looks_for_dependencies(findings) {
                findings.find_dependencies(rows);
            }
        }
        self.visit_rows(Rows { input, held: Some(rows) }, (model, findings), watch, None)
    }

    /// The search takes O(d³) operations, which a report is worth for longer than a summary is.
    pub fn looks_for_dependencies(&self, findings: &Findings) -> bool {
        let most_columns = match (self.draws(), self.args.json) {
            (true, _) => 2500,
            (false, false) => 500,
            (false, true) => 0,
        };
        let columns = findings.naming.features.len();
        columns <= most_columns && findings.rows > Some(columns as u64)
    }

    /// Writes the rest, commits all, and prints.
    pub fn finish<T: Real>(
        mut self,
        findings: &Findings,
        model: impl Into<AnyModel<T>>,
    ) -> Result<()> {
        if self.draws() {
            let report = findings.report(self.sample.take().unwrap_or_default());
            if let Some(file) = self.report {
                file.finish_with(report.to_html().as_bytes())?;
            }
            if let Some(folder) = &self.args.plots {
                write_plots(&mut self.run, &report, folder, self.args.plot_format)?;
            }
        }
        if let Some((file, components)) = self.loadings.zip(findings.components.as_ref()) {
            let (features, loadings) =
                (("feature", &findings.naming.features[..]), components.transposed().to_matrix());
            write_matrix(
                file,
                findings.dialect,
                Some(features),
                &findings.score_names(),
                &loadings,
            )?;
        }
        if let Some(file) = self.model {
            file.finish_with(
                SavedModel::new(model, &findings.naming.features)?.to_json().as_bytes(),
            )?;
        }
        let printed = self.run.finish(|| findings.to_json(), || findings.summary());
        warn(&findings.warnings);
        printed
    }
}
