//! Giving each column its job, by what it holds and by what the user asks for.

pub(crate) use super::roles::Role;
use super::roles::{self, Unasked};
use super::schema::Schema;
use super::{categories, model};
use crate::error::{Error, Result};
use crate::message::{printable, some_of};
use crate::names::{self, Names};
use crate::options::ReadOptions;
use crate::survey::{Column, Content, Precision, Survey, Variety};
use crate::{Doubt, Message, Setting};

#[derive(Debug)]
pub(crate) struct Plan {
    /// The job of each column of the file.
    pub roles: Vec<Role>,
    /// Whether each is a label that holds categories.
    pub is_category: Vec<bool>,
    /// The columns of the label sheet that are kept. They follow the file's own labels.
    pub joined: Vec<usize>,
    /// The labels that are so only because their first rows hold text.
    pub text_labels: Vec<usize>,
    /// The cells that a row needs. It may lack those of ignored text at its end.
    pub least_width: usize,
    /// Whether the key of a join is ignored, and so is a label only until the rows are joined.
    pub hides_key: bool,
    /// Whether one of the file's own labels tells its rows apart.
    pub has_row_names: bool,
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
        let supplementary =
            index.find_all(Setting::Supplementary, &options.supplementary, &|_| true)?;
        let asked: Vec<_> = id.iter().chain(&group).chain(&supplementary).copied().collect();
        let mut ignored = index.find_all(Setting::Ignore, &options.ignore, &|_| true)?;
        ignored.sort_unstable();

        let is_ignored = |column: &usize| ignored.binary_search(column).is_ok();
        let hidden_key = key.filter(is_ignored);
        let id = id.filter(|&id| Some(id) != hidden_key);

        let mut roles = roles::natural(survey, options);
        roles.resize(names.len(), Role::Label);
        let coded = index.find_all(Setting::Categories, &options.coded, &|_| true)?;
        let offered = categories::offer(&mut roles, &coded, survey, options);
        model::find_labels(&index, survey, options)
            .into_iter()
            .for_each(|it| roles[it] = Role::Label);
        ignored.iter().for_each(|&column| roles[column] = Role::Unused);
        // Colouring the rows by a category does not take it out of the fit.
        let stays = |it: &usize| {
            offered.contains(it)
                && !is_ignored(it)
                && !supplementary.contains(it)
                && id != Some(*it)
        };
        let apart = asked.iter().filter(|&it| Some(*it) != group || !stays(it));
        apart.chain(&key).for_each(|&column| roles[column] = Role::Label);
        weights.into_iter().for_each(|column| roles[column] = Role::Weight);
        let by_rule = options.columns.is_empty() && options.model_features.is_empty();
        if by_rule && options.categories.are_unexpected() {
            let is_unasked = |index: &usize| !asked.contains(index) && !is_ignored(index);
            survey.remarks.append(categories::remark(&roles, &names, &is_unasked, survey));
            survey.remarks.settle(options.as_is)?;
        }
        let chosen = choose_features(&index, &mut roles, &ignored, survey, options)?;
        number_features(&mut roles, &chosen, &names)?;
        if !by_rule && options.categories.are_unexpected() {
            let is_chosen = |index: &usize| matches!(roles[*index], Role::Feature(_));
            survey.remarks.append(categories::remark(&roles, &names, &is_chosen, survey));
        }
        if roles[own..].iter().any(|role| matches!(role, Role::Feature(_) | Role::Weight)) {
            return Err(Error::usage("a column from the file of labels can only be a label"));
        }

        let (mut is_category, mut features) = (vec![false; own], chosen.clone());
        for (position, &it) in chosen.iter().enumerate() {
            is_category[it] = categories::holds_them(position, &survey.columns[it], options);
        }
        features.retain(|&it| !is_category[it]);
        let passed_over =
            offered.iter().filter(|&it| roles[*it] == Role::Unused && !is_ignored(it));
        for &column in
            Vec::from_iter(passed_over.chain(chosen.iter().filter(|&&it| is_category[it])))
        {
            roles[column] = Role::Label;
        }
        number_features(&mut roles, &features, &names)?;

