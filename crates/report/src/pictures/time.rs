//! An axis of time.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use hotelling_plot::Axis;

const MOST_TICKS: usize = 7;

/// An axis that spans `seconds`, with ticks at whole years, months, days, hours or minutes.
pub fn time_axis(label: &str, seconds: &[f64]) -> Axis {
    let end = |pick: fn(f64, f64) -> f64| {
        let second = seconds.iter().copied().reduce(pick).unwrap_or(0.0);
        DateTime::from_timestamp(second as i64, 0).unwrap_or_default().naive_utc()
    };
    let (first, last) = (end(f64::min), end(f64::max));
    let clock = [1, 5, 15, 60, 300, 900, 1800, 3600, 10_800, 21_600, 43_200];
    let days = [1, 2, 7, 14].map(|days| days * 86_400);
    let by_clock = clock.into_iter().chain(days).map(|step| {
        let start = first.date().and_time(NaiveTime::MIN);
        let passed = (first - start).num_seconds() / step;
        let form = match step {
            ..60 => "%H:%M:%S",
            _ if first.date() == last.date() => "%H:%M",
            60..86_400 => "%-d %b %H:%M",
            _ => "%-d %b %Y",
        };
        ticks((passed..).map(|n| Some(start + TimeDelta::seconds(n * step))), first, last, form)
    });
    let by_month = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400].into_iter().map(|step| {
        let month = |n: i32| NaiveDate::from_ymd_opt(n * step / 12, (n * step % 12) as u32 + 1, 1);
        let passed = (12 * first.year() + first.month0() as i32) / step;
        let starts = (passed..).map(|n| Some(month(n)?.and_time(NaiveTime::MIN)));
        ticks(starts, first, last, if step < 12 { "%b %Y" } else { "%Y" })
    });
    Axis::named(label, by_clock.chain(by_month).flatten().next().unwrap_or_default()).with_grid()
}

/// The `moments` from `first` to `last` with their names, unless they are too many.
fn ticks(
    moments: impl Iterator<Item = Option<NaiveDateTime>>,
    first: NaiveDateTime,
    last: NaiveDateTime,
    form: &str,
) -> Option<Vec<(f64, String)>> {
    let within =
        moments.map_while(|moment| moment.filter(|&at| at <= last)).filter(|&at| at >= first);
    let named = within.map(|at| (at.and_utc().timestamp() as f64, at.format(form).to_string()));
    Some(Vec::from_iter(named.take(MOST_TICKS + 1))).filter(|ticks| ticks.len() <= MOST_TICKS)
}
