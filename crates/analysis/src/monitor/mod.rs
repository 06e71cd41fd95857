//! New rows against a saved model: T², Q, an alarm and the feature to blame, as the rows arrive.

mod history;
mod limits;

use std::borrow::Cow;

use hotelling::Matrix;
use hotelling::monitor::{Monitor, Verdict};
use hotelling::saved::SavedModel;
use hotelling_io::{Batch, Missing, OutputFile, Source, TableWriter};

use crate::Setting;
use crate::apply::{ModelFile, open_for};
use crate::error::{Error, Result};
use crate::files::write_rows;
use crate::input::Input;
use crate::message::Message;
use crate::naming::Naming;
use crate::observer::Observer;
use crate::settings::{MissingRule, TableSettings};
use crate::words::counted;
pub use history::{History, Run, Stretch};
pub use limits::trusted_monitor;

/// How to judge new rows.
#[derive(Debug)]
pub struct MonitorSettings {
    /// How to read the new rows, and the normal ones.
    pub table: TableSettings,
    /// The chance that a normal row stays under a limit.
    pub confidence: f64,
    /// Normal rows to take the limits from, in place of the model's own.
    pub calibration: Option<Source>,
    /// Where to save the model again, with the limits of those rows.
    pub calibrated_model: Option<OutputFile>,
}

/// What [`monitor`] saw.
#[derive(Debug)]
pub struct Monitoring {
    /// What the input and its features are called.
    pub naming: Naming,
    /// The chance that a normal row stays under a limit.
    pub confidence: f64,
    /// Those of T² and Q.
    pub limits: [Option<f64>; 2],
    /// Where they come from, in a few words.
    pub basis: String,
    /// The share of normal rows that would raise an alarm.
    pub false_alarm_rate: f64,
    /// The alarms, and the course of T² and Q.
    pub history: History,
    /// The reader's notes, which the observer has been told.
    pub reading: Vec<Message>,
    /// The other notes.
    pub notes: Vec<Message>,
    /// What the user must not miss.
    pub warnings: Vec<Message>,
}

impl Monitoring {
    /// All that was left out, filled or read in a way of its own.
    pub fn notes(&self) -> Vec<Message> {
        [&self.reading[..], &self.notes].concat()
    }
}

/// Judges each row of a `table` by a saved `model`, in memory that does not grow with the rows.
///
/// # Errors
/// If the model is damaged, has no limits or overlooks many features, a table lacks its columns, or
/// a file cannot be written.
pub fn monitor(
    model: Source,
    table: Source,
    settings: MonitorSettings,
    file: Option<OutputFile>,
    observer: &dyn Observer,
) -> Result<Monitoring> {
    let MonitorSettings { table: mut reading, confidence, calibration, calibrated_model } =
        settings;
    let model_name = model.name().to_owned();
    let (mut saved, mut warnings) = (ModelFile::read(model)?.load::<f64>()?, Vec::new());
    if saved.model().variables().is_some() {
        let fault = "a model of categories or counts has no control limits; for its scores, use ";
        return Err(Error::in_file(&model_name, message![fault, Setting::Command.to("transform")]));
    }
    let mut normal_naming = None;
    if let Some(rows) = calibration {
        // A sheet of labels belongs to the new rows alone.
        let mut reading = reading.clone();
        reading.read.labels = None;
        let normal = open_for(&saved, rows, &reading, Missing::Keep, observer)?;
        normal_naming = Some(normal.naming.clone());
        let calibration;
        (calibration, warnings) = limits::calibrate(saved.model(), normal)?;
        saved = saved.with_calibration(&calibration).map_err(Error::about(&model_name))?;
    }
    let origin = normal_naming.as_ref().map_or(&model_name, |naming| &naming.file);
    let (monitor, unwatched) =
        trusted_monitor(&saved, confidence, reading.read.as_is, [&model_name, origin])?;
    warnings.extend(unwatched);
    if let Some(file) = calibrated_model {
        file.finish_with(saved.to_json().as_bytes())?;
    }

    reading.read.eager = true;
    // A pipe may never end, and its rows cannot be had again.
    let is_live = table.size().is_none();
    reading.read.keep_bad_rows = is_live;
    let mut input = open_for(&saved, table, &reading, Missing::Keep, observer)?;
    let history = watch(&monitor, &mut input, file, is_live)?;

    warnings.extend(about_gaps(&saved, &input, &reading, &history));
    // Without a rule, gaps are neither filled nor dropped, which the usual notes do not provide for.
    let gaps = if reading.missing.is_none() { std::mem::take(&mut input.tally.cells) } else { 0 };
    let gaps = (gaps > 0).then(|| format!("Did without {}.", counted(gaps, "missing cell")).into());
    Ok(Monitoring {
        reading: input.notes(),
        notes: gaps.into_iter().chain(input.losses()).collect(),
        naming: input.naming,
        limits: monitor.limits(),
        basis: limits::basis(&monitor, normal_naming.as_ref().map(Naming::bare_file)),
        false_alarm_rate: monitor.false_alarm_rate(),
        confidence,
        history,
        warnings,
    })
}

