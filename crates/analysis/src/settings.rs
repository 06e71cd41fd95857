//! What a user can ask of a fit.

use hotelling::{Ranking, RowStep};
use hotelling_io::{Missing, ReadOptions};

/// How to read a table.
#[derive(Debug, Clone, Default)]
pub struct TableSettings {
    /// Its layout, and the job of each column. `missing` takes the place of the policy in here.
    pub read: ReadOptions,
    /// Without a rule, a model that can estimate missing cells does so, and any other refuses them.
    pub missing: Option<MissingRule>,
    /// For a matrix: replace each entry by the mean of it and its mirror image.
    pub symmetrize: bool,
}

/// What to do about a missing cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MissingRule {
    /// Stop.
    Refuse,
    /// Leave its row out.
    Drop,
    /// Use its column's mean.
    Mean,
    /// Use 0.
    Zero,
    /// Take each correlation from the rows that have both cells, and estimate it to score its row.
    Pairwise,
}

impl TableSettings {
    /// `unless_given` is the policy without a rule. Gaps are dropped or filled after the reader.
    pub(crate) fn options(&self, unless_given: Missing) -> ReadOptions {
        let missing = self.missing.map_or(unless_given, |rule| match rule {
            MissingRule::Refuse => Missing::Refuse,
            _ => Missing::Keep,
        });
        ReadOptions { missing, ..self.read.clone() }
    }
}

/// The settings that every kind of fit has.
#[derive(Debug, Clone)]
pub struct FitSettings {
    /// How to read the input.
    pub table: TableSettings,
    /// The input is a covariance or correlation matrix, and not rows.
    pub covariance: bool,
    /// The number of rows behind that matrix, if it is known.
    pub rows: Option<u64>,
    /// The number of resamples for 95% intervals, if any are wanted.
    pub bootstrap: Option<usize>,
    /// What is done to each row first, in order.
    pub steps: Vec<RowStep>,
    /// After the steps, keep only so many columns, those that vary most.
    pub top: Option<usize>,
    /// How those are compared.
    pub ranking: Ranking,
    /// The number of components, unless the model is to choose.
    pub components: Option<usize>,
    /// Subtract each column's mean.
    pub center: bool,
    /// Divide each column by its spread.
    pub scale: bool,
    /// Variances of m rows are divided by m minus this.
    pub ddof: usize,
    /// The seed of whatever is random.
    pub seed: u64,
    /// The cap on iterations or epochs, unless it is the model's own.
    pub max_iterations: Option<usize>,
    /// How much to find out.
    pub detail: Detail,
    /// The two components that the pictures show, counted from 0, unless they are the first two.
    pub axes: Option<[usize; 2]>,
    /// The chance that an ordinary row stays under a control limit.
    pub confidence: f64,
}

impl FitSettings {
    /// The confidence of the control limits, unless another is asked for.
    pub const USUAL_CONFIDENCE: f64 = 0.99;
}

impl Default for FitSettings {
    fn default() -> Self {
        Self {
            table: TableSettings::default(),
            covariance: false,
            rows: None,
            bootstrap: None,
            steps: Vec::new(),
            top: None,
            ranking: Ranking::Variance,
            components: None,
            center: true,
            scale: false,
            ddof: 1,
            seed: 0,
            max_iterations: None,
            detail: Detail::Summary,
            axes: None,
            confidence: Self::USUAL_CONFIDENCE,
        }
    }
}

/// How the findings will be shown, which decides what is worth computing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Only as JSON.
    Numbers,
    /// Also as text, which names the dependencies among the columns.
    Summary,
    /// Also as a page, whose pictures take one more pass over the rows.
    Report,
}
