//! Each column's job if no option mentions it, and what has to be said about that.

use crate::message::{Remarks, printable, some_of};
use crate::names::same_name;
use crate::options::{Categories, ReadOptions};
use crate::survey::{Column, Content, Survey, Variety};
use crate::words::{Word, names_an_id};
use crate::{Doubt, Message, Setting};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// With its position among the features.
    Feature(usize),
    Label,
    Weight,
    Unused,
}

/// The jobs by the columns' content and headings. Features are numbered later.
pub(super) fn natural(survey: &Survey, options: &ReadOptions) -> Vec<Role> {
    let is_blank = |column: &Column| column.content == Content::Empty && column.name.is_empty();
    let first = survey.columns.iter().position(|column| !is_blank(column));
    let role = |(index, Column { name, content, .. }): (usize, &Column)| {
        // R and pandas leave the row names' heading empty.
        let names_rows = || ["", "#"].contains(&name.as_str()) || Word::RowNames.is(name);
        let names_features = || Word::Axis.starts(name) || Word::Feature.starts(name);
        let is_label = || {
            let is_first = survey.named && first == Some(index);
            Word::Label.is(name)
                || (is_first && (names_rows() || (options.transpose && names_features())))
        };
        match content {
            Content::Empty => Role::Unused,
            // A gene may be called ID or DATE.
            Content::Numbers if survey.stored_entries.is_some() || !is_label() => Role::Feature(0),
            _ => Role::Label,
        }
    };
    survey.columns.iter().enumerate().map(role).collect()
}

/// Whether a column of numbers only counts or names the rows.
pub(super) fn is_serial(column: &Column, survey: &Survey) -> bool {
    let is_named = || !column.has_fractions && names_an_id(&column.name);
    let is_dense_number = survey.stored_entries.is_none() && column.content != Content::Text;
    is_dense_number && (column.variety == Variety::Running || is_named())
}

/// The columns that could be matched with a file of labels, whose first `heading` is given.
pub(crate) fn possible_keys(survey: &Survey, heading: &str, options: &ReadOptions) -> Vec<usize> {
    let named = [heading, options.id.as_deref().unwrap_or_default()];
    let is_key = |(index, (role, column)): &(usize, (Role, &Column))| {
        *role == Role::Label
            || (*index == 0 && column.variety != Variety::Repeats && !column.has_fractions)
            || is_serial(column, survey)
            || named.iter().any(|name| !name.is_empty() && same_name(name, &column.name))
    };
    let columns = natural(survey, options).into_iter().zip(&survey.columns).enumerate();
    columns.filter(is_key).map(|(index, _)| index).collect()
}

/// A column whose job follows from the rules, with its name in messages.
pub(super) struct Unasked<'a> {
    pub column: &'a Column,
    pub name: &'a str,
    pub role: Role,
}

/// Says what became of such columns, and raises the doubts about them.
pub(super) fn report(columns: &[Unasked<'_>], options: &ReadOptions, remarks: &mut Remarks) {
    let picked = |is_picked: &dyn Fn(&Unasked<'_>) -> bool| {
        let names = Vec::from_iter(columns.iter().filter(|it| is_picked(it)).map(|it| it.name));
        let subject = match names[..] {
            [] => return None,
            [name] => format!("column \"{}\"", printable(name)),
            _ => format!("{} columns ({})", names.len(), some_of(&names)),
        };
        Some((subject, names.join(",")))
    };
    let holds = |it: &Unasked<'_>, content| it.column.content == content;
    let is_feature = |it: &Unasked<'_>| matches!(it.role, Role::Feature(_));
    if let Some((which, _)) = picked(&|it| holds(it, Content::Empty) && !it.column.name.is_empty())
    {
        remarks.note(format!("left out {which}, for having no values"));
    }
    // A user who lists the features has said what the other columns are.
    if !options.columns.is_empty() || !options.model_features.is_empty() || options.is_matrix {
        return;
    }
    let is_demoted = |it: &Unasked<'_>| it.role == Role::Label && !it.column.name.is_empty();
    let is_counter =
        |it: &Unasked<'_>| it.role == Role::Label && it.column.variety == Variety::Running;
    if let Some((which, _)) =
        picked(&|it| holds(it, Content::Numbers) && (is_demoted(it) || is_counter(it)))
    {
        let note =
            Message::from(format!("took {which} as a label, for counting or naming the rows"));
        remarks.note(note.offer("; to analyse such a column, list it in ", Setting::Columns));
    }
    let mut doubt = |picked: Option<(String, String)>, evidence: &str, when, as_is| {
        remarks.doubts.extend(picked.map(|(which, names)| {
            let mut doubt = Doubt::new(evidence.replace("{}", &which));
            if options.categories == Categories::Text {
                doubt = doubt.or("for categories", Setting::Categories.to(&names));
            }
            doubt.or(when, Setting::Ignore.to(names)).or_as_is(as_is)
        }));
    };
    doubt(
        picked(&|it| holds(it, Content::Annotated)),
        "the numbers in {} have marks that differ, as in 239M and 1.15B; write them plainly",
        "to do without them",
        "if they are labels",
    );
    doubt(
        picked(&|it| options.transpose && is_feature(it) && Word::Coordinate.is(it.name)),
        "{} would count among the samples",
        "if that only describes the genes",
        "for samples",
    );
    // The features of a file that is yet to be transposed should have names.
    let is_axis = |it: &&Unasked<'_>| is_feature(it) && it.column.variety == Variety::Sorted;
    let lacks_names = options.transpose && options.id.is_none();
    if let Some(first) = columns.first().filter(is_axis).filter(|_| lacks_names) {
        let doubt =
            Doubt::new(format!("column \"{}\" is in order, as an axis is", printable(first.name)));
        let doubt = doubt.or("if it names the features", Setting::Id.to(first.name));
        remarks.doubt(doubt.or_as_is("if it is a sample"));
    }
}
