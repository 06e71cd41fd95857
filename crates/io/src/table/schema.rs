//! Giving each column its job: feature, label, weight or none.

use super::names::{self, Names};
use super::{Dialect, ReadOptions};
use crate::error::{Error, Result, printable};

/// What a table's columns are.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Schema {
    /// The names of the numeric columns that are read.
    pub features: Vec<String>,
    /// The names of the columns that are kept as text, in the file's order. One may be empty.
    pub labels: Vec<String>,
    /// The label that names each row: the one asked for, or else the first that differs on every
    /// sampled row.
    pub id: Option<usize>,
    /// The label that groups the rows.
    pub group: Option<usize>,
    /// Whether the file names its columns.
    pub named: bool,
    /// The precision in which the file holds its numbers.
    pub precision: Precision,
    /// How the file is written.
    pub dialect: Dialect,
    /// What [`Batch::place`](crate::Batch::place) counts: "line" in text, or else "row".
    pub place: &'static str,
}

/// The floating-point type that holds a file's numbers without loss or waste.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    /// `f32`
    Single,
    /// `f64`
    Double,
}

/// What the sampled cells of a column are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Numbers,
    Text,
    /// Zero-padded serial numbers: 001, 002.
    Codes,
    Empty,
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    /// As in the header, so perhaps empty.
    pub name: String,
    pub content: Content,
    pub all_distinct: bool,
}

/// What a format's reader has found out before the first row is read.
pub(crate) struct Survey {
    pub columns: Vec<Column>,
    pub named: bool,
    pub precision: Precision,
    pub dialect: Dialect,
    pub place: &'static str,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// With its position among the features.
    Feature(usize),
    Label,
    Weight,
    Unused,
}

/// The job and the name of each column of the file.
#[derive(Debug)]
pub(crate) struct Plan {
    pub roles: Vec<Role>,
    pub names: Vec<String>,
    pub schema: Schema,
}

impl Plan {
    pub fn new(survey: &mut Survey, options: &ReadOptions) -> Result<Self> {
        let header: Vec<_> = survey.columns.iter().map(|column| column.name.clone()).collect();
        let names = names::complete(&header, &mut survey.notes);
        let index = Names::new(&names);
        let one = |flag, name: &Option<String>| {
            name.as_ref().map(|name| index.find_for(flag, name)).transpose()
        };
        let (id, group) = (one("--id", &options.id)?, one("--group", &options.group)?);

        let mut roles: Vec<_> =
            (0..names.len()).map(|column| natural_role(survey, column)).collect();
        for column in index.find_all("--ignore", &options.ignore)? {
            roles[column] = Role::Unused;
        }
        for column in id.into_iter().chain(group) {
            roles[column] = Role::Label;
        }
        if let Some(column) = one("--weights", &options.weights)? {
            roles[column] = Role::Weight;
        }
        let features = choose_features(&index, &roles, survey, options)?;
        number_features(&mut roles, &features, &names)?;
        note_empty_columns(survey, &roles, &index.find_all("--ignore", &options.ignore)?);

        if options.columns.is_empty() && options.model_features.is_empty() {
            note_serial_numbers(survey, &roles);
        }

        let labels: Vec<_> =
            (0..names.len()).filter(|&column| roles[column] == Role::Label).collect();
        let among_labels = |flag, column: Option<usize>| {
            let both = || {
                Error::usage(format!(
                    "the column of {flag} cannot also be a feature or the weights"
                ))
            };
            column.map(|column| labels.binary_search(&column).map_err(|_| both())).transpose()
        };
        let distinct = labels.iter().position(|&column| survey.columns[column].all_distinct);
        let label_name =
            |&column: &usize| if survey.named { &header[column] } else { &names[column] }.clone();
        let schema = Schema {
            features: features.iter().map(|&column| names[column].clone()).collect(),
            labels: labels.iter().map(label_name).collect(),
            id: among_labels("--id", id)?.or(distinct),
            group: among_labels("--group", group)?,
            named: survey.named,
            precision: survey.precision,
            dialect: survey.dialect,
            place: survey.place,
        };
        Ok(Self { roles, names, schema })
    }

    /// An error about one cell.
    pub fn at(&self, place: u64, column: usize, trouble: &str) -> Error {
        let name = printable(&self.names[column]);
        Error::data(format!("{} {place}, column \"{name}\": {trouble}", self.schema.place))
    }

