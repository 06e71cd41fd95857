//! Giving each column its job, by what it holds and by what the user asks for.

use super::schema::Schema;
use super::{doubts, model};
use crate::Setting;
use crate::error::{Error, Result};
use crate::message::{Message, printable};
use crate::names::{self, Names};
use crate::options::ReadOptions;
use crate::survey::{Column, Content, Precision, Survey, Variety};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// With its position among the features.
    Feature(usize),
    Label,
    Weight,
    Unused,
}

#[derive(Debug)]
pub(crate) struct Plan {
    /// The job of each column of the file.
    pub roles: Vec<Role>,
    /// The columns of the label sheet that are kept. They follow the file's own labels.
    pub joined: Vec<usize>,
    /// The labels that are so only because their first rows hold text.
    pub text_labels: Vec<usize>,
    /// The cells that a row needs. It may lack those of ignored text at its end.
    pub least_width: usize,
    pub schema: Schema,
}

impl Plan {
    /// `joined` are the columns of a label sheet, and `key` is the column that is matched with it.
    pub fn new(
        survey: &mut Survey,
        joined: &[Column],
        key: Option<usize>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let own = survey.columns.len();
        let header = survey.columns.iter().chain(joined).map(|column| column.name.as_str());
        let mut names = names::complete(header, &mut survey.remarks);
        let index = Names::new(&names);
        let one = |setting, name: &Option<String>| {
            name.as_ref().map(|name| index.find_for(setting, name)).transpose()
        };
        let (id, group) = (one(Setting::Id, &options.id)?, one(Setting::Group, &options.group)?);
        let weights = one(Setting::Weights, &options.weights)?;
        let supplementary = index.find_all(Setting::Supplementary, &options.supplementary)?;
        let asked: Vec<_> = id.iter().chain(&group).chain(&supplementary).copied().collect();
        let mut ignored = index.find_all(Setting::Ignore, &options.ignore)?;
        ignored.sort_unstable();

        let mut roles = natural_roles(survey);
        roles.resize(names.len(), Role::Label);
        ignored.iter().for_each(|&column| roles[column] = Role::Unused);
        asked.iter().chain(&key).for_each(|&column| roles[column] = Role::Label);
        weights.into_iter().for_each(|column| roles[column] = Role::Weight);
        let features = choose_features(&index, &roles, &ignored, survey, options)?;
        number_features(&mut roles, &features, &names)?;
        if roles[own..].iter().any(|role| matches!(role, Role::Feature(_) | Role::Weight)) {
            return Err(Error::usage("a column from the file of labels can only be a label"));
        }

        let with_role = |role| (0..roles.len()).filter(|&it| roles[it] == role).collect::<Vec<_>>();
        let labels = with_role(Role::Label);
        among_labels(&labels, Setting::Labels, key)?;
        let (columns, remarks) = (&survey.columns, &mut survey.remarks);
        let column = |index: usize| columns.get(index).unwrap_or_else(|| &joined[index - own]);
        let named = |&index: &usize| (column(index), &names[index]);
        let unused =
            with_role(Role::Unused).into_iter().filter(|it| ignored.binary_search(it).is_err());
        doubts::note_empty(unused.map(column), remarks);
        // A user who lists the features has said what the other columns are.
        let by_rule = options.columns.is_empty() && options.model_features.is_empty();
        let is_unasked = |index: &usize| by_rule && !asked.contains(index);
        // The features of a file that is yet to be transposed should have names.
        let lacks_names = options.transpose && survey.named && survey.place == "line";
        let lacks_names = lacks_names && labels.first().is_none_or(|&first| first > 0);
        let suspects = features.iter().filter(|_| by_rule).map(named);
        doubts::note_serial_numbers(suspects, lacks_names, remarks);
        doubts::warn_of_annotated(labels.iter().filter(|it| is_unasked(it)).map(named), remarks);
        let is_text = |index: &usize| is_unasked(index) && column(*index).content == Content::Text;
        let text_labels = (0..labels.len()).filter(|&label| is_text(&labels[label])).collect();

        let distinct = labels.iter().position(|&index| column(index).variety != Variety::Repeats);
        let heading = |&index: &usize| match &column(index).name {
            name if survey.named && index < own => name.clone(),
            _ => names[index].clone(),
        };
        let is_single = features.iter().all(|&index| column(index).precision == Precision::Single);
        let schema = Schema {
            features: features.iter().map(|&column| names[column].clone()).collect(),
            feature_columns: features,
            labels: labels.iter().map(heading).collect(),
            id: among_labels(&labels, Setting::Id, id)?.or(distinct),
            group: among_labels(&labels, Setting::Group, group)?,
            supplementary: supplementary
                .into_iter()
                .filter_map(|it| {
                    among_labels(&labels, Setting::Supplementary, Some(it)).transpose()
                })
                .collect::<Result<_>>()?,
            named: survey.named,
            precision: if is_single { Precision::Single } else { Precision::Double },
            dialect: survey.dialect,
            place: survey.place,
            stored_entries: survey.stored_entries,
            columns: names.drain(..own).collect(),
        };
        roles.truncate(own);
        let is_needed = |&index: &usize| {
            roles[index] != Role::Unused
                || ignored.binary_search(&index).is_err()
                || columns[index].content == Content::Numbers
        };
        let least_width = (0..own).rfind(is_needed).map_or(0, |last| last + 1);
        let joined = labels.iter().filter_map(|column| column.checked_sub(own)).collect();
        Ok(Self { roles, joined, text_labels, least_width, schema })
    }

