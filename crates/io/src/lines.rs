//! Sets of line numbers, written as in `2,5-7,40-`.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::message::printable;

/// Lines of a file, counted from 1.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Lines {
    /// The first and last line of each run, in order and apart. An open run ends at `u64::MAX`.
    runs: Vec<(u64, u64)>,
}

impl Lines {
    /// The lines from `first` to `last`, both included.
    pub(crate) fn between(first: u64, last: u64) -> Self {
        Self { runs: Vec::from_iter((first <= last).then_some((first, last))) }
    }

    pub(crate) fn of(lines: impl IntoIterator<Item = u64>) -> Self {
        lines.into_iter().map(|line| Self::between(line, line)).collect()
    }

    /// "line 2" or "lines 2,5-7", in a file whose rows are each such a `place`.
    pub(crate) fn named(&self, place: &str) -> String {
        let is_one = matches!(self.runs[..], [(first, last)] if first == last);
        format!("{place}{} {}", if is_one { "" } else { "s" }, printable(&self.to_string()))
    }

    /// All the lines from `first` on.
    pub(crate) fn starting_at(first: u64) -> Self {
        Self::between(first, u64::MAX)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The run that holds `line`, or else the next one.
    pub(crate) fn run_from(&self, line: u64) -> Option<(u64, u64)> {
        self.runs.get(self.runs.partition_point(|&(_, last)| last < line)).copied()
    }

    pub(crate) fn contains(&self, line: u64) -> bool {
        self.run_from(line).is_some_and(|(first, _)| first <= line)
    }
}

/// The union of several sets.
impl FromIterator<Self> for Lines {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        let mut runs: Vec<_> = sets.into_iter().flat_map(|set| set.runs).collect();
        runs.sort_unstable();
        runs.dedup_by(|later, earlier| {
            let touches = later.0 <= earlier.1.saturating_add(1);
            if touches {
                earlier.1 = earlier.1.max(later.1);
            }
            touches
        });
        Self { runs }
    }
}

impl FromStr for Lines {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let line = |text: &str| text.trim().parse::<u64>().ok().filter(|&line| line > 0);
        let run = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let last = if last.trim().is_empty() { u64::MAX } else { line(last)? };
            Some(Self::between(line(first)?, last)).filter(|run| !run.is_empty())
        };
        let lines: Option<Self> = text.split(',').map(run).collect();
        lines.ok_or_else(|| Error::usage("expected lines from 1, such as 2 or 2,5-7,40-"))
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |&(first, last): &(u64, u64)| match last {
            u64::MAX => format!("{first}-"),
            _ if first == last => first.to_string(),
            _ => format!("{first}-{last}"),
        };
        f.write_str(&self.runs.iter().map(run).collect::<Vec<_>>().join(","))
    }
}
