//! Finding the features of a saved model in a table.
//!
//! A file that names its columns is matched by name. One that does not is matched by its width,
//! since the names X1, X2, … that it is given would match almost any other such file.

use std::collections::HashSet;

use crate::error::{Error, Result};
use crate::message::{Remarks, counted, printable, some_of};
use crate::names::{self, Names};
use crate::options::ReadOptions;
use crate::survey::{Column, Content, Survey};
use crate::{Doubt, Message, Setting};

const CHOOSE: &str = "; list the model's features, in its order, with ";

/// The features' positions among the file's `names`. `numeric` are those of its columns of numbers.
pub(super) fn find_features(
    names: &Names<'_>,
    numeric: Vec<usize>,
    survey: &mut Survey,
    options: &ReadOptions,
) -> Result<Vec<usize>> {
    let (wanted, fitted) = (&options.model_features, &options.model_columns);
    let find_in = |names: &Names<'_>| -> std::result::Result<Vec<usize>, Message> {
        wanted.iter().map(|name| names.find(name, None)).collect()
    };
    if survey.named {
        return find_in(names).map_err(|why| {
            Error::data(format!("the model needs its {} features, but {why}", wanted.len())).offer(
                "; to use other columns in their place, list them in order with ",
                Setting::Columns,
            )
        });
    }
    let (width, features) = (survey.columns.len(), counted(wanted.len() as u64, "feature"));
    // A column that the user sets aside now was no feature then, whatever the widths say.
    let are_numeric = |found: &Vec<usize>| found.iter().all(|it| numeric.binary_search(it).is_ok());
    let as_fitted = match fitted.len() {
        0 => find_in(names).ok(),
        length if length == width => find_in(&Names::new(fitted)).ok(),
        _ => None,
    };
    let sets_aside = !options.ignore.is_empty() || options.id.is_some() || options.group.is_some();
    match as_fitted.filter(|found| are_numeric(found) || !sets_aside) {
        Some(found) if fitted.is_empty() && numeric.len() > wanted.len() => {
            let evidence = format!(
                "the model has {features}, and this table has {width} columns without names"
            );
            let doubt =
                Doubt::new(evidence).or("to list them in the model's order", Setting::Columns);
            survey.remarks.doubt(doubt.or_as_is("if the fitted table had the same columns"));
            Ok(found)
        }
        Some(found) => Ok(found),
        None if numeric.len() == wanted.len() => Ok(numeric),
        None => {
            let among = match fitted.len() {
                length if length > wanted.len() => {
                    format!(" among the {length} columns that it was fitted to")
                }
                _ => String::new(),
            };
            let width = counted(width as u64, "column");
            let trouble =
                format!("the model has {features}{among}, but this table has {width} and no names");
            Err(Error::data(trouble).offer(CHOOSE, Setting::Columns))
        }
    }
}

/// Takes the spare features that the file lacks out of the `options`, and gives their positions.
pub(crate) fn pass_over_absent(survey: &Survey, options: &mut ReadOptions) -> Vec<usize> {
    if options.model_spares.is_empty() || !survey.named || !options.columns.is_empty() {
        return Vec::new();
    }
    let header = survey.columns.iter().map(|column| column.name.as_str());
    let header = names::complete(header, &mut Remarks::default());
    let (index, wanted) = (Names::new(&header), &options.model_features);
    let taken = HashSet::<_>::from_iter(wanted);
    // The gene "Abc" does not stand in for "ABC" if the model has both.
    let is_absent = |&feature: &usize| {
        let found = index.get(&wanted[feature]).map(|column| &header[column]);
        found.is_none_or(|name| *name != wanted[feature] && taken.contains(name))
    };
    let absent = Vec::from_iter(options.model_spares.iter().copied().filter(is_absent));
    for list in [&mut options.model_features, &mut options.model_units] {
        let mut is_present = (0..).map(|feature| absent.binary_search(&feature).is_err());
        list.retain(|_| is_present.next() == Some(true));
    }
    options.model_spares.clear();
    absent
}

/// The positions among the file's `names` of the model's labels that it has.
pub(super) fn find_labels(names: &Names<'_>, survey: &Survey, options: &ReadOptions) -> Vec<usize> {
    let (fitted, wanted) = (Names::new(&options.model_columns), options.model_labels.iter());
    match survey.named {
        true => wanted.filter_map(|name| names.get(name)).collect(),
        false if options.model_columns.len() != survey.columns.len() => Vec::new(),
        false => wanted.filter_map(|name| fitted.get(name)).collect(),
    }
}

/// Whether the file is one column of numbers without a name, and so for the model one row.
pub(crate) fn is_vector(survey: &Survey, options: &ReadOptions) -> bool {
    let is_column = matches!(&survey.columns[..], [only] if only.content == Content::Numbers);
    let is_plain = !(survey.named || options.transpose || options.eager);
    is_column && is_plain && options.model_features.len() > 1 && options.columns.is_empty()
}

/// Checks the columns that a user lists in place of the model's features.
pub(super) fn check_stand_ins(listed: usize, options: &ReadOptions) -> Result<()> {
    match options.model_features.len() {
        wanted if wanted == 0 || wanted == listed => Ok(()),
        wanted => Err(Error::data(format!(
            "the model has {wanted} features and this table gives {listed}"
        ))
        .offer(CHOOSE, Setting::Columns)),
    }
}

/// The doubt about `features` whose numbers are written with other units than the model's were.
pub(super) fn other_units<'a>(
    features: impl Iterator<Item = &'a Column>,
    options: &ReadOptions,
) -> Option<Doubt> {
    let shown = |unit: &str| if unit.is_empty() { "no unit".to_owned() } else { printable(unit) };
    let fitted = options.model_units.iter().zip(&options.model_features);
    let mut others = features.zip(fitted).filter_map(|(column, (fitted, name))| {
        Some((name, column.unit.as_ref().filter(|&unit| unit != fitted)?, fitted))
    });
    let (name, unit, fitted) = others.next()?;
    let more = Some(some_of(others.map(|(name, ..)| name))).filter(|names| !names.is_empty());
    let evidence = format!(
        "column \"{}\" has {} where the model's table had {}{}; convert the numbers",
        printable(name),
        shown(unit),
        shown(fitted),
        more.map_or(String::new(), |names| format!(", and the units of {names} differ too")),
    );
    Some(Doubt::new(evidence).or_as_is("if they mean the same"))
}