    /// An error about one cell.
    pub fn at(&self, place: u64, column: usize, trouble: impl Into<Message>) -> Error {
        Error::data(Message::from(self.cell(place, column) + ": ") + trouble).on_line(place)
    }

    /// What messages call one cell.
    pub fn cell(&self, place: u64, column: usize) -> String {
        let across = if self.schema.place == "column" { "row" } else { "column" };
        let name = printable(&self.schema.columns[column]);
        format!("{} {place}, {across} \"{name}\"", self.schema.place)
    }

    pub fn column_of(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&other| other == role)
    }

    /// The position among the labels of a column that is one.
    pub fn label_of(&self, column: usize) -> usize {
        self.roles[..column].iter().filter(|&&role| role == Role::Label).count()
    }

    /// The number of labels that come from the file itself.
    pub fn own_labels(&self) -> usize {
        self.schema.labels.len() - self.joined.len()
    }

    /// Whether the features are the file's columns, all of them and in order.
    pub fn takes_all(&self) -> bool {
        self.roles.iter().enumerate().all(|(column, &role)| role == Role::Feature(column))
    }
}

/// Each column's job if no option mentions it. Features are numbered later.
fn natural_roles(survey: &Survey) -> Vec<Role> {
    let is_blank = |column: &Column| column.content == Content::Empty && column.name.is_empty();
    let first = survey.columns.iter().position(|column| !is_blank(column));
    let role = |(index, column): (usize, &Column)| {
        let is_called =
            |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(&column.name));
        // R and pandas leave the row names' heading empty, and pandas reads that as "Unnamed: 0".
        let row_names = survey.named && first == Some(index) && is_called(&["", "unnamed: 0", "#"]);
        match column.content {
            // A gene may be called ID or DATE.
            Content::Numbers if survey.stored_entries.is_some() => Role::Feature(0),
            Content::Empty => Role::Unused,
            Content::Numbers
                if !row_names && !is_called(&["id", "id_ref", "date", "datetime", "timestamp"]) =>
            {
                Role::Feature(0)
            }
            _ => Role::Label,
        }
    };
    survey.columns.iter().enumerate().map(role).collect()
}

/// The features' positions in the file. `ignored` is sorted.
fn choose_features(
    names: &Names<'_>,
    roles: &[Role],
    ignored: &[usize],
    survey: &mut Survey,
    options: &ReadOptions,
) -> Result<Vec<usize>> {
    let numeric = (0..roles.len()).filter(|&column| matches!(roles[column], Role::Feature(_)));
    let features = if !options.columns.is_empty() {
        let mut listed = names.find_all(Setting::Columns, &options.columns)?;
        listed.retain(|&it| ignored.binary_search(&it).is_err() && roles[it] != Role::Weight);
        model::check_stand_ins(listed.len(), options)?;
        listed
    } else if !options.model_features.is_empty() {
        model::find_features(names, numeric.collect(), survey, options)?
    } else {
        numeric.collect()
    };
    if features.is_empty() {
        let setting = if ignored.is_empty() { Setting::Delimiter } else { Setting::Ignore };
        let mut trouble = Message::from("no column of numbers is left to analyse");
        if survey.place != "line" {
            trouble = survey.remarks.notes.drain(..).fold(trouble, |all, note| all + "; " + note);
        }
        let error = Error::data(trouble);
        let is_suspect = survey.place == "line" || !ignored.is_empty();
        return Err(if is_suspect { error.offer("; check ", setting) } else { error });
    }
    Ok(features)
}

fn number_features(roles: &mut [Role], features: &[usize], names: &[String]) -> Result<()> {
    for role in roles.iter_mut().filter(|role| matches!(role, Role::Feature(_))) {
        *role = Role::Unused;
    }
    for (position, &column) in features.iter().enumerate() {
        if let Role::Feature(_) = std::mem::replace(&mut roles[column], Role::Feature(position)) {
            let name = printable(&names[column]);
            return Err(Error::usage(format!("column \"{name}\" is asked for twice")));
        }
    }
    Ok(())
}

fn among_labels(
    labels: &[usize],
    setting: Setting,
    column: Option<usize>,
) -> Result<Option<usize>> {
    let both = |_| {
        let subject = Message::from("the column of").offer(" ", setting);
        Error::usage(subject + " cannot also be a feature or the weights")
    };
    column.map(|column| labels.binary_search(&column).map_err(both)).transpose()
}
