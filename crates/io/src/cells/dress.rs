//! Numbers with something around them: a currency sign, a unit, brackets, a footnote's letter.

use super::number::parse_either;

pub(crate) const CURRENCIES: [char; 10] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₪', '¢'];

/// What a workbook's cell holds if its formula was never computed.
pub(crate) const UNSAVED_FORMULA: &str = "#UNSAVED!";

/// What it holds if a program has saved 0 in place of a result.
pub(crate) const ZERO_FORMULA: &str = "#UNCALCULATED!";

/// A cell such as `$12`, `12 kg` or `($1,200.50)`, taken apart.
pub(crate) struct Dressed<'a> {
    /// The number, without a sign that stood outside its unit.
    pub number: &'a str,
    /// A currency sign or a unit, or nothing.
    pub unit: &'a str,
    pub minus: bool,
    /// Accountants' way of writing a minus.
    pub bracketed: bool,
}

pub(crate) fn undress(cell: &str) -> Option<Dressed<'_>> {
    let mut dressed = Dressed { number: cell.trim(), unit: "", minus: false, bracketed: false };
    // A sign or brackets may stand outside the unit or inside it.
    dressed.take_sign();
    let bare = dressed.number.trim_start_matches(CURRENCIES);
    let end = bare.rfind(|c: char| c.is_ascii_digit() || c == ')')? + 1;
    let (before, after) =
        (&dressed.number[..dressed.number.len() - bare.len()], bare[end..].trim());
    (dressed.number, dressed.unit) = match (before, after) {
        (_, "" | "%") => (bare.trim_start(), before),
        ("", unit) if is_unit(unit) => (&bare[..end], unit),
        _ => return None,
    };
    dressed.take_sign();
    let unsigned = !dressed.number.starts_with(['-', '\u{2212}', '+']);
    (unsigned && parse_either(dressed.number).is_some()).then_some(dressed)
}

impl Dressed<'_> {
    fn take_sign(&mut self) {
        if self.minus || self.bracketed {
            return;
        }
        let inside = self.number.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let unsigned = self.number.strip_prefix(['-', '\u{2212}']);
        (self.bracketed, self.minus) = (inside.is_some(), unsigned.is_some());
        self.number =
            inside.or(unsigned).or(self.number.strip_prefix('+')).unwrap_or(self.number).trim();
    }
}

/// Whether text is meant as a number, though it is not a plain one: `$12`, `<0.5`, `12-`, `#DIV/0!`.
/// A column of these is read or is an error, where other text would make it a label.
pub(super) fn is_meant_as_number(cell: &str) -> bool {
    let bare = cell.trim_start_matches(|c| CURRENCIES.contains(&c) || "<>≤≥~≈=(-' ".contains(c));
    let end = bare.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1);
    let (number, suffix) = (&bare[..end], bare[end..].trim_matches([' ', '\u{a0}', ')']));
    let wide_digits = !cell.is_ascii()
        && cell.chars().all(|c| matches!(c, '０'..='９' | '．' | '－' | '.' | '-'));
    wide_digits
        || is_spreadsheet_error(cell)
        || is_badly_split(cell)
        || (parse_either(number).is_some() && (matches!(suffix, "" | "-" | "*") || is_unit(suffix)))
}

/// `#DIV/0!`, `#VALUE!`, `#NAME?` and their translations.
fn is_spreadsheet_error(cell: &str) -> bool {
    cell.starts_with('#')
        && cell.ends_with(['!', '?'])
        && !cell.contains(|c: char| c.is_lowercase() || c == ' ')
}

/// What a wrong delimiter leaves in a cell: several numbers, or one at the end of a printed list.
fn is_badly_split(cell: &str) -> bool {
    let several = cell.contains('.')
        && cell.split([' ', '\t', ';']).all(|part| part.is_empty() || parse_either(part).is_some());
    several
        || (cell.starts_with('[') != cell.ends_with(']')
            && parse_either(cell.trim_matches(['[', ']'])).is_some())
}

/// Whether text is a number, a space and a short mark: `125 b`, `3 lux`, `12 ± 3`.
pub(crate) fn is_annotated(cell: &str) -> bool {
    const LONGEST_MARK: usize = 6;
    cell.split_once([' ', '\u{a0}']).is_some_and(|(number, mark)| {
        let is_word = mark.starts_with(char::is_uppercase) && mark.contains(char::is_lowercase);
        mark.chars().count() <= LONGEST_MARK && !is_word && parse_either(number).is_some()
    })
}

/// The number before the letters with which Eurostat says "break", "estimated" or "provisional".
pub(crate) fn unflagged(cell: &str) -> Option<&str> {
    let (number, flags) = cell.split_once(' ')?;
    let are_flags = flags.len() <= 3 && flags.chars().all(|flag| "bcdefinprsuz".contains(flag));
    (are_flags && !is_unit(flags) && parse_either(number).is_some()).then_some(number)
}

/// A number and whatever stands on one side of it: `3 lux`, `1.5x`, `USD 12`, `R$12`. Only a whole
/// column can show that this is a unit.
pub(crate) fn split_unit(cell: &str) -> Option<(&str, &str)> {
    const LONGEST_UNIT: usize = 12;
    let start = cell.find(|c: char| c.is_ascii_digit() || "-\u{2212}".contains(c))?;
    let end = cell.rfind(|c: char| c.is_ascii_digit())? + 1;
    let is_money = |text: &str| text.ends_with(CURRENCIES) || (text.len() == 3 && is_unit(text));
    let unit = match (cell[..start].trim(), cell[end..].trim()) {
        ("", unit) if unit.starts_with(|c: char| c.is_alphabetic() || c == '°') => unit,
        (unit, "") if is_money(unit) && !unit.contains(char::is_lowercase) => unit,
        _ => return None,
    };
    let number = cell.get(start..end).filter(|number| parse_either(number).is_some())?;
    (unit.chars().count() <= LONGEST_UNIT).then_some((number, unit))
}

/// Whether text is a common unit of measurement or a currency.
pub(crate) fn is_unit(text: &str) -> bool {
    const UNITS: &str = "% ‰ ° °c °f ℃ eur usd gbp chf kr zł kg g mg µg lb lbs oz km m cm mm µm nm ft mi \
                         s ms sec min h ml dl pa hpa kpa bar kw kwh hz khz db kb mb gb ppm mph mol mmol";
    let first = text.split(['/', '²', '³']).next().unwrap_or(text).to_lowercase();
    first.strip_prefix(CURRENCIES) == Some("") || UNITS.split(' ').any(|unit| unit == first)
}
