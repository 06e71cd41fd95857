//! The columns that a model takes as categories. They are chosen as features are, and read as labels.

use super::roles::{Role, is_serial};
use super::schema::CategoryColumn;
use crate::message::{Remarks, some_of};
use crate::options::{Categories, ReadOptions};
use crate::survey::{Column, Content, Survey, Variety};
use crate::words::Word;
use crate::{Doubt, Message, Setting};

/// A table with so many columns of categories for each one of numbers is not one of numbers.
const MOSTLY: usize = 4;

/// Whether a column that is no measurement may hold categories, and does more than name the rows.
fn is_eligible(column: &Column, survey: &Survey) -> bool {
    let is_name = (survey.named && column.name.is_empty()) || Word::Label.is(&column.name);
    let repeats = column.variety == Variety::Repeats;
    !is_name && (column.content == Content::Text || (column.content == Content::Codes && repeats))
}

/// Lets such columns be chosen as features, with those that are `listed`, and tells which they are.
pub(super) fn offer(
    roles: &mut [Role],
    listed: &[usize],
    survey: &mut Survey,
    options: &ReadOptions,
) -> Vec<usize> {
    let mut offered = Vec::new();
    for index in (0..survey.columns.len()).filter(|_| options.categories.are_read()) {
        let column = &survey.columns[index];
        let is_marked =
            column.content == Content::Annotated && options.categories == Categories::All;
        if listed.contains(&index) || is_marked || is_eligible(column, survey) {
            (survey.columns[index].content, roles[index]) = (Content::Text, Role::Feature(0));
            offered.push(index);
        } else if options.categories == Categories::All && roles[index] == Role::Feature(0) {
            offered.push(index);
        }
    }
    offered
}

/// Whether the chosen column at a `position` is one of categories.
pub(super) fn holds_them(position: usize, column: &Column, options: &ReadOptions) -> bool {
    match &options.categories {
        Categories::None | Categories::Unexpected | Categories::OfCounts => false,
        Categories::Text => !matches!(column.content, Content::Numbers | Content::Empty),
        Categories::All => true,
        Categories::OfModel(kinds) => kinds.get(position) == Some(&true),
    }
}

/// What a caller needs to know of one. `label` is its position among the labels.
pub(super) fn describe(
    [position, label]: [usize; 2],
    (name, column): (&str, &Column),
    is_listed: bool,
    is_carried: bool,
) -> CategoryColumn {
    let could_name_rows = column.content == Content::Text && column.variety != Variety::Repeats;
    CategoryColumn {
        name: name.to_owned(),
        position,
        label,
        is_listed,
        is_carried,
        could_name_rows,
    }
}

/// Names the commands for categories, if a table that is read for its numbers has more of those.
/// Only the columns that `counts` accepts are looked at.
pub(super) fn remark(
    roles: &[Role],
    names: &[String],
    counts: &dyn Fn(&usize) -> bool,
    survey: &Survey,
) -> Remarks {
    let columns = (0..survey.columns.len()).filter(counts);
    let is_category = |&index: &usize| {
        let column = &survey.columns[index];
        column.has_answers || (is_eligible(column, survey) && column.variety == Variety::Repeats)
    };
    let is_measured = |&index: &usize| {
        matches!(roles[index], Role::Feature(_)) && !is_serial(&survey.columns[index], survey)
    };
    let texts = Vec::from_iter(columns.clone().filter(is_category).map(|index| &names[index]));
    let (numbers, mut remarks) =
        (columns.filter(|it| is_measured(it) && !is_category(it)).count(), Remarks::default());
    if texts.len() <= numbers.max(1) {
        return remarks;
    }
    let (count, some) = (texts.len(), some_of(texts.iter().take(3)));
    let more = if count > 3 { ", …" } else { "" };
    let evidence = format!(
        "{count} columns hold categories ({some}{more}), and {} numbers",
        match numbers {
            0 => "none holds".to_owned(),
            1 => "only one holds".to_owned(),
            _ => format!("only {numbers} hold"),
        }
    );
    let [mca, famd] = ["mca", "famd"].map(|command| Setting::Command.to(command));
    if numbers > 1 && count < MOSTLY * numbers {
        remarks.note(Message::from(evidence).offer("; to analyse both kinds, use ", famd));
        return remarks;
    }
    let doubt = Doubt::new(evidence).or("for categories alone", mca);
    let mut doubt = doubt.or("for categories and numbers together", famd);
    if numbers == 1 {
        doubt = doubt.or("with either, if those numbers count the rows", Setting::Weights);
    }
    remarks.doubt(if numbers == 0 { doubt } else { doubt.or_as_is("for the numbers alone") });
    remarks
}
