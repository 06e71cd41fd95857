//! What a user can say about a table. Whatever is `None` is worked out from the file.

use std::str::FromStr;
use std::sync::Arc;

use crate::dialect::{Decimal, Delimiter, Encoding, Quote};
use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::message::Message;
use crate::{Remedy, Setting};

/// How to read a table.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// The features, in this order. An entry is a name, or several with commas between them.
    /// A name may hold `*`, which stands for any text.
    pub columns: Vec<String>,
    /// The features of a saved model. They are found by name, or by the file's width if it has no
    /// names. `columns`, if given, stands in for them one for one.
    pub model_features: Vec<String>,
    /// All the columns of the file that the model was fitted to. Empty if they are not known.
    pub model_columns: Vec<String>,
    /// The unit of each of the model's features, as [`Schema::units`](crate::Schema::units) gave it.
    pub model_units: Vec<String>,
    /// The positions among `model_features`, rising, of those that a table with names may lack.
    pub model_spares: Vec<usize>,
    /// Columns that become labels if the table has them, as they were in the model's table.
    pub model_labels: Vec<String>,
    /// Columns to leave out altogether, written as in `columns`.
    pub ignore: Vec<String>,
    /// Which columns are [categories](crate::Schema::categories).
    pub categories: Categories,
    /// Columns that are categories whatever they hold, if any are, written as in `columns`.
    pub coded: Vec<String>,
    /// The label that names each row.
    pub id: Option<String>,
    /// The label that puts rows into groups.
    pub group: Option<String>,
    /// Columns that become labels whatever they hold, written as in `columns`.
    pub supplementary: Vec<String>,
    /// The column of row weights.
    pub weights: Option<String>,
    /// More labels, from a second file.
    pub labels: Option<LabelSheet>,
    /// What to do about a feature's missing cells.
    pub missing: Missing,
    /// More spellings of a missing cell, text or numbers. `age=99` holds for one feature.
    pub gaps: Vec<String>,
    /// What to do about rows of totals.
    pub totals: Totals,
    /// Whether the file's columns are the points, and its rows the features.
    pub transpose: bool,
    /// What separates cells.
    pub delimiter: Option<Delimiter>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// Whether quotes enclose cells.
    pub quote: Quote,
    /// Whether the table starts with column names.
    pub header: Option<bool>,
    /// Lines to pass over before anything is read.
    pub skip: u64,
    /// Lines to leave out anywhere.
    pub skip_lines: Lines,
    /// A workbook's sheet, by name or by number from 1.
    pub sheet: Option<String>,
    /// One of the arrays of a `.npz` or safetensors file.
    pub array: Option<String>,
    /// The encoding of text without a byte-order mark, if it is not UTF-8.
    pub encoding: Option<Encoding>,
    /// Whether text from a pipe is handed on as it arrives. Its first rows then settle the layout.
    pub eager: bool,
    /// Whether a row of text that cannot be read is handed on as gaps, with one of
    /// [`Batch::faults`](crate::Batch::faults), and does not stop the reading.
    pub keep_bad_rows: bool,
    /// Whether every doubt is settled by its literal reading.
    pub as_is: bool,
    /// Whether a workbook's hidden rows and columns are left out.
    pub visible: bool,
    /// Whether the table is a matrix, in which no row, column or value is suspect.
    pub is_matrix: bool,
}

