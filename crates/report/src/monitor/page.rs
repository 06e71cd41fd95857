//! The page of a monitoring: control charts, contribution bars, and the runs of alarms.

use hotelling_analysis::words::{counted, level, thousands};
use hotelling_analysis::{Monitoring, Table, dates};
use hotelling_plot::{Axis, BarChart, Chart, Color, Mark, Picture, shorten};
use maud::html;

use super::summary::{chance_in_words, sentences, start_of};
use crate::html::{figures, list, page, table};
use crate::pictures::{Plot, STACK_MARGIN, WIDE, WIDTH, largest_first, time_axis};
use crate::{Wording, worded};

const SYMBOLS: [&str; 2] = ["T²", "Q"];
const CHART_HEIGHT: f64 = 190.0;
const MOST_BARS: usize = 12;
/// A value this many times the limit would flatten the normal rows on a linear axis.
const GROSS: f64 = 10.0;

pub fn write(seen: &Monitoring, wording: Wording<'_>) -> String {
    let body = html! {
        (list("warnings", &worded(&seen.warnings, wording)))
        h2 { "Summary" }
        (list("findings", &worded(&sentences(seen), wording)))
        (list("notes", &worded(&seen.notes(), wording)))
        (figures(&plots(seen)))
        @if let Some(runs) = runs(seen) { (table(&runs)) }
    };
    let subtitle = format!("{} against a saved model", counted(seen.history.rows, "row"));
    page(&format!("Monitoring of {}", seen.naming.bare_file()), &subtitle, &body)
}

pub fn plots(seen: &Monitoring) -> Vec<Plot> {
    let bars = [bars(seen, 0, "t2-contributions"), bars(seen, 1, "q-contributions")];
    [control_charts(seen)].into_iter().chain(bars.into_iter().flatten()).collect()
}

fn control_charts(seen: &Monitoring) -> Plot {
    let stretches = &seen.history.stretches;
    let dated = stretches.iter().map(|stretch| stretch.date.as_deref()).collect::<Option<Vec<_>>>();
    let (axis, places) = match dated.and_then(|dates| dates::seconds(&dates)) {
        Some(seconds) if dates::is_series(&seconds) => (time_axis("", &seconds), seconds),
        _ => (Axis::whole(seen.naming.place), stretches.iter().map(|s| s.start as f64).collect()),
    };
    let chart = |(which, limit): (usize, Option<f64>)| {
        let limit = limit?;
        let points =
            places.iter().copied().zip(stretches.iter().map(|stretch| stretch.largest[which]));
        let is_gross = points.clone().any(|(_, value)| value > GROSS * limit);
        let up = match is_gross && points.clone().all(|(_, value)| value > 0.0) {
            true => Axis::log(SYMBOLS[which]),
            false => Axis::linear(SYMBOLS[which]).including(0.0),
        };
        let beyond = Mark::dots(points.clone().filter(|&(_, value)| value > limit));
        let chart = Chart::new(axis.clone(), up).size(WIDE, CHART_HEIGHT).left_margin(STACK_MARGIN);
        let marks = [
            Mark::line(points).size(1.0).color(Color::BLUE),
            beyond.size(1.75).color(Color::RED),
            Mark::horizontal(limit).size(1.5).dashed(),
        ];
        Some(chart.marks(marks).draw())
    };
    let mut note = format!("Dashed: the limits at {}.", level(seen.confidence));
    if seen.history.rows_in_stretch > 1 {
        note += &format!(
            " Each point is the largest of {} rows.",
            thousands(seen.history.rows_in_stretch)
        );
    }
    let charts = seen.limits.into_iter().enumerate().filter_map(chart);
    let heading = Picture::heading("Control charts", &note, WIDE, &[]);
    let caption = "A row with a large T² follows the usual pattern, but to an extreme. A row \
        with a large Q breaks the pattern. Single alarms happen by chance, and a sustained run of them seldom does.";
    Plot {
        name: "control",
        caption: caption.to_owned(),
        picture: Picture::grid(1, [heading].into_iter().chain(charts)),
    }
}

fn bars(seen: &Monitoring, which: usize, name: &'static str) -> Option<Plot> {
    let (parts, rows, symbol) =
        (&seen.history.parts[which], seen.history.beyond[which], SYMBOLS[which]);
    let mut features = largest_first(parts.len(), &|j| parts[j]);
    features.retain(|&j| parts[j] > 0.0);
    features.truncate(MOST_BARS);
    features.first()?;
    let names = features.iter().map(|&j| shorten(&seen.naming.features[j], 24));
    let means = features.iter().map(|&j| parts[j] / rows as f64);
    let picture = BarChart::new(format!("mean fall in {symbol} if corrected"), names)
        .series("", means)
        .chart()
        .size(WIDTH, 24.0 * (features.len() + 1) as f64)
        .title(format!("What makes {symbol} large"))
        .note(format!("Over the {} beyond its limit.", counted(rows, "row")))
        .draw();
    let caption = format!(
        "How much of {symbol} each feature could explain, if it were the only one at fault. The \
        first is where to look, though features that nearly copy it can explain as much."
    );
    Some(Plot { name, caption, picture })
}

fn runs(seen: &Monitoring) -> Option<Table> {
    let rows = seen.history.longest_runs.iter().map(|run| {
        let blame = seen.naming.features[run.blame].clone();
        vec![start_of(seen, run), thousands(run.rows), chance_in_words(run.chance), blame]
    });
    let header =
        ["From", "Rows", "Chance in normal rows", "Blamed first"].map(String::from).to_vec();
    let table = Table { title: "The longest runs of alarms".into(), header, rows: rows.collect() };
    (!table.rows.is_empty()).then_some(table)
}
