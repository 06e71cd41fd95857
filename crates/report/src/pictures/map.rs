//! The map of a table of categories or counts: its rows and its categories in one plane.

use hotelling_analysis::{Findings, MapPoint};
use hotelling_plot::{Axis, Chart, Color, Mark, Symbol, shorten};

use super::layout::{HEIGHT, NAME_LENGTH, Plot, WIDE, axis_label};
use super::rows::{self, Shown};

/// The most fitted categories, supplementary ones and rows whose names are printed.
const MOST_NAMED: usize = 45;
const MOST_SUPPLEMENTARY: usize = 20;
const MOST_NAMED_ROWS: usize = 25;
/// The most categories that have a mark, and the most characters of a printed name.
const MOST_MARKED: usize = 1000;
const PRINTED_LENGTH: usize = 24;

pub fn plot(findings: &Findings, shown: &Shown<'_>) -> Option<Plot> {
    let map = findings.map.as_ref().filter(|map| !map.points.is_empty())?;
    // With a single component, all lie on one line.
    let [across, up] = findings.axes();
    let place = |at: &[f64]| (at[across], at.get(up).copied().unwrap_or(0.0));
    let (others, fitted): (Vec<_>, Vec<_>) =
        map.points.iter().partition(|it| it.contributions.is_empty());
    let marks = |points: &[&MapPoint], named: usize, key: &str, (color, symbol)| {
        let points = &points[..points.len().min(MOST_MARKED)];
        let dots = Mark::dots(points.iter().map(|it| place(&it.coordinates))).symbol(symbol);
        let dots = dots.hints(points.iter().map(|it| shorten(&it.name, NAME_LENGTH))).named(key);
        let label = |it: &&MapPoint| {
            Mark::label(place(&it.coordinates), shorten(&it.short_name, PRINTED_LENGTH))
        };
        let all = (!points.is_empty())
            .then_some(dots)
            .into_iter()
            .chain(points.iter().take(named).map(label));
        Vec::from_iter(all.map(|mark| mark.color(color)))
    };
    let named_rows =
        shown.rows.iter().filter(|it| shown.rows.len() <= MOST_NAMED_ROWS && it.label.is_some());
    let row_names = named_rows.map(|row| {
        Mark::label(place(&row.scores), shorten(&rows::name(row), PRINTED_LENGTH))
            .color(Color::BLUE)
    });

    let [noun, nouns] =
        if map.has_counts { ["column", "columns"] } else { ["category", "categories"] };
    let mut note = format!("Dots are rows. {}", shown.sample_note());
    if fitted.len() > MOST_NAMED {
        note += &format!(
            " The {MOST_NAMED} of {} {nouns} that contribute most are named.",
            fitted.len()
        );
    }
    let upright = if up < findings.kept { axis_label(findings, up) } else { String::new() };
    let picture = Chart::new(Axis::linear(axis_label(findings, across)), Axis::linear(upright))
        .title(format!("Map of the rows and {nouns}"))
        .note(note)
        .size(WIDE, if up < findings.kept { 1.7 * HEIGHT } else { 0.8 * HEIGHT })
        .equal_aspect()
        .marks(
            [Mark::horizontal(0.0), Mark::vertical(0.0)].map(|it| it.color(Color::GREY).size(1.0)),
        )
        .marks(
            shown.dots(if shown.rows.len() > 100 { 0.3 } else { 0.75 }, |row| {
                Some(place(&row.scores))
            }),
        )
        .marks(marks(&fitted, MOST_NAMED, noun, (Color::INK, Symbol::Triangle)))
        .marks(marks(&others, MOST_SUPPLEMENTARY, "supplementary", (Color::RED, Symbol::Diamond)))
        .marks(row_names)
        .draw();
    let meaning = match (map.is_barycentric, map.has_counts) {
        (true, _) => "Each category lies at the mean of the rows that have it.",
        (false, false) => {
            "Each category lies beyond the mean of the rows that have it, so read its direction from the centre, and not its distance to a row."
        }
        (false, true) => {
            "A row has more than its share of the columns that lie in its direction from the centre. The distance from a row to a column means nothing."
        }
    };
    let caption = format!("Rows that lie close together are alike, and so are {nouns}. {meaning}");
    Some(Plot { name: "map", caption, picture })
}
