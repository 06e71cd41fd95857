//! Which rows the pictures show, and how each is named.

use hotelling_analysis::words::thousands;
use hotelling_analysis::{Findings, Row};
use hotelling_plot::{Mark, Point, shorten};

use super::groups::{Group, Groups};
use super::layout::{NAME_LENGTH, largest_first};

/// The rows that the pictures show.
pub struct Shown<'a> {
    /// The most outlying first.
    pub rows: Vec<&'a Row>,
    pub groups: Groups<'a>,
    /// How many rows there are in all.
    total: u64,
    favours_outlying: bool,
    names_every_row: bool,
}

impl<'a> Shown<'a> {
    /// For the shape of the cloud. Extra outlying rows would look like clusters around it.
    pub fn evenly(findings: &'a Findings) -> Self {
        Self::new(findings, &[])
    }

    /// For finding the rows that stand out.
    pub fn with_outlying(findings: &'a Findings) -> Self {
        Self::new(findings, &findings.sample.outlying)
    }

    fn new(findings: &'a Findings, outlying: &'a [Row]) -> Self {
        let mut all: Vec<&Row> = findings.sample.spread.iter().chain(outlying).collect();
        all.sort_by_key(|row| row.number);
        all.dedup_by_key(|row| row.number);
        let order = largest_first(all.len(), &|index| remoteness(findings, all[index]));
        let rows = Vec::from_iter(order.into_iter().map(|index| all[index]));
        Self {
            groups: Groups::of(findings, &rows),
            rows,
            total: findings.rows.unwrap_or(0),
            favours_outlying: !outlying.is_empty(),
            names_every_row: findings.sample.names_every_row,
        }
    }

    pub fn is_sample(&self) -> bool {
        !self.rows.is_empty() && (self.rows.len() as u64) < self.total
    }

    /// A sentence that says so if not every row is shown, and otherwise nothing.
    pub fn sample_note(&self) -> String {
        if !self.is_sample() {
            return String::new();
        }
        let (shown, total) = (thousands(self.rows.len()), thousands(self.total));
        let with = if self.favours_outlying { ", with the most outlying," } else { "" };
        format!("A sample of {shown} of the {total} rows{with} is shown.")
    }

    /// How many scores each row has, if it has any.
    pub fn score_count(&self) -> Option<usize> {
        self.rows.iter().map(|row| row.scores.len()).max().filter(|&count| count > 0)
    }

    /// The radius of a row's dot, in pixels.
    pub fn radius(&self) -> f64 {
        if self.rows.len() > 600 { 2.25 } else { 3.25 }
    }

    /// A dot for each row that has a `place`, coloured by group and named under the pointer.
    pub fn dots(&self, opacity: f64, place: impl Fn(&Row) -> Option<Point>) -> Vec<Mark> {
        let dots = self.groups.groups.iter().map(|group| {
            let placed =
                group.rows.iter().filter_map(|row| Some((place(row)?, self.hint(row, group))));
            let (points, hints): (Vec<Point>, Vec<String>) = placed.unzip();
            let dots = group.dots(points).hints(hints).size(self.radius()).opacity(opacity);
            group.name.iter().fold(dots, Mark::named)
        });
        dots.chain(self.groups.scale.clone()).collect()
    }

    /// A page is passed on by those who have only looked at it, so it hides no name unasked.
    fn hint(&self, row: &Row, group: &Group<'_>) -> String {
        let (name, group) = match self.names_every_row {
            true => (name(row), &row.group),
            false => (format!("row {}", row.number), &group.name),
        };
        match group {
            Some(group) => format!("{name} ({})", shorten(group, NAME_LENGTH)),
            None => name,
        }
    }
}

/// The larger of T² and Q, each as a multiple of its limit, if the row has either.
pub fn excess(findings: &Findings, row: &Row) -> Option<f64> {
    findings.sample.limits?.excess(row.t2, row.q)
}

/// How outlying a row is, by the best measure at hand.
fn remoteness(findings: &Findings, row: &Row) -> f64 {
    let distance =
        || row.scores.iter().take(2).fold(0.0, |length: f64, &score| length.hypot(score));
    excess(findings, row).or(row.q).or(row.t2).unwrap_or_else(distance)
}

pub fn name(row: &Row) -> String {
    match row.label.as_deref().filter(|label| !label.trim().is_empty()) {
        Some(label) => shorten(label, NAME_LENGTH),
        None => format!("row {}", row.number),
    }
}
