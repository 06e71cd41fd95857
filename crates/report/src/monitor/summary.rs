//! A monitoring as text and as JSON.

use hotelling_analysis::words::{counted, level, listed, number, percent};
use hotelling_analysis::{Message, Monitoring, Run};
use serde_json::{Value, json};

use crate::{Wording, worded};

/// The summary leaves out a feature that is blamed this many times less often than the first.
const RARELY_BLAMED: u64 = 20;
/// A run of alarms is sustained if normal rows, as many as were judged, hold one so long with less
/// than this chance.
const UNLIKELY: f64 = 0.01;

pub fn to_json(seen: &Monitoring, wording: Wording<'_>) -> Value {
    let run = first_sustained_run(seen).map(|run| {
        let blame = &seen.naming.features[run.blame];
        json!({ "start": run.start, "rows": run.rows, "blame": blame, "chance": run.chance })
    });
    json!({
        "rows": seen.history.rows + seen.history.unjudged,
        "unjudged": seen.history.unjudged,
        "alarms": seen.history.alarms,
        "t2_limit": seen.limits[0],
        "q_limit": seen.limits[1],
        "first_sustained_run": run,
        "notes": worded(&seen.notes(), wording),
    })
}

fn first_sustained_run(seen: &Monitoring) -> Option<&Run> {
    seen.history.record_runs.iter().find(|run| run.rows > 1 && run.chance < UNLIKELY)
}

pub fn sentences(seen: &Monitoring) -> Vec<Message> {
    let Monitoring { history, naming, .. } = seen;
    let alarms = history.alarms as f64;
    let [t2, q] = seen.limits.map(|limit| limit.map_or("none".to_owned(), number));
    let mut sentences = vec![
        format!(
            "{} in {} of {} ({}). Normal rows would give about {}.",
            counted(history.alarms, "alarm"),
            counted(history.rows, "row"),
            naming.bare_file(),
            percent(alarms / history.rows.max(1) as f64, 1),
            percent(seen.false_alarm_rate, 1),
        ),
        format!("Limits at {}, {}: T² {t2}, Q {q}.", level(seen.confidence), seen.basis),
    ];
    sentences.extend(runs_in_words(seen));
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

fn runs_in_words(seen: &Monitoring) -> Option<String> {
    let told =
        |run: &Run| format!("has {}, from {}", counted(run.rows, "row"), start_of(seen, run));
    let longest = seen.history.longest_runs.first().filter(|run| run.rows > 1)?;
    let (run, lead) = match first_sustained_run(seen) {
        Some(run) => {
            let blame = &seen.naming.features[run.blame];
            (
                run,
                format!(
                    "The first sustained run of alarms {}, and begins with {blame}.",
                    told(run)
                ),
            )
        }
        None => (longest, format!("No run of alarms is sustained. The longest {}.", told(longest))),
    };
    let chance = chance_in_words(run.chance);
    let later = (longest.rows > run.rows).then(|| format!(" The longest run {}.", told(longest)));
    let later = later.unwrap_or_default();
    Some(format!("{lead} The chance of such a run in as many normal rows is {chance}.{later}"))
}

/// Where a run begins, by its label too if it has one.
pub fn start_of(seen: &Monitoring, run: &Run) -> String {
    let place = format!("{} {}", seen.naming.place, run.start);
    let label = run.label.as_deref().filter(|label| !label.is_empty());
    label.map_or(place.clone(), |label| format!("{place} ({})", hotelling_io::printable(label)))
}

/// The chance is an approximation, so neither end of its range gets digits.
pub(super) fn chance_in_words(chance: f64) -> String {
    match chance {
        ..0.001 => "under 0.1%".into(),
        ..0.5 => format!("about {}", percent(chance, usize::from(chance < UNLIKELY))),
        _ => "over 50%".into(),
    }
}