    pub fn column_of(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&other| other == role)
    }
}

/// A column's job if no option mentions it. Features are numbered later.
fn natural_role(survey: &Survey, column: usize) -> Role {
    let Column { name, content, .. } = &survey.columns[column];
    let name = name.to_lowercase();
    // R and pandas leave the row names' heading empty, and pandas reads that back as "Unnamed: 0".
    let first = survey.columns[..column]
        .iter()
        .all(|left| left.content == Content::Empty && left.name.is_empty());
    let row_names = survey.named && matches!(name.as_str(), "" | "unnamed: 0" | "#") && first;
    match content {
        Content::Empty => Role::Unused,
        Content::Text | Content::Codes => Role::Label,
        _ if row_names || matches!(name.as_str(), "id" | "date" | "datetime" | "timestamp") => {
            Role::Label
        }
        Content::Numbers => Role::Feature(0),
    }
}

/// The features' positions in the file.
fn choose_features(
    index: &Names<'_>,
    roles: &[Role],
    survey: &Survey,
    options: &ReadOptions,
) -> Result<Vec<usize>> {
    let wanted = &options.model_features;
    let features = if !options.columns.is_empty() {
        let ignored = index.find_all("--ignore", &options.ignore)?;
        let mut listed = index.find_all("--columns", &options.columns)?;
        listed.retain(|&column| !ignored.contains(&column) && roles[column] != Role::Weight);
        listed
    } else if wanted.is_empty() {
        (0..roles.len()).filter(|&column| matches!(roles[column], Role::Feature(_))).collect()
    } else {
        match wanted.iter().map(|name| index.find(name)).collect() {
            Ok(found) => found,
            Err(_) if !survey.named => (0..roles.len())
                .filter(|&column| matches!(roles[column], Role::Feature(_)))
                .collect(),
            Err(why) => {
                return Err(Error::data(format!(
                    "the model needs its {} features, but {why} (--columns lists stand-ins, in the model's order)",
                    wanted.len()
                )));
            }
        }
    };
    if !wanted.is_empty() && features.len() != wanted.len() {
        return Err(Error::data(format!(
            "the model has {} features and this table gives {}; list them in order with --columns",
            wanted.len(),
            features.len()
        )));
    }
    if features.is_empty() {
        return Err(Error::data(
            "no column of numbers is left to analyse; check --delimiter, --decimal, --columns and --ignore",
        ));
    }
    Ok(features)
}

fn number_features(roles: &mut [Role], features: &[usize], names: &[String]) -> Result<()> {
    for role in roles.iter_mut().filter(|role| matches!(role, Role::Feature(_))) {
        *role = Role::Unused;
    }
    for (position, &column) in features.iter().enumerate() {
        if let Role::Feature(_) = std::mem::replace(&mut roles[column], Role::Feature(position)) {
            return Err(Error::usage(format!(
                "column \"{}\" is asked for twice",
                printable(&names[column])
            )));
        }
    }
    Ok(())
}

fn note_empty_columns(survey: &mut Survey, roles: &[Role], ignored: &[usize]) {
    let mut empty = survey.columns.iter().enumerate().filter(|(index, column)| {
        column.content == Content::Empty
            && !column.name.is_empty()
            && roles[*index] == Role::Unused
            && !ignored.contains(index)
    });
    if let Some((_, column)) = empty.next() {
        let name = printable(&column.name);
        survey.notes.push(match empty.count() {
            0 => format!("column \"{name}\" has no values and is left out"),
            more => format!("column \"{name}\" and {more} more have no values and are left out"),
        });
    }
}

/// `Sample ID` is a feature by the rules, and seldom by intention.
fn note_serial_numbers(survey: &mut Survey, roles: &[Role]) {
    let (Some(first), Some(Role::Feature(_))) = (survey.columns.first(), roles.first()) else {
        return;
    };
    let last_word = first.name.trim_end_matches('.').rsplit([' ', '_', '-', '.']).next();
    let last_word = last_word.unwrap_or_default().to_lowercase();
    let is_serial = first.name.ends_with("ID")
        || first.name.ends_with("Id")
        || matches!(
            last_word.as_str(),
            "id" | "index" | "no" | "nr" | "row" | "sample" | "subject"
        );
    if is_serial && first.all_distinct {
        let name = printable(&first.name);
        survey.notes.push(format!(
            "column \"{name}\" is used as a feature; if it only names the rows, give it to --id"
        ));
    }
}
