//! Reading one cell as a number, the way people write them.

use crate::error::printable;
use crate::table::Decimal;

const MISSING: [&str; 9] = ["", "na", "n/a", "nan", "-nan", "#n/a", "#nv", "null", "<na>"];

pub(super) fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| cell.trim().eq_ignore_ascii_case(word))
}

impl Decimal {
    pub(crate) fn mark(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }
}

/// The value of `cell` under one decimal mark. It may have thousands separators or be a percentage.
pub(super) fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    let cell = cell.trim();
    if !cell.contains(decimal.other().mark())
        && let Some(value) = parse_simple(cell)
    {
        return Some(value);
    }
    let (cell, exponent) =
        cell.strip_suffix('%').map_or((cell, ""), |number| (number.trim_end(), "e-2"));
    let (sign, digits) = match cell.strip_prefix(['-', '\u{2212}']) {
        Some(digits) => ("-", digits),
        None => ("", cell.strip_prefix('+').unwrap_or(cell)),
    };
    if !digits.starts_with(|c: char| c.is_ascii_digit() || c == decimal.mark()) {
        return None;
    }
    let plain = match digits.split_once(decimal.mark()) {
        // Fortran writes 1.5D+03.
        Some((whole, fraction)) => {
            format!("{sign}{}.{}{exponent}", ungroup(whole)?, fraction.replace('D', "e"))
        }
        None => format!("{sign}{}{exponent}", ungroup(digits)?),
    };
    fast_float2::parse(plain.replace('\u{2212}', "-")).ok()
}

/// The common case, without allocating: the cell's only mark is the decimal one.
fn parse_simple(cell: &str) -> Option<f64> {
    let mut buffer = [0; 32];
    match (cell.find(','), buffer.get_mut(..cell.len())) {
        (Some(comma), Some(copy)) => {
            copy.copy_from_slice(cell.as_bytes());
            copy[comma] = b'.';
            fast_float2::parse(copy).ok()
        }
        _ => fast_float2::parse(cell).ok(),
    }
}

/// Removes thousands separators, if they stand where they should.
fn ungroup(whole: &str) -> Option<String> {
    let Some(separator) = whole.chars().find(|c| ".,' \u{a0}\u{202f}\u{2019}".contains(*c)) else {
        return Some(whole.to_owned());
    };
    let mut groups = whole.split(separator);
    let first = groups.next()?;
    let plain = whole.replace(separator, "");
    let regular = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3);
    (regular && plain.bytes().all(|byte| byte.is_ascii_digit())).then_some(plain)
}

/// The value of `cell` under whichever mark can read it.
pub(super) fn parse_either(cell: &str) -> Option<f64> {
    parse(cell, Decimal::Point)
        .or_else(|| parse(cell, Decimal::Comma))
        .filter(|value| !value.is_nan())
}

/// What a file is known to mean by its points and commas.
#[derive(Debug, Clone, Copy)]
pub(super) struct Notation {
    pub decimal: Decimal,
    /// Whether `decimal` is known, so that with a point 1.234 is less than two.
    pub settled: bool,
    /// Whether thousands are known to be marked, so that with a point 1,234 is over a thousand.
    pub grouped: bool,
}

impl Notation {
    /// The value, NaN if it is missing, or a sentence about what is wrong.
    pub fn read(self, cell: &str) -> Result<f64, String> {
        let Some(value) = parse(cell, self.decimal) else {
            return if is_missing(cell) { Ok(f64::NAN) } else { Err(self.complaint(cell)) };
        };
        let doubtful = (!self.settled && cell.contains(self.decimal.mark()))
            || (!self.grouped && cell.contains(self.decimal.other().mark()));
        match doubtful.then(|| parse(cell, self.decimal.other())).flatten() {
            Some(other) => Err(format!(
                "\"{}\" could be {value} or {other}; choose with --decimal {} or --decimal {}",
                printable(cell),
                self.decimal.name(),
                self.decimal.other().name()
            )),
            None => Ok(value),
        }
    }

    fn complaint(self, cell: &str) -> String {
        let (text, other) = (printable(cell), self.decimal.other().name());
        if parse(cell, self.decimal.other()).is_some() {
            let mark = self.decimal.name();
            return format!(
                "\"{text}\" has a decimal {other}, but the table is read with a decimal {mark}; \
                 correct it, or use --decimal {other}"
            );
        }
        format!(
            "\"{text}\" is not a number; correct it, or set the column aside with --ignore, --id or --group"
        )
    }
}

/// Whether text is a number in a dress that is not read: `$12`, `12 kg`, `(12)`, `<0.5`, `12-`.
/// A column of these is an error, where other text would make it a label.
pub(super) fn is_dressed_number(cell: &str) -> bool {
    let bare = cell.trim_start_matches(|c: char| "$€£¥₹<>≤≥~≈=(-' ".contains(c));
    let end = bare.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1);
    let (number, suffix) = (&bare[..end], bare[end..].trim());
    let wide_digits = cell.chars().all(|c| matches!(c, '０'..='９' | '．' | '－' | '.' | '-'))
        && !cell.is_ascii();
    wide_digits
        || (parse_either(number).is_some()
            && (matches!(suffix, "" | ")" | "-" | "*") || is_unit(suffix)))
}

/// Whether text is a common unit of measurement or a currency.
pub(super) fn is_unit(text: &str) -> bool {
    const UNITS: &str = "% ‰ ° °c °f ℃ $ € £ ¥ eur usd gbp chf kg g mg µg lb lbs oz km m cm mm µm nm ft mi \
                         s ms sec min h ml dl pa hpa kpa bar kw kwh hz khz db kb mb gb ppm mph mol mmol";
    let first = text.split(['/', '²', '³']).next().unwrap_or(text).to_lowercase();
    UNITS.split(' ').any(|unit| unit == first)
}
