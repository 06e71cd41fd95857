//! The library's errors, which count from 0 and name options, told in a user's terms.

use std::sync::Arc;

use hotelling::eigen::EigenError;
use hotelling::{Error as Refusal, Real, RowStep};
use hotelling_io::{Batch, Doubt, printable};

use crate::Setting;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::words::{counted, rounded, thousands};

/// What an input and its parts are called.
#[derive(Debug, Clone, Default)]
pub struct Naming {
    /// The input, as the user named it.
    pub file: String,
    /// The columns that a model sees.
    pub features: Arc<[String]>,
    /// All the table's columns in their order, or none if they are not known.
    pub columns: Arc<[String]>,
    /// The unit of each of the file's features, if its format shows them.
    pub units: Option<Arc<[String]>>,
    /// The user's own spellings of a gap.
    pub gap_codes: Vec<String>,
    /// "line" or "row".
    pub place: &'static str,
    /// If the input is a matrix: how far its mirror entries differ, as a share of its largest.
    pub asymmetry: f64,
}

impl Naming {
    /// The input's name for a page. That is passed around, and the folders are nobody's business.
    pub fn bare_file(&self) -> &str {
        self.file.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// For an error about a fit as a whole.
    pub(crate) fn explain(&self, error: impl Into<Refusal>) -> Error {
        self.explain_at(error.into(), &|row| format!("row {}", row + 1))
    }

    /// For an error from a call that was given these rows.
    pub(crate) fn explain_in<T: Real>(&self, rows: &Batch<T>, error: impl Into<Refusal>) -> Error {
        self.explain_at(error.into(), &|row| format!("{} {}", self.place, rows.place(row)))
    }

    /// Explains the error in `result` if it is the library's, and lets any other pass.
    pub(crate) fn locate<T: Real, R>(&self, rows: &Batch<T>, result: Result<R>) -> Result<R> {
        match result {
            Err(Error::Library(error)) => Err(self.explain_in(rows, error)),
            other => other,
        }
    }

    /// A fault of this input.
    pub(crate) fn error(&self, message: impl Into<Message>) -> Error {
        Error::in_file(&self.file, message)
    }

    /// A doubt about this input, which the reader could not have had.
    pub(crate) fn doubt(&self, doubt: Doubt) -> Error {
        hotelling_io::Error::from(doubt).in_file(&self.file).into()
    }

    pub(crate) fn column(&self, column: usize) -> String {
        let name = self.features.get(column).map(|name| format!("\"{}\"", printable(name)));
        format!("column {}", name.unwrap_or_else(|| (column + 1).to_string()))
    }

    fn explain_at(&self, error: Refusal, place: &dyn Fn(usize) -> String) -> Error {
        match error {
            Refusal::UnknownRows => Error::Usage(message![
                "this rule needs the number of rows, which a covariance matrix does not tell; give ",
                Setting::Rows,
                ", or use ",
                Setting::Choose.to("kaiser"),
                " or ",
                Setting::Variance,
            ]),
            Refusal::InvalidOption { .. } => Error::Usage(error.to_string().into()),
            // The remedy depends on the model, and `models` words it.
            Refusal::NotConverged { .. } => Error::Library(error),
            _ => self.error(self.fault(&error, place, &|column| self.column(column))),
        }
    }

    /// What is wrong with the data, and what to do about it. The closures name a row and a column.
    pub fn fault(
        &self,
        error: &Refusal,
        place: &dyn Fn(usize) -> String,
        column_name: &dyn Fn(usize) -> String,
    ) -> Message {
        let cell = |row, column| format!("{}, {}", place(row), column_name(column));
        match *error {
            Refusal::TooFewRows { rows, needed, .. } => {
                let rows = counted(rows, "row");
                format!("it has only {rows} to use, and a fit needs at least {needed}").into()
            }
            Refusal::NotFinite { row, column, .. }
            | Refusal::Eigen(EigenError::NotFinite { row, column, .. }) => {
                message![cell(row, column), ": the value is not a finite number"]
            }
            Refusal::ComponentCount { requested, limit, .. }
            | Refusal::Eigen(EigenError::Count { requested, limit, .. }) => message![
                format!("{requested} components are too many for its size; "),
                Setting::Components,
                format!(" can be at most {limit}"),
            ],
            Refusal::Rank { rank, requested, .. } => message![
                format!("the data have rank {rank}, "),
                format!("so some of {requested} components have no variance; use "),
                Setting::Components.to(rank),
                " or fewer",
            ],
            Refusal::Overflow { column, .. } => message![
                format!("the variance of {} overflows; use ", column_name(column)),
                Setting::Scale,
                ", or a larger unit",
            ],
            Refusal::Underflow { column, .. } => message![
                format!("the variance of {} underflows; use ", column_name(column)),
                Setting::Scale,
                ", or a smaller unit",
            ],
            Refusal::OutputOverflow { row, .. } => message![place(row), ": the result overflows"],
            Refusal::Weight { row, .. } => {
                message![place(row), ": the weight is negative or too large"]
            }
            Refusal::TooLittleWeight { total, .. } => message![
                format!(
                    "weights count as repeated rows, and these sum to only {}; ",
                    rounded(total, 4)
                ),
                "if they are shares, use ",
                Setting::Ddof.to(0),
            ],
            Refusal::TooLarge { order, limit, .. } => message![
                format!("this needs a {order} x {order} matrix, "),
                format!("and the limit is {limit} x {limit}; "),
                Setting::Command.to("pca"),
                " with a small ",
                Setting::Components,
                " and no ",
                Setting::Solver,
                " needs none",
            ],
            Refusal::Eigen(EigenError::NotSymmetric { row, column, .. }) => {
                let (one, other) = (cell(row, column), cell(column, row));
                let share = rounded(self.asymmetry, 2);
                message![
                    format!("the matrix is not symmetric: {one} differs from {other}. "),
                    format!("Mirror entries differ by up to {share} of the largest entry; "),
                    "to use their means, add ",
                    Setting::Symmetrize,
                ]
            }
            Refusal::UnfitCell { row, column, value, step, .. } => {
                message![cell(row, column), ": ", unfit_cell(value, step)]
            }
            Refusal::UnfitRow { row, step, .. } => {
                let fault = match step {
                    RowStep::Total(_) => "its sum is not above 0",
                    RowStep::Snv => "its cells are all the same",
                    RowStep::Msc => "it does not rise and fall with the mean spectrum",
                    _ => "its cells are all 0",
                };
                let step = message![Setting::Prepare.to(step), " cannot scale this row, since "];
                message![place(row), ": ", step, fault, "; delete the row, or leave out the step"]
            }
            Refusal::NoDispersion { column, .. } => message![
                column_name(column),
                " has no dispersion, since its mean is not above 0; that ranking is for counts, so use ",
                Setting::TopBy.to("variance"),
            ],
            Refusal::EmptyColumn { column, .. } => {
                message![column_name(column), " has no values; leave it out with ", Setting::Ignore]
            }
            Refusal::UnseenCategory { row, column } => {
                message![cell(row, column), ": no fitted row has this category"]
            }
            Refusal::TooManyCategories { column, categories, rows } => {
                let has =
                    format!("{} categories in {}", thousands(categories), counted(rows, "row"));
                too_many_categories(&column_name(column), &has)
            }
            Refusal::NegativeCount { row, column } => message![
                cell(row, column),
                ": a count cannot be negative; correct it, or for measurements use ",
                Setting::Command.to("pca"),
            ],
            Refusal::RowWithoutCounts { row } => message![
                place(row),
                ": every count is 0, so the row has no place on the map; leave it out with ",
                Setting::SkipLines,
            ],
            Refusal::ColumnWithoutCounts { column } => message![
                format!("every count in {} is 0; leave it out with ", column_name(column)),
                Setting::Ignore,
            ],
            Refusal::Penalty { component, limit, .. } => message![
                Setting::L1,
                format!(" leaves PC{} no loading at all; ", component + 1),
                format!("try a penalty under {limit:.2e}, or use "),
                Setting::Nonzeros,
            ],
            Refusal::Unidentified { limit: 0, .. } => {
                message![
                    "factor analysis needs at least 3 columns; use ",
                    Setting::Command.to("pca")
                ]
            }
            Refusal::Unidentified { requested, limit, .. } => message![
                format!("its columns cannot identify {requested} factors, "),
                "which would have more unknowns than there are covariances; ",
                Setting::Components,
                format!(" can be at most {limit}"),
            ],
            Refusal::ConstantColumn { column, .. } => message![
                column_name(column),
                " is constant, and so has no correlations; leave it out with ",
                Setting::Ignore,
            ],
            Refusal::KernelOverflow => message![
                "the kernel overflows; use ",
                Setting::Scale,
                ", or a smaller ",
                Setting::Gamma,
                " or ",
                Setting::Degree,
            ],
            Refusal::FlatKernel => message![
                "the kernel cannot tell the rows apart; use ",
                Setting::Scale,
                ", a larger ",
                Setting::Gamma,
                " or another ",
                Setting::Kernel,
            ],
            Refusal::StillFalling { components, .. } => message![
                format!(
                    "the error of cross-validation is still falling at {components} components, "
                ),
                "near the most that the table allows, so it chooses no number. That is usual for ",
                "smooth curves; keep as much detail as you need with ",
                Setting::Components,
                " or ",
                Setting::Variance,
            ],
            Refusal::NoNoiseEdge => message![
                "ScreeNOT finds no number, since the eigenvalues are too few or do not level off ",
                "into noise; keep as much detail as you need with ",
                Setting::Components,
                " or ",
                Setting::Variance,
            ],
            Refusal::NarrowKernel => message![
                "the kernel is so narrow that most rows have no neighbour; use ",
                Setting::Scale,
                ", or a smaller ",
                Setting::Gamma,
            ],
            Refusal::RotationNotConverged => message![
                "the rotation has not converged; use a smaller ",
                Setting::Components,
                ", or ",
                Setting::Scale,
            ],
            Refusal::TooFewCells { limit: 0, .. } => message![
                "it has too few cells to tell even one component from noise, so no ",
                Setting::Components,
                " will do; add rows, or leave out the emptiest columns with ",
                Setting::Ignore,
            ],
            Refusal::TooFewCells { requested, limit, .. } => message![
                format!("it has too few cells for {requested} components, "),
                "which could fit any values exactly; use ",
                Setting::Components.to(limit),
                " or fewer",
            ],
            Refusal::Indefinite { least } => message![
                "the pairwise correlations contradict each other: their least eigenvalue is ",
                format!("{}, and none can be negative; use ", rounded(least, 3)),
                Setting::Missing.to("drop"),
                ", or leave out the emptiest columns with ",
                Setting::Ignore,
            ],
            Refusal::NoPairs { columns: [first, second] } => message![
                format!("{} and {} ", column_name(first), column_name(second)),
                "share under three rows, or do not vary in those, and so have no correlation; ",
                "leave one out with ",
                Setting::Ignore,
            ],
            Refusal::Resamples { constant } => message![
                Setting::Bootstrap,
                " cannot fit over a twentieth of its resamples, each of which lacks a third of the ",
                "rows; ",
                match constant {
                    Some(column) => message![
                        column_name(column),
                        " varies in too few rows, so leave it out with ",
                        Setting::Ignore,
                    ],
                    None => message!["keep fewer components with ", Setting::Components],
                },
            ],
            Refusal::FlatLowRank => message![
                "all of the variation was taken for outliers; use ",
                Setting::Scale,
                ", or raise ",
                Setting::Lambda,
            ],
            _ => error.to_string().into(),
        }
    }
}

/// What to do about a `column` that `has` so many.
pub(crate) fn too_many_categories(column: &str, has: &str) -> Message {
    message![
        format!("{column} has {has}, too many to have anything in common; leave it out with "),
        Setting::Ignore,
        ", merge them into a few, or for measurements use ",
        Setting::Command.to("famd"),
    ]
}

/// Why a step of a preparation cannot take a value, and what to do.
fn unfit_cell(value: f64, step: RowStep) -> Message {
    let named = Setting::Prepare.to(step);
    if value.is_nan() {
        let rule = Setting::Missing.to("drop");
        return message!["the value is missing, and ", named, " needs whole rows; use ", rule];
    }
    let domain = match step {
        RowStep::Log1p => "above -1",
        RowStep::Sqrt => "from 0",
        _ => "above 0",
    };
    let fault = message![named, format!(" needs a value {domain}, not {}", rounded(value, 6))];
    if step == RowStep::Clr && value == 0.0 {
        let instead = Setting::Prepare.to("total=1,sqrt");
        message![fault, "; put a small amount in the place of each zero, or use ", instead]
    } else if step == RowStep::Log && value > -1.0 {
        message![fault, "; for counts with zeros, use the step log1p in its place"]
    } else {
        message![fault, "; correct it, or leave the column out with ", Setting::Ignore]
    }
}
