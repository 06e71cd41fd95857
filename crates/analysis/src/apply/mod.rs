//! A saved model applied to new rows, in one streaming pass.

mod absent;
mod columns;

use hotelling::saved::SavedModel;
use hotelling::{AnyModel, Interpret, Model, Real};
use hotelling_io::{Categories, Missing, OutputFile, Precision, ReadOptions, Source};

use crate::Setting;
use crate::empty_rows::EmptyRows;
use crate::error::{Error, Result};
use crate::files::RowFile;
use crate::input::{Gaps, Input, Rows};
use crate::message::lines;
use crate::observer::Observer;
use crate::outcome::Outcome;
use crate::restore::Restorer;
use crate::settings::{MissingRule, TableSettings};
use crate::words::{counted, numbered};
use columns::Columns;

/// What to make of each row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Application {
    /// Its scores.
    Transform,
    /// The row that the model rebuilds from its scores.
    Reconstruct,
}

/// Writes to `file` what a saved `model` makes of each row of a `table`.
///
/// # Errors
/// If the model is damaged, the table lacks its columns, or the file cannot be written.
pub fn apply(
    application: Application,
    model: Source,
    table: Source,
    settings: &TableSettings,
    file: OutputFile,
    observer: &dyn Observer,
) -> Result<Outcome> {
    let model = ModelFile::read(model)?;
    let saved = model.load::<f64>()?;
    if application == Application::Reconstruct && !saved.model().rebuilds_rows() {
        if saved.model().variables().is_some() {
            return Err(Error::in_file(&model.name, hotelling::Error::Recoded.to_string()));
        }
        let instead = message![Setting::Command.to("autoencoder"), " fits a curve that has one"];
        let fault = message![hotelling::Error::NoInverse.to_string(), "; ", instead];
        return Err(Error::in_file(&model.name, fault));
    }
    let gaps = if saved.model().takes_gaps() { Missing::Keep } else { Missing::Refuse };
    let mut settings = settings.clone();
    if application == Application::Transform {
        settings.read.model_labels = saved.supplementary().to_vec();
    }
    let settings = &settings;
    let mut input = open_for(&saved, table, settings, gaps, observer)?;
    let columns = match application {
        Application::Transform => Columns::in_order(numbered("PC", saved.model().code_length())),
        Application::Reconstruct => Columns::rebuilt(&saved, input.schema(), settings, &file),
    };
    let restorer =
        Restorer(saved.preparation().filter(|_| application == Application::Reconstruct));
    let job = (application, columns, restorer);
    let empty = match input.schema().precision {
        Precision::Double => write(saved.model(), job, &mut input, file),
        Precision::Single => write(model.load::<f32>()?.model(), job, &mut input, file),
    }?;

    let rows = counted(input.rows(), "row");
    let done = if application == Application::Transform { "Scored" } else { "Rebuilt" };
    let first = format!("{done} {rows} of {}.", input.naming.file).into();
    let summary = lines([vec![first], input.losses(), Vec::from_iter(restorer.note())].concat());
    let warnings = Vec::from_iter(empty.warning(&input.naming));
    Ok(Outcome { summary, warnings, ..Outcome::default() })
}

/// The text of a saved model, which loads in either number type.
pub struct ModelFile {
    name: String,
    json: String,
}

impl ModelFile {
    pub fn read(source: Source) -> Result<Self> {
        let mut source = source.rewindable()?;
        let name = source.name().to_owned();
        if !source.is_saved_file()? {
            let order = message![Setting::Model, " saved comes first, and then the table"];
            return Err(Error::in_file(
                &name,
                message!["this is not a model; the file that ", order],
            ));
        }
        Ok(Self { name, json: source.read_json()? })
    }

    pub fn load<T: Real>(&self) -> Result<SavedModel<T>> {
        SavedModel::from_json(self.json.as_str()).map_err(Error::about(&self.name))
    }
}

/// Opens a table so that its batches have the columns of a model. `unless_given` is the policy on
/// gaps without a rule.
pub fn open_for<'a>(
    saved: &SavedModel<f64>,
    table: Source,
    settings: &TableSettings,
    unless_given: Missing,
    observer: &'a dyn Observer,
) -> Result<Input<'a>> {
    let options = settings.options(unless_given);
    let variables = saved.model().variables();
    let kinds = Vec::from_iter(variables.into_iter().flatten().map(|it| it.categories().is_some()));
    let options = ReadOptions {
        categories: if kinds.contains(&true) {
            Categories::OfModel(kinds)
        } else {
            Categories::None
        },
        model_features: saved.input_features().to_vec(),
        model_columns: saved.table_columns().unwrap_or_default().to_vec(),
        model_units: saved.units().unwrap_or_default().to_vec(),
        model_spares: absent::spare_columns(saved),
        gaps: [saved.gap_codes(), &options.gaps].concat(),
        ..options
    };
    let mut input = Input::open(table, &options, settings.missing, observer)?;
    if let Some(variables) = variables {
        input.set_coding(variables.iter().cloned().enumerate().collect(), Vec::new());
    }
    let narrowed = absent::narrowed(saved, &mut input, settings.missing)?;
    let saved = narrowed.as_ref().unwrap_or(saved);
    if let Some(preparation) = saved.preparation() {
        input.set_preparation(preparation.clone());
    }
    if settings.missing == Some(MissingRule::Mean) {
        input.gaps = means(saved, input.starting_rows() > 0).map_or(Gaps::LacksMeans, Gaps::Fill);
    }
    Ok(input)
}

/// What fills a gap in each of the file's features, or in their differences.
fn means(saved: &SavedModel<f64>, of_differences: bool) -> Option<Vec<f64>> {
    let own = saved.model().has_means().then(|| saved.model().mean());
    match saved.preparation() {
        Some(preparation) if of_differences => {
            let mut means = vec![0.0; preparation.columns()];
            preparation.kept().iter().zip(own?).for_each(|(&column, &mean)| means[column] = mean);
            Some(means)
        }
        Some(_) => saved.table_means().map(Vec::from),
        None => saved.table_means().or(own).map(Vec::from),
    }
}

fn write<T: Real>(
    model: &AnyModel<T>,
    (application, columns, restorer): (Application, Columns, Restorer<'_>),
    input: &mut Input<'_>,
    file: OutputFile,
) -> Result<EmptyRows> {
    let mut file = RowFile::new(file, input.schema(), &restorer.names(&columns.names))?;
    let mut empty = EmptyRows::default();
    // Rebuilt rows are dense, and so are made a batch at a time.
    if application == Application::Transform
        && let Some(table) = input.read_sparse::<T>()?
    {
        let scores = input.naming.locate(table.labels(), Rows::Sparse(&table).scores(model))?;
        file.write(table.labels(), &scores)?;
        return file.finish().and(Ok(empty));
    }
    let estimates_gaps = model.pca().filter(|_| input.rule == Some(MissingRule::Pairwise));
    input.each_batch("applying", &mut |rows| {
        empty.add(rows);
        let scores = match estimates_gaps {
            Some(pca) => model.transform(&pca.fill(&rows.view())?)?,
            None => model.transform(&rows.view())?,
        };
        match application {
            Application::Transform => file.write(rows, &scores),
            Application::Reconstruct => {
                let rebuilt = restorer.values(model.inverse_transform(&scores)?)?;
                file.write(rows, &columns.arranged(rebuilt))
            }
        }
    })?;
    file.finish().and(Ok(empty))
}
