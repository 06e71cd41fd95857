//! What a user can ask of a fit.

use hotelling::{Decoder, Keep, Kernel, RotationMethod, RowStep, Solver};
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
}

impl TableSettings {
    /// `unless_given` is the policy without a rule. Gaps are dropped or filled after the reader.
    pub(crate) fn options(&self, unless_given: Missing) -> ReadOptions {
        let missing = self.missing.map_or(unless_given, |rule| match rule {
            MissingRule::Refuse => Missing::Refuse,
            MissingRule::Drop | MissingRule::Mean | MissingRule::Zero => Missing::Keep,
        });
        ReadOptions { missing, ..self.read.clone() }
    }
}

/// The settings of a fit. The default is plain PCA with every component, and a summary.
#[derive(Debug, Clone)]
pub struct FitSettings {
    /// The model, with the settings that only it has.
    pub method: Method,
    /// How to read the input.
    pub table: TableSettings,
    /// The input is a covariance or correlation matrix, and not rows.
    pub covariance: bool,
    /// What is done to each row first, in order.
    pub steps: Vec<RowStep>,
    /// After the steps, keep only so many columns, those of largest variance.
    pub top: Option<usize>,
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
            method: Method::Pca(PcaSettings::default()),
            table: TableSettings::default(),
            covariance: false,
            steps: Vec::new(),
            top: None,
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

/// The kinds of model.
#[derive(Debug, Clone)]
pub enum Method {
    /// Plain PCA.
    Pca(PcaSettings),
    /// Probabilistic PCA.
    Probabilistic {
        /// Use expectation-maximisation even if no cell is missing.
        em: bool,
    },
    /// Sparse PCA.
    Sparse(Sparsity),
    /// Robust PCA.
    Robust {
        /// The price of an outlier, unless it follows from the table's shape.
        lambda: Option<f64>,
    },
    /// An autoencoder.
    Autoencoder(AutoencoderSettings),
    /// Factor analysis.
    Factor {
        /// Turn the factors to axes that are easier to name.
        rotation: Option<RotationMethod>,
    },
    /// Kernel PCA.
    Kernel(KernelSettings),
}

/// What only plain PCA has.
#[derive(Debug, Clone, Copy, Default)]
pub struct PcaSettings {
    /// The rule for the number of components, if that is not given.
    pub keep: Keep,
    /// Go by the error on held-out cells, and not by that rule.
    pub cross_validate: bool,
    /// Give every score unit variance.
    pub whiten: bool,
    /// Turn the kept components to axes that are easier to name.
    pub rotation: Option<RotationMethod>,
    /// The solver.
    pub solver: Solver,
}

/// How sparse the components are. One number serves for all.
#[derive(Debug, Clone)]
pub enum Sparsity {
    /// The number of columns that each may use.
    Nonzeros(Vec<usize>),
    /// The lasso penalty of each.
    L1(Vec<f64>),
}

/// The shape of an autoencoder.
#[derive(Debug, Clone)]
pub struct AutoencoderSettings {
    /// The widths of the encoder's tanh layers.
    pub hidden: Vec<usize>,
    /// Whether the decoder mirrors them.
    pub decoder: Decoder,
}

/// The kernel of kernel PCA.
#[derive(Debug, Clone, Copy, Default)]
pub struct KernelSettings {
    /// Its kind.
    pub kernel: Kernel,
    /// Its γ, unless that is one over the number of columns.
    pub gamma: Option<f64>,
    /// The degree of a polynomial one, unless it is 3.
    pub degree: Option<u32>,
    /// Whether the model may be saved, although it holds every fitted row.
    pub save_rows: bool,
}

impl FitSettings {
    /// Whether the model subtracts each column's mean. A kernel sees unscaled rows as they are.
    pub(crate) fn subtracts_means(&self) -> bool {
        self.center && (self.scale || !matches!(self.method, Method::Kernel(_)))
    }
}
