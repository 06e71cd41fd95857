//! Why a fit or a transform can fail.

use hotelling_eigen::EigenError;
use hotelling_matrix::{MatrixError, Stopped};

use crate::{RowStep, SavedError};

/// Data or options that cannot give a trustworthy answer. Indices count from 0.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The table has no columns.
    #[error("the table has no columns")]
    NoColumns,
    /// The table has too few rows to have a variance.
    #[error("the table has {rows} row(s), but a fit needs at least {needed}")]
    TooFewRows {
        /// The rows that it has, not counting those of weight zero.
        rows: usize,
        /// The least that would do.
        needed: usize,
    },
    /// A cell is infinite or NaN.
    #[error("the cell at index ({row}, {column}) is not a finite number")]
    NotFinite {
        /// The cell's row, within the matrix that was passed.
        row: usize,
        /// The cell's column.
        column: usize,
    },
    /// Every cell of a column is missing.
    #[error("every cell of the column with index {column} is missing: leave the column out")]
    EmptyColumn {
        /// The column.
        column: usize,
    },
    /// A step of a preparation cannot take a cell, such as the logarithm a zero.
    #[error("the step {step} cannot take the value {value} at index ({row}, {column})")]
    UnfitCell {
        /// The cell's row, within the matrix that was passed.
        row: usize,
        /// The cell's column.
        column: usize,
        /// Its value after the earlier steps, which is NaN if it is missing.
        value: f64,
        /// The step.
        step: RowStep,
    },
    /// A step of a preparation would divide a row by a sum, length, deviation or gain that is not
    /// above 0.
    #[error("the step {step} cannot scale the row with index {row}, whose size is not above 0")]
    UnfitRow {
        /// The row, within the matrix that was passed.
        row: usize,
        /// The step.
        step: RowStep,
    },
    /// A column cannot be ranked by its variance over its mean.
    #[error("the column with index {column} has no dispersion, since its mean is not above 0")]
    NoDispersion {
        /// The column.
        column: usize,
    },
    /// Robust PCA took all the variation for outliers.
    #[error(
        "the low-rank part does not vary, so it has no components: standardise, or raise lambda so that fewer cells count as outliers"
    )]
    FlatLowRank,
    /// No column varies.
    #[error("every column is constant, so there is no variance to explain")]
    NoVariance,
    /// No component was asked for, or more than the table has.
    #[error("cannot keep {requested} components: ask for 1 to {limit}")]
    ComponentCount {
        /// The number asked for.
        requested: usize,
        /// The most that the table's shape allows.
        limit: usize,
    },
    /// Components beyond the rank have no variance to divide by.
    #[error(
        "the data have rank {rank}, so {requested} components are too many: keep at most {rank}"
    )]
    Rank {
        /// The number of directions whose variance is more than rounding.
        rank: usize,
        /// The number asked for.
        requested: usize,
    },
    /// An oblique rotation has run two components together, or the loadings were not independent.
    #[error(
        "the rotation cannot keep the components apart: keep fewer, standardise, or use varimax"
    )]
    Collapsed,
    /// An iteration reached its default cap, or could go no further, short of its tolerance.
    #[error(
        "the fit has not converged after {iterations} iterations (residual {residual:.1e}): standardise, keep fewer components, or set a higher `max_iterations`"
    )]
    #[non_exhaustive]
    NotConverged {
        /// The iterations done.
        iterations: usize,
        /// The last [`Step::residual`](crate::Step::residual).
        residual: f64,
    },
    /// The observer stopped a direct solver, which has no model until it is done.
    #[error("the observer stopped the fit before it had a model")]
    Stopped,
    /// A rotation reached its cap.
    #[error("the rotation has not converged: keep fewer components, or standardise")]
    RotationNotConverged,
    /// Probabilistic PCA could fit any values in these cells exactly, and so finds no noise.
    #[error(
        "the table has too few cells for {requested} component(s), which could fit any values exactly: it has enough for {limit}"
    )]
    TooFewCells {
        /// The number asked for.
        requested: usize,
        /// The most that leave cells to measure the noise by. It can be zero.
        limit: usize,
    },
    /// Factor analysis would have more unknowns than the covariance matrix has entries.
    #[error(
        "the columns identify at most {limit} factor(s), and not {requested}: k factors of d columns need (d − k)² ≥ d + k"
    )]
    Unidentified {
        /// The number asked for.
        requested: usize,
        /// The most that the columns identify, which is zero for under three.
        limit: usize,
    },
    /// A column has no variance for factor analysis to divide.
    #[error("the column with index {column} is constant, and has no correlations: leave it out")]
    ConstantColumn {
        /// The column.
        column: usize,
    },
    /// The table has more rows than kernel PCA takes.
    #[error(
        "kernel PCA takes at most {limit} rows, and there are {rows}: fit a sample, and transform the rest"
    )]
    TooManyRows {
        /// The rows that it has.
        rows: usize,
        /// The most allowed.
        limit: usize,
    },
    /// A value of the kernel is too large for the number type.
    #[error("the kernel overflows: standardise, or lower gamma or the degree")]
    KernelOverflow,
    /// The kernel gives every row the same image.
    #[error(
        "the kernel cannot tell the rows apart: standardise, raise gamma, or use another kernel"
    )]
    FlatKernel,
    /// The radial kernel is so narrow that most rows have no neighbour.
    #[error(
        "the kernel is so narrow that most rows have no neighbour: standardise, or lower gamma"
    )]
    NarrowKernel,
    /// A model of kernel PCA was asked for the row that a code stands for.
    #[error("kernel PCA has no inverse, so it cannot rebuild rows from their scores")]
    NoInverse,
    /// A model of categories or counts was asked for the row that a code stands for.
    #[error("a model of categories or counts cannot rebuild rows from their scores")]
    Recoded,
    /// A cell is the code of no category, or of one that no fitted row had.
    #[error("the cell at index ({row}, {column}) is none of its column's categories")]
    UnseenCategory {
        /// The cell's row, within the matrix that was passed.
        row: usize,
        /// The cell's column.
        column: usize,
    },
    /// A column has a category for nearly every row, as one of names or measurements has.
    #[error(
        "the column with index {column} has {categories} categories in {rows} rows: leave it out, or merge its categories"
    )]
    TooManyCategories {
        /// The column.
        column: usize,
        /// Its categories.
        categories: usize,
        /// The rows that have one of them.
        rows: u64,
    },
    /// A count is under zero.
    #[error("the count at index ({row}, {column}) is negative")]
    NegativeCount {
        /// The cell's row, within the matrix that was passed.
        row: usize,
        /// The cell's column.
        column: usize,
    },
    /// Every count of a row is zero, so it has no shares.
    #[error("every count of the row with index {row} is 0: leave the row out")]
    RowWithoutCounts {
        /// The row, within the matrix that was passed.
        row: usize,
    },
    /// Every count of a column is zero.
    #[error("every count of the column with index {column} is 0: leave the column out")]
    ColumnWithoutCounts {
        /// The column.
        column: usize,
    },
    /// The penalty of sparse PCA sets every loading of a component to zero.
    #[error(
        "the penalty leaves the component with index {component} no loading: try one under {limit:.2e}, or ask for a number of non-zeros"
    )]
    Penalty {
        /// The component.
        component: usize,
        /// The penalty under which it would have had one, at the end of the fit.
        limit: f64,
    },
    /// A variance is too large for the number type.
    #[error(
        "the variance of the column with index {column} overflows: standardise, or use a larger unit"
    )]
    Overflow {
        /// The column that varies most.
        column: usize,
    },
    /// A variance is too small for the number type.
    #[error(
        "the variance of the column with index {column} underflows: standardise, or use a smaller unit"
    )]
    Underflow {
        /// The column.
        column: usize,
    },
    /// A model's output for a row is too large for the number type.
    #[error("the result for the row with index {row} overflows")]
    OutputOverflow {
        /// The row.
        row: usize,
    },
    /// A matrix or a slice does not have the width that the model or the earlier rows have.
    #[error("expected {expected} columns, but found {found}")]
    Width {
        /// The width that would fit.
        expected: usize,
        /// The width given.
        found: usize,
    },
    /// A weight is negative or not finite, or takes the sum out of range.
    #[error("the weight of the row with index {row} is negative or out of range")]
    Weight {
        /// The row.
        row: usize,
    },
    /// There is not one weight for each row.
    #[error("there are {weights} weights for {rows} rows")]
    WeightCount {
        /// The number of weights.
        weights: usize,
        /// The number of rows.
        rows: usize,
    },
    /// Weights count as repeated rows, and these look like shares, from whose sum `ddof` cannot be
    /// taken: it is under 2, or under 10 with weights that average under a quarter.
    #[error(
        "weights count as repeated rows, and these sum to only {total:.4}: if they are shares, set ddof to 0"
    )]
    TooLittleWeight {
        /// The sum of the weights.
        total: f64,
    },
    /// The rows in which a column varies weigh so little that its variance has no digits.
    #[error("the weights are too unequal: a column varies only in rows that weigh next to nothing")]
    UnequalWeights,
    /// A second pass was not given the rows of the first.
    #[error("the second pass saw other rows than the first: the data changed in between")]
    RowsChanged,
    /// A scale given to a [`LinearMap`](crate::LinearMap) cannot be divided by.
    #[error("the scale of the column with index {column} is not positive and finite")]
    Scale {
        /// The column.
        column: usize,
    },
    /// An image is empty, or its values do not fill its shape.
    #[error("an image needs width × height × channels values, at least one, but has {values}")]
    ImageShape {
        /// The number of values given.
        values: usize,
    },
    /// A monitor has no calibration, or one without limits.
    #[error("the model has no control limits: calibrate it on rows that are known to be normal")]
    NoLimits,
    /// A matrix given as a covariance has a direction of negative variance.
    #[error("this is not a covariance matrix: it gives some direction a negative variance")]
    NotCovariance,
    /// Correlations that come from different rows contradict each other.
    #[error(
        "the pairwise correlations contradict each other, since their least eigenvalue is {least:.2e}: drop the rows with gaps, or leave out the emptiest columns"
    )]
    Indefinite {
        /// That eigenvalue, which is negative.
        least: f64,
    },
    /// Two columns have no correlation of their own.
    #[error(
        "the columns with the indices {columns:?} share under three rows, or do not vary in those: leave one of them out"
    )]
    NoPairs {
        /// The columns.
        columns: [usize; 2],
    },
    /// Over a twentieth of a bootstrap's fits failed.
    #[error(
        "too many resamples cannot be fitted, since each lacks a third of the rows: keep fewer components, or leave out columns that vary in only a few rows"
    )]
    Resamples {
        /// The column that was constant in the last of them, if that is why it failed.
        constant: Option<usize>,
    },
    /// A covariance matrix does not say how many rows it came from.
    #[error(
        "this needs the number of rows, which a covariance matrix does not tell: fit the rows, or choose by Kaiser's rule or a share of the variance"
    )]
    UnknownRows,
    /// An iterative solver has not found the eigenvalues that it dropped.
    #[error(
        "this needs every eigenvalue, and the fit found only the kept ones: give the rule to the fit itself, with `keep`"
    )]
    PartialSpectrum,
    /// ScreeNOT's count depends on its bound on the rank, or there are under 13 eigenvalues.
    #[error(
        "the eigenvalues are too few or do not level off into noise, so ScreeNOT finds no number: keep a number of components or a share of the variance"
    )]
    NoNoiseEdge,
    /// The error of cross-validation has not turned to rise, as along smooth curves.
    #[error(
        "the error of cross-validation is still falling at {components} components, near the most that the table allows: keep a number of components or a share of the variance"
    )]
    StillFalling {
        /// The number with the least error.
        components: usize,
    },
    /// A solver would need a square matrix that no memory holds.
    #[error(
        "this fit needs a {order} x {order} matrix, and the limit is {limit}: keep a few components and let the solver be chosen"
    )]
    TooLarge {
        /// The order that it needs.
        order: usize,
        /// The largest allowed.
        limit: usize,
    },
    /// An option has a value that makes no sense.
    #[error("{name} must be {requirement}")]
    InvalidOption {
        /// The option.
        name: &'static str,
        /// What it must be.
        requirement: &'static str,
    },
    /// A model could not be saved or loaded.
    #[error(transparent)]
    Saved(#[from] SavedError),
    /// A matrix could not be built or factored.
    #[error(transparent)]
    Matrix(#[from] MatrixError),
    /// The eigensolver refused a matrix.
    #[error(transparent)]
    Eigen(EigenError),
}

impl From<EigenError> for Error {
    fn from(error: EigenError) -> Self {
        if error == EigenError::Stopped { Self::Stopped } else { Self::Eigen(error) }
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Refuses a square matrix of which a solver's few copies would take over 12 GB, or 2 GB on 32 bits.
pub(crate) fn check_order(order: usize) -> Result<(), Error> {
    let limit = if usize::BITS > 32 { 20_000 } else { 8_000 };
    if order > limit { Err(Error::TooLarge { order, limit }) } else { Ok(()) }
}
