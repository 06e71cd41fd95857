//! Which rows the pictures show, and how each is named and coloured.

use std::collections::BTreeMap;

use super::{NAME_LENGTH, Report, Row, largest_first};
use crate::{Color, Mark, Point, Symbol, text};

/// The most outlying rows that thinning always keeps.
const MOST_OUTLYING: usize = 40;
/// As many as there are pairs of a colour and a symbol; smaller groups share grey.
const MOST_GROUPS: usize = 12;

/// The rows that the pictures show.
pub struct Shown<'a> {
    /// The most outlying first.
    pub rows: Vec<&'a Row>,
    /// How many rows there are in all.
    total: usize,
    favours_outlying: bool,
}

impl<'a> Shown<'a> {
    /// For the shape of the cloud. Extra outlying rows would look like clusters around it.
    pub fn evenly(report: &'a Report) -> Self {
        Self::thinned(report, report.rows.iter().collect(), 0)
    }

    /// For finding the rows that stand out.
    pub fn with_outlying(report: &'a Report) -> Self {
        Self::thinned(report, report.rows.iter().chain(&report.outlying).collect(), MOST_OUTLYING)
    }

    fn thinned(report: &Report, mut all: Vec<&'a Row>, outlying: usize) -> Self {
        all.sort_by_key(|row| row.number);
        all.dedup_by_key(|row| row.number);
        let mut order = largest_first(all.len(), |index| remoteness(report, all[index]));
        if order.len() > Report::MOST_ROWS {
            // By rank, an even stride is a stratified sample, and no period of the input aliases it.
            let rest = order.split_off(outlying);
            let room = Report::MOST_ROWS - outlying;
            let stride = rest.len() as f64 / room as f64;
            order.extend((0..room).map(|index| rest[(index as f64 * stride) as usize]));
        }
        let total = report.row_count.unwrap_or(0).max(all.len());
        let rows = order.into_iter().map(|index| all[index]).collect();
        Self { rows, total, favours_outlying: outlying > 0 }
    }

    pub fn is_sample(&self) -> bool {
        !self.rows.is_empty() && self.rows.len() < self.total
    }

    /// A sentence that says so if not every row is shown, and otherwise nothing.
    pub fn sample_note(&self) -> String {
        if !self.is_sample() {
            return String::new();
        }
        let (shown, total) = (text::thousands(self.rows.len()), text::thousands(self.total));
        let with = if self.favours_outlying { ", with the most outlying," } else { "" };
        format!("A sample of {shown} of the {total} rows{with} is shown.")
    }

    /// A dot for each row that has a `place`, coloured by group and named under the pointer.
    pub fn dots(&self, opacity: f64, place: impl Fn(&Row) -> Option<Point>) -> Vec<Mark> {
        let radius = if self.rows.len() > 600 { 2.25 } else { 3.25 };
        let dots = |rows: &[&Row]| {
            let placed = rows.iter().filter_map(|row| Some((place(row)?, hint(row))));
            let (points, hints): (Vec<Point>, Vec<String>) = placed.unzip();
            Mark::dots(points).hints(hints).size(radius).opacity(opacity)
        };
        if self.rows.iter().all(|row| row.group.is_none()) {
            return vec![dots(&self.rows).color(Color::BLUE)];
        }

        let mut by_name: BTreeMap<&str, Vec<&Row>> = BTreeMap::new();
        for row in &self.rows {
            let name = row.group.as_deref().filter(|name| !name.trim().is_empty());
            by_name.entry(name.unwrap_or("(no group)")).or_default().push(row);
        }
        let mut groups: Vec<(&str, Vec<&Row>)> = by_name.into_iter().collect();
        let mut marks = Vec::new();
        if groups.len() > MOST_GROUPS {
            groups.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
            let small = groups.split_off(MOST_GROUPS - 1);
            let name = text::counted(small.len(), "other group");
            let rows: Vec<&Row> = small.into_iter().flat_map(|(_, rows)| rows).collect();
            marks.push(dots(&rows).color(Color::GREY.tint(0.7)).named(name));
            groups.sort_by_key(|&(name, _)| name);
        }
        marks.extend(groups.iter().enumerate().map(|(index, (name, rows))| {
            let mark = dots(rows).color(Color::series(index)).symbol(Symbol::series(index));
            mark.named(text::shorten(name, 22))
        }));
        marks
    }
}

/// The larger of T² and Q, each as a multiple of its limit, if the row has either.
pub fn excess(report: &Report, row: &Row) -> Option<f64> {
    let limits = report.limits?;
    let ratios = [row.t2.zip(limits.t2), row.q.zip(limits.q)].into_iter().flatten();
    ratios.map(|(value, limit)| value / limit).reduce(f64::max)
}

/// How outlying a row is, by the best measure at hand.
fn remoteness(report: &Report, row: &Row) -> f64 {
    let distance =
        || row.scores.iter().take(2).fold(0.0, |length: f64, &score| length.hypot(score));
    excess(report, row).or(row.q).or(row.t2).unwrap_or_else(distance)
}

pub fn name(row: &Row) -> String {
    match row.label.as_deref().filter(|label| !label.trim().is_empty()) {
        Some(label) => text::shorten(label, NAME_LENGTH),
        None => format!("row {}", row.number),
    }
}

fn hint(row: &Row) -> String {
    match &row.group {
        Some(group) => format!("{} ({})", name(row), text::shorten(group, NAME_LENGTH)),
        None => name(row),
    }
}
