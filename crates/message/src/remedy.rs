//! What a message can advise, in terms that any front end can offer.

use std::fmt;

/// Something that a user can set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// Another job or model. The value is its name, such as `moments`.
    Command,
    /// Take the literal reading wherever a file is in doubt.
    AsIs,
    /// Leave out a workbook's hidden rows and columns.
    Visible,
    /// What separates cells.
    Delimiter,
    /// The decimal mark.
    Decimal,
    /// Whether the table starts with column names.
    Header,
    /// The number of lines to pass over at the start.
    Skip,
    /// Lines to leave out anywhere.
    SkipLines,
    /// Whether quotes enclose cells.
    Quote,
    /// The text's encoding.
    Encoding,
    /// A workbook's sheet.
    Sheet,
    /// One of a file's arrays.
    Array,
    /// More spellings of a gap.
    Gaps,
    /// What to do about rows of totals.
    Totals,
    /// The file's columns are the points.
    Transpose,
    /// A second file, with more labels.
    Labels,
    /// Columns that take no part in the fit.
    Supplementary,
    /// The columns to use.
    Columns,
    /// The columns to leave out.
    Ignore,
    /// The columns that hold categories, though they look like numbers.
    Categories,
    /// Categories that differ only in case are the same.
    IgnoreCase,
    /// The label that names each row.
    Id,
    /// The label that groups the rows.
    Group,
    /// The column of weights.
    Weights,
    /// What to do about a missing cell.
    Missing,
    /// The input is a covariance matrix.
    Covariance,
    /// Take the symmetric part of a matrix.
    Symmetrize,
    /// The normal rows that control limits are taken from.
    Calibrate,
    /// The level of the control limits.
    Confidence,
    /// The steps for each row.
    Prepare,
    /// The number of most variable columns to keep.
    Top,
    /// How the most variable columns are found.
    TopBy,
    /// The number of components.
    Components,
    /// The share of the variance to keep.
    Variance,
    /// The rule for the number of components.
    Choose,
    /// The number of resamples for intervals.
    Bootstrap,
    /// The number of rows behind a covariance matrix.
    Rows,
    /// The rotation.
    Rotate,
    /// Divide each column by its spread.
    Scale,
    /// The divisor of variances.
    Ddof,
    /// The solver.
    Solver,
    /// The cap on iterations.
    MaxIterations,
    /// The cap on an autoencoder's passes.
    Epochs,
    /// An autoencoder's decoder has no hidden layers.
    LinearDecoder,
    /// The columns that a sparse component may use.
    Nonzeros,
    /// The lasso penalty of sparse PCA.
    L1,
    /// The price of an outlier in robust PCA.
    Lambda,
    /// The kernel of kernel PCA.
    Kernel,
    /// Its γ.
    Gamma,
    /// The degree of a polynomial kernel.
    Degree,
    /// The side of a picture's patches.
    Patch,
    /// The components that the pictures show.
    Axes,
    /// The file of scores.
    Scores,
    /// The file of loadings.
    Loadings,
    /// The table of the variables.
    Variables,
    /// The file of T², Q and contributions.
    Diagnostics,
    /// The saved model.
    Model,
    /// Whether a model's file may hold the fitted rows.
    SaveRows,
    /// The page.
    Report,
}

/// A setting that a message names, perhaps with the value to give it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remedy {
    /// What to set.
    pub setting: Setting,
    /// What to set it to, as a user would type it.
    pub value: Option<String>,
}

impl Setting {
    /// The advice to give the setting this value.
    pub fn to(self, value: impl ToString) -> Remedy {
        Remedy { setting: self, value: Some(value.to_string()) }
    }

    /// Whether a remedy's value adds to what the setting holds, and does not take its place.
    pub fn is_list(self) -> bool {
        matches!(self, Self::SkipLines | Self::Gaps | Self::Ignore | Self::Categories)
    }
}

impl Remedy {
    /// Whether it can be added to a job as it stands.
    pub fn is_complete(&self) -> bool {
        let is_switch = matches!(
            self.setting,
            Setting::AsIs | Setting::Visible | Setting::Transpose | Setting::IgnoreCase
        );
        is_switch || (self.value.is_some() && self.setting != Setting::Command)
    }
}

impl From<Setting> for Remedy {
    fn from(setting: Setting) -> Self {
        Self { setting, value: None }
    }
}

/// The wording for a program that has none of its own: `Header = yes`.
impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.setting)?;
        self.value.iter().try_for_each(|value| write!(f, " = {value}"))
    }
}