        let mut labels = Vec::from_iter((0..roles.len()).filter(|&it| roles[it] == Role::Label));
        among_labels(&labels, Setting::Labels, key)?;
        let columns = &survey.columns;
        let column = |index: usize| columns.get(index).unwrap_or_else(|| &joined[index - own]);
        let is_unasked = |index: &usize| {
            *index < own && !asked.contains(index) && !is_ignored(index) && !is_category[*index]
        };
        let unasked =
            |index| Unasked { column: column(index), name: &names[index], role: roles[index] };
        let unasked = Vec::from_iter((0..own).filter(is_unasked).map(unasked));
        roles::report(&unasked, options, &mut survey.remarks);
        let hidden = chosen.iter().filter(|&&it| by_rule && survey.hidden.contains(it as u64 + 1));
        if let names @ [_, ..] = &Vec::from_iter(hidden.map(|&it| &names[it]))[..] {
            let doubt = Doubt::new(format!("the sheet has hidden columns: {}", some_of(names)));
            let doubt = doubt.or("to leave them out", Setting::Visible);
            survey.remarks.doubt(doubt.or_as_is("to analyse them"));
        }
        survey
            .remarks
            .doubts
            .extend(model::other_units(chosen.iter().map(|&it| column(it)), options));
        survey.remarks.settle(options.as_is)?;
        let is_text =
            |it: &usize| by_rule && is_unasked(it) && column(*it).content == Content::Text;
        let text_labels = (0..labels.len()).filter(|&label| is_text(&labels[label])).collect();

        labels.retain(|&label| Some(label) != hidden_key);
        let distinct = labels.iter().position(|&index| column(index).variety != Variety::Repeats);
        let has_row_names = id.or(distinct.map(|label| labels[label])).is_some_and(|it| it < own);
        let units = chosen.iter().map(|&index| column(index).unit.clone());
        let units = units
            .clone()
            .any(|it| it.is_some())
            .then(|| units.map(Option::unwrap_or_default).collect());
        let heading = |&index: &usize| match &column(index).name {
            name if survey.named && index < own => name.clone(),
            _ => names[index].clone(),
        };
        let is_single = features.len() == chosen.len()
            && features.iter().all(|&index| column(index).precision == Precision::Single);
        let described = |(position, &index): (usize, &usize)| {
            let label = labels.binary_search(&index).ok().filter(|_| is_category[index])?;
            let (is_listed, is_carried) =
                (!by_rule || coded.contains(&index), asked.contains(&index));
            let column = (&names[index][..], column(index));
            Some(categories::describe([position, label], column, is_listed, is_carried))
        };
        let schema = Schema {
            categories: chosen.iter().enumerate().filter_map(described).collect(),
            features: features.iter().map(|&column| names[column].clone()).collect(),
            units,
            feature_columns: features,
            absent_features: Vec::new(),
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
                || !is_ignored(&index)
                || columns[index].content == Content::Numbers
        };
        let least_width = (0..own).rfind(is_needed).map_or(0, |last| last + 1);
        let joined = labels.iter().filter_map(|column| column.checked_sub(own)).collect();
        let hides_key = hidden_key.is_some();
        Ok(Self {
            roles,
            is_category,
            joined,
            text_labels,
            least_width,
            hides_key,
            has_row_names,
            schema,
        })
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
        self.schema.labels.len() + usize::from(self.hides_key) - self.joined.len()
    }

    /// Whether the features are the file's columns, all of them and in order.
    pub fn takes_all(&self) -> bool {
        self.roles.iter().enumerate().all(|(column, &role)| role == Role::Feature(column))
    }
}

/// The features' positions in the file. `ignored` is sorted. A column that only counts or names the
/// rows becomes a label, unless it is asked for or the table could not do without it.
fn choose_features(
    names: &Names<'_>,
    roles: &mut [Role],
    ignored: &[usize],
    survey: &mut Survey,
    options: &ReadOptions,
) -> Result<Vec<usize>> {
    let numeric =
        Vec::from_iter((0..roles.len()).filter(|&it| matches!(roles[it], Role::Feature(_))));
    let is_serial =
        |&it: &usize| !options.is_matrix && roles::is_serial(&survey.columns[it], survey);
    let (serial, measured): (Vec<_>, Vec<_>) = numeric.iter().copied().partition(is_serial);
    let features = if !options.columns.is_empty() {
        let is_measured = |column| measured.binary_search(&column).is_ok();
        let mut listed = names.find_all(Setting::Columns, &options.columns, &is_measured)?;
        listed.retain(|&it| ignored.binary_search(&it).is_err() && roles[it] != Role::Weight);
        model::check_stand_ins(listed.len(), options)?;
        listed
    } else if !options.model_features.is_empty() {
        let fits = measured.len() == options.model_features.len();
        model::find_features(names, if fits { measured } else { numeric }, survey, options)?
    } else if measured.len() >= 2 {
        measured
    } else {
        numeric
    };
    serial.into_iter().for_each(|column| roles[column] = Role::Label);
    if features.is_empty() {
        let setting = if ignored.is_empty() { Setting::Delimiter } else { Setting::Ignore };
        let mut trouble = Message::from(match options.categories.are_read() {
            true => "no column is left to analyse",
            false => "no column of numbers is left to analyse",
        });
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
