//! New rows against a saved model: T², Q, an alarm and the feature to blame, as the rows arrive.

mod history;
mod inspect;
mod limits;
mod page;

use hotelling::Matrix;
use hotelling_io::{Batch, OutputFile, Source, TableWriter};
use serde_json::json;

use crate::apply::{ModelFile, open_for};
use crate::error::Result;
use crate::message::{Message, lines};
use crate::naming::Naming;
use crate::observer::Observer;
use crate::outcome::Outcome;
use crate::settings::TableSettings;
use crate::words::{counted, level, listed, number, percent};
use history::History;
use inspect::Inspector;
use limits::Limits;

/// The summary leaves out a feature that is blamed this many times less often than the first.
const RARELY_BLAMED: u64 = 20;

/// How to judge new rows.
#[derive(Debug)]
pub struct MonitorSettings {
    /// How to read the new rows, and the normal ones.
    pub table: TableSettings,
    /// The chance that a normal row stays under a limit.
    pub confidence: f64,
    /// Normal rows to take the limits from, in place of the formulas for Gaussian ones.
    pub calibration: Option<Source>,
}

/// What [`monitor`] saw.
#[derive(Debug)]
pub struct Monitoring {
    naming: Naming,
    limits: Limits,
    history: History,
    notes: Vec<Message>,
    warnings: Vec<Message>,
}

/// Judges each row of a `table` by a saved `model`, in memory that does not grow with the rows.
///
/// # Errors
/// If the model is damaged or cannot give limits, a table lacks its columns, or the file cannot be
/// written.
pub fn monitor(
    model: Source,
    table: Source,
    mut settings: MonitorSettings,
    file: Option<OutputFile>,
    observer: &dyn Observer,
) -> Result<Monitoring> {
    let saved = ModelFile::read(model)?.load::<f64>()?;
    let (baseline, limits, mut warnings) = match settings.calibration.take() {
        Some(rows) => {
            // A sheet of labels belongs to the new rows alone.
            let mut reading = settings.table.clone();
            reading.read.labels = None;
            let normal = open_for(&saved, rows, &reading, observer)?;
            limits::calibrate(saved.model(), normal, settings.confidence)?
        }
        None => limits::by_formula(saved.model(), settings.confidence)?,
    };
    let inspector = Inspector { model: saved.model(), baseline, limits: &limits };

    settings.table.read.eager = true;
    // A pipe may never end, and its rows cannot be had again.
    let is_live = table.size().is_none();
    let mut input = open_for(&saved, table, &settings.table, observer)?;
    let schema = input.schema().clone();
    // In text the alarm is written as 0 or 1, without the decimals of a number.
    let is_array = file.as_ref().is_some_and(|file| file.has_extension("npy"));
    let headings = ["T2", "Q", "alarm", "blame"].map(String::from);
    let (numbers, texts) = headings.split_at(2 + usize::from(is_array));
    let open = |file| TableWriter::new(file, schema.dialect, &schema.labels, numbers, texts);
    let mut writer = file.map(open).transpose()?;
    let mut history = History::new(schema.features.len());
    input.each_batch("monitoring", &mut |rows: &Batch<f64>| {
        let inspection = inspector.inspect(rows.view())?;
        history.add(rows, &inspection);
        let Some(writer) = &mut writer else { return Ok(()) };
        let verdicts = &inspection.verdicts;
        let values = Matrix::from_fn(rows.rows(), numbers.len(), |i, j| {
            [verdicts[i].t2, verdicts[i].q, f64::from(verdicts[i].is_alarm())][j]
        });
        writer.write(values.as_slice(), |row| {
            let alarm = if verdicts[row].is_alarm() { "1" } else { "0" };
            rows.labels(row).chain([alarm, &schema.features[verdicts[row].blame]])
        })?;
        if is_live { Ok(writer.publish()?) } else { Ok(()) }
    })?;
    writer.into_iter().try_for_each(TableWriter::finish)?;

    history.finish();
    warnings.extend(input.warnings());
    Ok(Monitoring { notes: input.losses(), naming: input.naming, limits, history, warnings })
}

impl Monitoring {
    /// The counts and the limits, as text and as JSON.
    pub fn outcome(&self) -> Outcome {
        let json = json!({
            "rows": self.history.rows,
            "alarms": self.history.alarms,
            "t2_limit": self.limits.t2,
            "q_limit": self.limits.q,
        });
        let summary = lines([self.sentences(), self.notes.clone()].concat());
        Outcome { summary, json, warnings: self.warnings.clone() }
    }

    fn sentences(&self) -> Vec<Message> {
        let Self { history, limits, naming, .. } = self;
        let alarms = history.alarms as f64;
        let either =
            1.0 - limits.confidence.powi([limits.t2, limits.q].iter().flatten().count() as i32);
        let [t2, q] = [limits.t2, limits.q].map(|limit| limit.map_or("none".to_owned(), number));
        let mut sentences = vec![
            format!(
                "{} in {} of {} ({}). Normal rows would give about {}.",
                counted(history.alarms, "alarm"),
                counted(history.rows, "row"),
                naming.bare_file(),
                percent(alarms / history.rows.max(1) as f64, 1),
                percent(either, 1),
            ),
            format!("Limits at {}, {}: T² {t2}, Q {q}.", level(limits.confidence), limits.basis),
        ];
        sentences.extend(history.longest_runs.first().filter(|run| run.rows > 1).map(|run| {
            let (rows, place) = (counted(run.rows, "row"), naming.place);
            format!("The longest run of alarms has {rows}, from {place} {}.", run.start)
        }));
        let mut blamed = history.most_blamed();
        let most = blamed.first().map_or(0, |&(_, count)| count);
        blamed.retain(|&(_, count)| count * RARELY_BLAMED >= most);
        let blamed = blamed.into_iter().take(3).map(|(feature, count)| {
            format!("{} ({})", naming.features[feature], percent(count as f64 / alarms, 0))
        });
        if history.alarms > 0 {
            sentences.push(format!("Most often blamed: {}.", listed(&Vec::from_iter(blamed))));
        }
        sentences.into_iter().map(Message::from).collect()
    }
}
