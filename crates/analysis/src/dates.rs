//! Labels that are dates, as places on an axis of time.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime};
use hotelling::Real;
use hotelling_io::Batch;

/// The spellings of a day. A two-digit year is tried first, since `%Y` would take it for antiquity.
const DAYS: [&str; 14] = [
    "%d.%m.%y",
    "%m/%d/%y",
    "%d/%m/%y",
    "%d-%b-%y",
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d.%m.%Y",
    "%m/%d/%Y",
    "%d/%m/%Y",
    "%d-%m-%Y",
    "%d-%b-%Y",
    "%d %B %Y",
    "%B %d, %Y",
    "%Y-%m",
];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
/// Other years are more likely part numbers than dates.
const YEARS: std::ops::Range<i32> = 1500..2500;

fn parse(text: &str, day: &str) -> Option<NaiveDateTime> {
    let text = text.trim();
    let (date, rest) = match day {
        "%Y-%m" => (NaiveDate::parse_from_str(&format!("{text}-1"), "%Y-%m-%d").ok()?, ""),
        _ => NaiveDate::parse_and_remainder(text, day).ok()?,
    };
    let time = match rest.strip_prefix(['T', ' ']) {
        // What follows the time is its zone. The clock is shown as it was written.
        Some(time) => {
            TIMES
                .iter()
                .filter_map(|form| NaiveTime::parse_and_remainder(time, form).ok())
                .min_by_key(|(_, rest)| rest.len())?
                .0
        }
        None => rest.is_empty().then_some(NaiveTime::MIN)?,
    };
    YEARS.contains(&date.year()).then(|| date.and_time(time))
}

pub(crate) fn is_date(text: &str) -> bool {
    DAYS.iter().any(|day| parse(text, day).is_some())
}

/// The first label that is a date in the first of the rows.
pub(crate) fn label_of<T: Real>(rows: &Batch<T>) -> Option<usize> {
    (rows.rows() > 0).then(|| rows.labels(0).position(is_date))?
}

/// The seconds since 1970 of each text, if all are dates in one spelling.
///
/// Where day and month could be swapped, the reading that alone puts the rows in order is taken.
pub fn seconds(texts: &[&str]) -> Option<Vec<f64>> {
    let read = |day: &&'static str| {
        let second = |text: &&str| Some(Spelling(day).milliseconds(text)? as f64 / 1e3);
        texts.iter().map(second).collect::<Option<Vec<f64>>>()
    };
    let mut readings = Vec::from_iter(DAYS.iter().filter_map(read));
    readings.dedup();
    if readings.len() > 1 {
        readings.retain(|seconds| is_in_order(seconds));
    }
    readings.pop().filter(|_| readings.is_empty())
}

/// One way to write a day.
#[derive(Clone, Copy)]
pub(crate) struct Spelling(&'static str);

impl Spelling {
    /// The one that reads most of the texts, and of those the one that puts them most in order.
    pub fn likeliest(texts: &[&str]) -> Option<Self> {
        let merit = |spelling: Self| {
            let times = Vec::from_iter(texts.iter().filter_map(|text| spelling.milliseconds(text)));
            let lead: i64 = times.windows(2).map(|pair| (pair[1] - pair[0]).signum()).sum();
            ((times.len(), lead.abs()), spelling)
        };
        let best = DAYS.map(Self).map(merit).into_iter().rev().max_by_key(|&(merit, _)| merit);
        best.filter(|((read, _), _)| 2 * read > texts.len()).map(|(_, spelling)| spelling)
    }

    /// Since 1970.
    pub fn milliseconds(self, text: &str) -> Option<i64> {
        Some(parse(text, self.0)?.and_utc().timestamp_millis())
    }
}

/// Whether the values rise throughout, or fall throughout.
pub fn is_series(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

fn is_in_order(values: &[f64]) -> bool {
    values.is_sorted() || values.iter().rev().is_sorted()
}

#[test]
fn every_usual_spelling_gives_the_same_days() {
    let (first, second) = (1_709_251_200.0, 1_710_288_000.0);
    for texts in [
        ["2024-03-01", "2024-03-13"],
        ["2024/3/1", "2024/3/13"],
        ["01.03.2024", "13.03.2024"],
        ["3/1/24", "3/13/24"],
        ["01/03/2024", "13/03/2024"],
        ["1-Mar-24", "13-MAR-24"],
        ["1 March 2024", "13 Mar 2024"],
        ["March 1, 2024", "March 13, 2024"],
        ["2024-03-01T00:00:00Z", "2024-03-13 12:00 AM"],
    ] {
        assert_eq!(seconds(&texts), Some(vec![first, second]), "{texts:?}");
    }
}

#[test]
fn dates_that_can_be_read_in_two_ways_give_no_axis_unless_their_order_decides() {
    assert_eq!(seconds(&["01/02/2024", "01/03/2024"]), None);
    assert_eq!(
        seconds(&["01/02/2024", "01/03/2024", "02/01/2024"]).map(|all| all[1] - all[0]),
        Some(86_400.0)
    );
    assert_eq!(seconds(&["2024-03-01", "A-12"]), None);
}
