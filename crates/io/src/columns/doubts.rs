//! Columns whose job follows from the rules, but may not be what the user means.

use crate::Setting;
use crate::message::{Message, Remarks, printable, some_of};
use crate::survey::{Column, Content, Variety};

/// More columns than this do not all name the rows.
const MOST_SERIALS: usize = 12;

/// Reports the columns that are left out for having no values.
pub(super) fn note_empty<'a>(unused: impl Iterator<Item = &'a Column>, remarks: &mut Remarks) {
    let mut empty =
        unused.filter(|column| column.content == Content::Empty && !column.name.is_empty());
    if let Some(column) = empty.next() {
        let name = printable(&column.name);
        remarks.note(match empty.count() {
            0 => format!("column \"{name}\" has no values and is left out"),
            more => format!("column \"{name}\" and {more} more have no values and are left out"),
        });
    }
}

/// `Sample ID` is a feature by the rules, and seldom by intention. So is a count of the rows, and
/// the first column of a table that `lacks_names`.
pub(super) fn note_serial_numbers<'a>(
    features: impl Iterator<Item = (&'a Column, &'a String)>,
    lacks_names: bool,
    remarks: &mut Remarks,
) {
    let is_serial = |(index, (column, _)): &(usize, (&Column, _))| match column.variety {
        Variety::Running => true,
        Variety::Distinct => sounds_serial(&column.name) || (lacks_names && *index == 0),
        Variety::Repeats => false,
    };
    let names: Vec<_> =
        features.enumerate().filter(is_serial).map(|(_, (_, name))| name.as_str()).collect();
    match names[..] {
        [] => {}
        [name] => {
            let note = format!("column \"{}\" is used as a feature", printable(name));
            let lead = "; if it only names the rows, use ";
            remarks.note(Message::from(note).offer(lead, Setting::Id.to(name)));
        }
        _ if names.len() > MOST_SERIALS => {}
        _ => {
            let note = format!("the columns {} are used as features", some_of(&names));
            let lead = "; if they only name the rows, use ";
            remarks.note(Message::from(note).offer(lead, Setting::Ignore.to(names.join(","))));
        }
    }
}

fn sounds_serial(name: &str) -> bool {
    const WORDS: [&str; 7] = ["id", "index", "no", "nr", "row", "sample", "subject"];
    let last_word = name.trim_end_matches('.').rsplit([' ', '_', '-', '.']).next().unwrap_or(name);
    name.ends_with("ID")
        || name.ends_with("Id")
        || WORDS.iter().any(|word| word.eq_ignore_ascii_case(last_word))
}

/// A label whose cells are like `125 b` may be a feature that was lost.
pub(super) fn warn_of_annotated<'a>(
    labels: impl Iterator<Item = (&'a Column, &'a String)>,
    remarks: &mut Remarks,
) {
    for (_, name) in labels.filter(|(column, _)| column.content == Content::Annotated) {
        let warning = format!(
            "Column \"{}\" is not analysed, since its numbers have a mark or a unit after them. \
             Remove those to analyse it",
            printable(name)
        );
        remarks.warn(Message::from(warning).offer(", or use ", Setting::Ignore.to(name)) + ".");
    }
}
