//! T² against Q, and the rows that exceed their limits.

use hotelling_analysis::words::{counted, level};
use hotelling_analysis::{Findings, Row, Table};
use hotelling_plot::{Axis, Chart, Color, Mark, number, shorten};

use super::layout::{HEIGHT, NAME_LENGTH, Plot, WIDTH};
use super::rows::{self, Shown};

/// The most rows that the picture names, and the most characters in one name and in all.
const MOST_NAMED: usize = 8;
const LABEL_LENGTH: usize = 20;
const ALL_LABELS_LENGTH: usize = 60;

/// T² or Q.
#[derive(Clone, Copy)]
struct Statistic {
    symbol: &'static str,
    label: &'static str,
    meaning: &'static str,
    of: fn(&Row) -> Option<f64>,
    limit: Option<f64>,
}

/// Those of the two statistics that the rows have.
fn statistics(findings: &Findings, shown: &Shown<'_>) -> Vec<Statistic> {
    let t2 = Statistic {
        symbol: "T²",
        label: "T², distance within the model",
        meaning: "A row with a large T² follows the usual pattern, but to an extreme.",
        of: |row| row.t2,
        limit: findings.sample.limits.and_then(|limits| limits.t2),
    };
    let q = Statistic {
        symbol: "Q",
        label: "Q, squared residual",
        meaning: "A row with a large Q breaks the pattern: the model cannot rebuild it.",
        of: |row| row.q,
        limit: findings.sample.limits.and_then(|limits| limits.q),
    };
    let is_known =
        |statistic: &Statistic| shown.rows.iter().any(|row| (statistic.of)(row).is_some());
    [t2, q].into_iter().filter(is_known).collect()
}

/// The rows beyond a limit, worst first; without limits, the worst rows.
fn outlying<'a>(findings: &Findings, shown: &Shown<'a>) -> impl Iterator<Item = &'a Row> {
    let is_outlying = |row: &&Row| rows::excess(findings, row).is_none_or(|excess| excess > 1.0);
    shown.rows.iter().copied().filter(is_outlying)
}

/// Whether an outlier would squeeze the other rows into a corner of linear axes.
fn has_gross_outlier(findings: &Findings, shown: &Shown<'_>) -> bool {
    shown.rows.iter().any(|row| rows::excess(findings, row).is_some_and(|excess| excess > 20.0))
}

/// An axis from zero, or a logarithmic one if that is wanted and possible.
fn axis(statistic: Statistic, shown: &Shown<'_>, logarithmic: bool) -> Axis {
    let mut values = shown.rows.iter().filter_map(|row| (statistic.of)(row));
    if logarithmic && values.all(|value| value > 0.0) {
        Axis::log(statistic.label)
    } else {
        Axis::linear(statistic.label).including(0.0)
    }
}

pub fn plot(findings: &Findings, shown: &Shown<'_>) -> Option<Plot> {
    let statistics = statistics(findings, shown);
    let (&up, rest) = statistics.split_last()?;
    let across = rest.first().copied();
    let place = |row: &Row| {
        let x = across.map_or(Some(row.number as f64), |statistic| (statistic.of)(row));
        x.zip((up.of)(row))
    };

    let vertical = across.and_then(|statistic| statistic.limit).map(Mark::vertical);
    let limits = vertical.into_iter().chain(up.limit.map(Mark::horizontal));
    let name = |row: &Row| shorten(&rows::name(row), LABEL_LENGTH);
    let mut characters = 0;
    let named = outlying(findings, shown).take(MOST_NAMED).take_while(|row| {
        characters += name(row).chars().count();
        characters <= ALL_LABELS_LENGTH
    });
    let label = |row| Some(Mark::label(place(row)?, name(row)));
    let basis = findings.sample.limits.map_or_else(String::new, |limits| {
        let components = counted(limits.components, "component");
        format!("Dashed: the {} limits with {components}.", level(limits.confidence))
    });
    let gross = has_gross_outlier(findings, shown);
    let x = across.map_or_else(|| Axis::whole("row"), |statistic| axis(statistic, shown, gross));
    let picture = Chart::new(x, axis(up, shown, gross))
        .title("Outlying rows")
        .note(format!("{basis} {}", shown.sample_note()))
        .size(WIDTH, HEIGHT)
        .marks(shown.dots(0.75, place))
        .marks(limits.map(|line| line.color(Color::MUTED).size(1.25).dashed()))
        .marks(named.filter_map(label))
        .draw();
    let meanings: Vec<&str> = statistics.iter().map(|statistic| statistic.meaning).collect();
    Some(Plot { name: "outliers", caption: meanings.join(" "), picture })
}

/// The outlying rows with their statistics, if there are any.
pub fn table(findings: &Findings, shown: &Shown<'_>) -> Option<Table> {
    let statistics = statistics(findings, shown);
    let has_groups = shown.rows.iter().any(|row| row.group.is_some());
    let mut header = vec!["Row".to_owned()];
    header.extend(has_groups.then(|| "Group".to_owned()));
    header.extend(statistics.iter().map(|statistic| match statistic.limit {
        Some(limit) => format!("{} (limit {})", statistic.symbol, number(limit)),
        None => statistic.symbol.to_owned(),
    }));
    let cells = |row: &Row| {
        let group = has_groups.then(|| shorten(row.group.as_deref().unwrap_or(""), NAME_LENGTH));
        let values = statistics.iter().map(|statistic| (statistic.of)(row).unwrap_or(f64::NAN));
        [rows::name(row)].into_iter().chain(group).chain(values.map(number)).collect()
    };
    let rows: Vec<Vec<String>> = outlying(findings, shown).take(10).map(cells).collect();
    let title = "The most outlying rows".to_owned();
    (!statistics.is_empty() && !rows.is_empty()).then_some(Table { title, header, rows })
}