impl ReadOptions {
    /// Takes a value as a remedy gives it. Lines, gaps and ignored columns add to those there are.
    ///
    /// # Errors
    /// If the value does not suit the setting, or the setting is not one that text can give here.
    pub fn set(&mut self, setting: Setting, value: &str) -> Result<()> {
        let refused =
            || Error::usage(Message::from("this value does not suit").offer(" ", setting));
        let yes_or_no = || ["no", "yes"].iter().position(|word| *word == value).ok_or_else(refused);
        match setting {
            Setting::Delimiter => self.delimiter = Some(value.parse()?),
            Setting::Decimal => self.decimal = Some(value.parse()?),
            Setting::Encoding => self.encoding = Some(value.parse()?),
            Setting::Quote => self.quote = value.parse()?,
            Setting::Totals => self.totals = value.parse()?,
            Setting::Header => self.header = Some(yes_or_no()? == 1),
            Setting::Transpose => self.transpose = yes_or_no()? == 1,
            Setting::AsIs => self.as_is = yes_or_no()? == 1,
            Setting::Visible => self.visible = yes_or_no()? == 1,
            Setting::Missing => self.missing = Missing::Keep,
            Setting::Skip => self.skip = value.parse().map_err(|_| refused())?,
            Setting::SkipLines => {
                self.skip_lines = Lines::from_iter([self.skip_lines.clone(), value.parse()?]);
            }
            Setting::Gaps => self.gaps.extend(value.split(',').map(str::to_owned)),
            Setting::Ignore => self.ignore.push(value.to_owned()),
            Setting::Categories => self.coded.push(value.to_owned()),
            Setting::Columns => self.columns = vec![value.to_owned()],
            Setting::Supplementary => self.supplementary = vec![value.to_owned()],
            Setting::Sheet => self.sheet = Some(value.to_owned()),
            Setting::Array => self.array = Some(value.to_owned()),
            Setting::Id => self.id = Some(value.to_owned()),
            Setting::Group => self.group = Some(value.to_owned()),
            Setting::Weights => self.weights = Some(value.to_owned()),
            _ => return Err(refused()),
        }
        Ok(())
    }

    /// Takes a remedy that is complete, and tells whether it suits. A matrix needs all its columns.
    pub(crate) fn take(&mut self, remedy: &Remedy) -> Option<bool> {
        let (setting, value) = (remedy.setting, remedy.value.as_deref().unwrap_or("yes"));
        let is_allowed = !(self.is_matrix && setting == Setting::Ignore);
        remedy.is_complete().then(|| is_allowed && self.set(setting, value).is_ok())
    }

    /// The lines that `skip` and `skip_lines` leave out between them.
    pub(crate) fn skipped(&self) -> Lines {
        Lines::from_iter([Lines::between(1, self.skip), self.skip_lines.clone()])
    }
}

/// Which of a table's columns are taken as categories.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Categories {
    /// None. A column of text is a label.
    #[default]
    None,
    /// The same, but a table that has little else is in doubt.
    Unexpected,
    /// The same, for a table whose numbers are counts.
    OfCounts,
    /// Those that hold text.
    Text,
    /// All, numbers too.
    All,
    /// Those of a saved model's features for which this list says so.
    OfModel(Vec<bool>),
}

impl Categories {
    /// Whether a row without any number can be a row of data.
    pub(crate) fn are_read(&self) -> bool {
        *self != Self::None && !self.are_unexpected()
    }

    pub(crate) fn are_unexpected(&self) -> bool {
        matches!(self, Self::Unexpected | Self::OfCounts)
    }
}

/// What to do about a missing cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Missing {
    /// Stop with an error that says where it is.
    #[default]
    Refuse,
    /// Pass it on as NaN.
    Keep,
}

/// What to do about a row that holds the sums or means of other rows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Totals {
    /// Leave it out, with a note.
    #[default]
    Drop,
    /// Read it as any other row.
    Keep,
}

impl FromStr for Totals {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "drop" => Ok(Self::Drop),
            "keep" => Ok(Self::Keep),
            _ => Err(Error::usage("expected drop or keep")),
        }
    }
}

/// A small table of text that describes the rows of another, such as a sample sheet.
#[derive(Debug, Clone)]
pub struct LabelSheet {
    pub(crate) name: String,
    /// At least one row, and all of one width. The first may be a header.
    pub(crate) rows: Arc<[Vec<String>]>,
}
