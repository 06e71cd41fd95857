//! Reading one cell as a number, the way people write them.

use crate::dialect::Decimal;
use crate::names::same_name;

/// What programs write for a missing value.
const ABSENT: [&str; 9] = ["", "na", "n/a", "nan", "-nan", "#n/a", "#nv", "null", "<na>"];

/// What archives and people write for one. Among text, these may mean something else.
const PLACEHOLDERS: [&str; 6] = ["?", ".", "..", ":", "-", "nd"];

/// Whether a cell is missing, by a usual spelling or by one of the user's `gaps`.
pub(crate) fn is_gap(cell: &str, gaps: &[String]) -> bool {
    let cell = cell.trim();
    ABSENT.iter().any(|word| cell.eq_ignore_ascii_case(word))
        || is_placeholder(cell)
        || gaps.iter().any(|word| cell.eq_ignore_ascii_case(word.trim()))
}

pub(crate) fn is_placeholder(cell: &str) -> bool {
    PLACEHOLDERS.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The value of `cell` under one decimal mark. It may have thousands separators or be a percentage.
pub(crate) fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    let cell = cell.trim();
    parse_simple(cell, decimal).or_else(|| parse_any(cell, decimal))
}

/// The common case, without allocating: the cell's only mark is the decimal one.
fn parse_simple(cell: &str, decimal: Decimal) -> Option<f64> {
    if decimal == Decimal::Point {
        return fast_float2::parse(cell).ok();
    }
    let mut buffer = [0; 32];
    let copy = buffer.get_mut(..cell.len())?;
    for (copy, byte) in copy.iter_mut().zip(cell.bytes()) {
        *copy = match byte {
            b'.' => return None,
            b',' => b'.',
            other => other,
        };
    }
    fast_float2::parse(copy).ok()
}

fn parse_any(cell: &str, decimal: Decimal) -> Option<f64> {
    let (cell, exponent) =
        cell.strip_suffix('%').map_or((cell, ""), |number| (number.trim_end(), "e-2"));
    let (sign, digits) = match cell.strip_prefix(['-', '\u{2212}']) {
        Some(digits) => ("-", digits),
        None => ("", cell.strip_prefix('+').unwrap_or(cell)),
    };
    if !digits.starts_with(|c: char| c.is_ascii_digit() || c == decimal.mark()) {
        return None;
    }
    let plain = match digits.split_once([decimal.mark()]) {
        // Fortran writes 1.5D+03.
        Some((whole, fraction)) => {
            format!("{sign}{}.{}{exponent}", ungroup(whole)?, fraction.replace('D', "e"))
        }
        None => format!("{sign}{}{exponent}", ungroup(digits)?),
    };
    fast_float2::parse(plain.replace('\u{2212}', "-")).ok()
}

/// Removes thousands separators, if they stand where they should.
fn ungroup(whole: &str) -> Option<String> {
    const SEPARATORS: [char; 7] = ['.', ',', '\'', ' ', '\u{a0}', '\u{202f}', '\u{2019}'];
    let Some(separator) = whole.chars().find(|c| SEPARATORS.contains(c)) else {
        return Some(whole.to_owned());
    };
    let mut groups = whole.split([separator]);
    let first = groups.next()?;
    let regular = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3)
        && whole.chars().all(|c| c.is_ascii_digit() || c == separator);
    regular.then(|| whole.replace(separator, ""))
}

/// Whether `cell` can be read with a decimal point, and whether with a decimal comma.
pub(crate) fn readings(cell: &str) -> [bool; 2] {
    // Most cells need no parsing: they are digits around one point, which cannot mark thousands.
    let are_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    match cell.strip_prefix('-').unwrap_or(cell).split_once(['.']) {
        Some((whole, rest)) if rest.len() != 3 && are_digits(whole) && are_digits(rest) => {
            [true, false]
        }
        _ => [Decimal::Point, Decimal::Comma].map(|decimal| parse(cell, decimal).is_some()),
    }
}

/// The value of `cell` under whichever mark can read it.
pub(crate) fn parse_either(cell: &str) -> Option<f64> {
    parse(cell, Decimal::Point)
        .or_else(|| parse(cell, Decimal::Comma))
        .filter(|value| !value.is_nan())
}

/// Reads the text of a label as its table reads a feature's cell.
#[derive(Debug, Clone)]
pub struct CellReader {
    pub(crate) decimal: Decimal,
    pub(crate) gaps: Vec<String>,
}

impl CellReader {
    /// Whether the text is one of the spellings of a gap.
    pub fn is_gap(&self, text: &str) -> bool {
        is_gap(text, &self.gaps)
            || self.value(text).is_some_and(|value| self.codes().any(|it| it == value))
    }

    /// Whether the text is a gap among the categories of a `column`. There, a dash or ND is an answer.
    pub fn is_no_answer(&self, column: &str, text: &str) -> bool {
        let is_answer = ["-", "nd"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
        self.is_listed_gap(column, text) || (self.is_gap(text) && !is_answer)
    }

    /// Whether the user has listed the text as a gap, in this `column` or in all.
    pub fn is_listed_gap(&self, column: &str, text: &str) -> bool {
        let is_same = |code: &str| {
            let is_value = |value| self.value(text) == Some(value);
            code.trim().eq_ignore_ascii_case(text.trim()) || self.value(code).is_some_and(is_value)
        };
        let is_own = |gap: &String| {
            let own = gap.rsplit_once('=').filter(|(name, _)| same_name(name, column));
            is_same(own.map_or(gap, |(_, code)| code))
        };
        self.gaps.iter().any(is_own)
    }

    /// The value, unless the text is a gap or no finite number.
    pub fn number(&self, text: &str) -> Option<f64> {
        self.value(text).filter(|value| value.is_finite() && !self.is_gap(text))
    }

    /// A number that was never text has a point, whatever the table's mark is.
    fn value(&self, text: &str) -> Option<f64> {
        parse(text, self.decimal).or_else(|| text.trim().parse().ok())
    }

    /// The numbers that stand for a gap.
    pub(crate) fn codes(&self) -> impl Iterator<Item = f64> {
        self.gaps.iter().filter_map(|gap| gap.trim().parse().ok().or_else(|| self.value(gap)))
    }
}
