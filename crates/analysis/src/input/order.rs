//! Differences are changes over time only if the rows are one series, from the earliest on.

use std::collections::HashSet;

use hotelling::{Real, RowStep};
use hotelling_io::{Batch, Doubt, Schema, printable, same_name};

use crate::Setting;
use crate::dates::Spelling;

/// So many moments are remembered, which bounds the memory.
const MOST_MOMENTS: usize = 1 << 20;

/// Where the rows' time stands.
#[derive(Clone, Copy)]
enum Clock {
    /// In this label, and perhaps with the time of day in the next.
    Dates(usize, Spelling),
    /// In this label, as `2024`, `202401` or `2024Q1`.
    Periods(usize),
    /// In this feature.
    Years(usize),
}

/// Watches the times of a table's rows.
#[derive(Default)]
pub struct Order {
    clock: Option<Option<Clock>>,
    seen: HashSet<i64>,
    last: Option<i64>,
    /// The steps forward, less those back.
    lead: i64,
}

impl Order {
    /// The doubt, if the times repeat or have mostly fallen so far.
    pub fn see<T: Real>(&mut self, rows: &Batch<T>, schema: &Schema) -> Option<Doubt> {
        let clock = (*self.clock.get_or_insert_with(|| Clock::of(rows, schema)))?;
        let name = match clock {
            Clock::Dates(label, _) | Clock::Periods(label) => printable(&schema.labels[label]),
            Clock::Years(feature) => printable(&schema.features[feature]),
        };
        let doubt = |fault: String, advice: &str| {
            let step = Setting::Prepare.to(RowStep::Difference);
            let evidence = format!("the dates in column \"{name}\" {fault}, so ");
            Doubt::new(message![evidence, step, advice]).or_as_is("to take the rows as they stand")
        };
        for row in 0..rows.rows() {
            let Some(time) = clock.time(rows, row) else { continue };
            let step = self.last.replace(time).map(|last| (time - last).signum());
            self.lead += step.unwrap_or(0);
            // The months of a year may stand in another column.
            let is_same_year =
                step == Some(0) && !matches!(clock, Clock::Dates(..)) && time < 10_000;
            if !is_same_year && (step == Some(0) || self.seen.contains(&time)) {
                let fault = format!("repeat on {} {}", schema.place, rows.place(row));
                let advice = " would mix several series; give each series columns of its own";
                return Some(doubt(fault, advice).at(rows.place(row)));
            }
            self.seen.extend(Some(time).filter(|_| self.seen.len() < MOST_MOMENTS));
        }
        let advice = " would run backwards; sort the rows from the earliest on";
        (self.lead < 0).then(|| doubt("mostly fall".into(), advice))
    }
}

impl Clock {
    fn of<T: Real>(rows: &Batch<T>, schema: &Schema) -> Option<Self> {
        const HEADINGS: [&str; 6] = ["date", "year", "month", "quarter", "period", "time"];
        let labelled = |label: usize| {
            let texts =
                Vec::from_iter((0..rows.rows().min(1000)).map(|row| rows.label(row, label)));
            let heading = schema.labels[label].to_lowercase();
            let periods =
                HEADINGS.iter().any(|it| heading.contains(it)).then_some(Self::Periods(label));
            let dates = Spelling::likeliest(&texts).map(|spelling| Self::Dates(label, spelling));
            dates.or(periods.filter(|clock| clock.time(rows, 0).is_some()))
        };
        let years = || schema.features.iter().position(|it| same_name(it, "year")).map(Self::Years);
        (0..schema.labels.len()).find_map(labelled).or_else(years)
    }

    /// A number that rises with a row's time.
    fn time<T: Real>(self, rows: &Batch<T>, row: usize) -> Option<i64> {
        match self {
            Self::Dates(label, spelling) => {
                let (day, next) = (rows.label(row, label), rows.labels(row).nth(label + 1));
                let timed = next.and_then(|time| spelling.milliseconds(&format!("{day} {time}")));
                timed.or_else(|| spelling.milliseconds(day))
            }
            Self::Periods(label) => {
                let text = rows.label(row, label);
                text.get(..4)?.parse::<u16>().ok().filter(|year| (1500..2500).contains(year))?;
                let runs = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<i64>);
                runs.reduce(|whole, part| whole.saturating_mul(1000).saturating_add(part))
            }
            Self::Years(feature) => Some(rows.row(row)[feature].to_f64())
                .filter(|it| it.abs() < 1e4)
                .map(|it| it as i64),
        }
    }
}