fn watch(
    monitor: &Monitor<'_, f64>,
    input: &mut Input<'_>,
    file: Option<OutputFile>,
    is_live: bool,
) -> Result<History> {
    let (schema, naming, observer) = (input.schema().clone(), input.naming.clone(), input.observer);
    // In text the alarm is written as 0 or 1, without the decimals of a number.
    let is_array = file.as_ref().is_some_and(|file| file.has_extension("npy"));
    let headings = ["T2", "Q", "alarm", "blame"].map(String::from);
    let (numbers, texts) = headings.split_at(2 + usize::from(is_array));
    let open = |file| TableWriter::new(file, schema.dialect, &schema.labels, numbers, texts);
    let mut writer = file.map(open).transpose()?;
    let mut history = History::new(schema.features.len());
    input.each_batch("monitoring", &mut |rows: &Batch<f64>| {
        let mut rows = Cow::Borrowed(rows);
        let verdicts = loop {
            match monitor.explain(&rows.view(), |which, parts| history.add_parts(which, parts)) {
                Err(hotelling::Error::OutputOverflow { row }) if is_live => {
                    let why =
                        format!("{} {}: its numbers are too large", naming.place, rows.place(row));
                    rows.to_mut().spoil(row, why.into());
                }
                verdicts => break verdicts?,
            }
        };
        let rows = &*rows;
        for (_, why) in rows.faults() {
            observer.note(&message![why.clone(), "; this row gets no verdict"]);
        }
        history.add(rows, &verdicts);
        let Some(writer) = &mut writer else { return Ok(()) };
        let values = Matrix::from_fn(rows.rows(), numbers.len(), |i, j| {
            let of = |it: Verdict| [it.statistics[0], it.statistics[1], it.is_alarm().into()][j];
            verdicts[i].map_or(f64::NAN, of)
        });
        write_rows(writer, rows, &values, &|row| {
            let of =
                |it: Verdict| [if it.is_alarm() { "1" } else { "0" }, &schema.features[it.blame]];
            rows.labels(row).chain(verdicts[row].map_or([""; 2], of))
        })?;
        if is_live { Ok(writer.publish()?) } else { Ok(()) }
    })?;
    writer.into_iter().try_for_each(TableWriter::finish)?;
    history.finish(|length, rows| monitor.chance_of_run(length, rows));
    Ok(history)
}

fn about_gaps(
    saved: &SavedModel<f64>,
    input: &Input<'_>,
    reading: &TableSettings,
    history: &History,
) -> Vec<Message> {
    let unjudged = history.first_unjudged.map(|first| {
        let (rows, place) = (counted(history.unjudged, "row"), input.naming.place);
        let why = match saved.model().linear_map() {
            Some(_) => "no numbers that could be used",
            None => "gaps or bad cells, which a model that is not linear cannot judge",
        };
        format!("There is no verdict on {rows} with {why}. The first is {place} {first}.").into()
    });
    let has_filled = reading.missing == Some(MissingRule::Mean) && input.tally.cells > 0;
    let filled = has_filled.then(|| {
        let harm =
            "A mean in a gap breaks the row's pattern, which raises false alarms. Leave out ";
        message![harm, Setting::Missing, " to judge each row on the cells that it has."]
    });
    unjudged.into_iter().chain(filled).collect()
}
