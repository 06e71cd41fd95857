//! What a robust fit returns: the two parts of the table, and the model of the first.

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, MatrixView, Real, scan};

use super::RobustPca;
use super::cells::Cells;
use super::pursuit::Solution;
use crate::options::SharedOptions;
use crate::{Convergence, Error, Pca};

/// A table split as X = L + S, into a part of low rank and outliers. See [`RobustPca`].
#[derive(Debug, Clone, PartialEq)]
pub struct RobustDecomposition<T> {
    low_rank: Matrix<T>,
    outliers: Matrix<T>,
    scale: Vec<f64>,
    rank: usize,
    lambda: f64,
    objective: f64,
    convergence: Convergence,
    model: Result<RobustPca<T>, Error>,
}

/// A cell that the low-rank part does not explain.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Outlier<T> {
    /// Its row, counting from 0.
    pub row: usize,
    /// Its column, counting from 0.
    pub column: usize,
    /// What the low-rank part has in its place.
    pub expected: T,
    /// What the table has, less what was expected.
    pub excess: T,
}

impl<T: Real> RobustDecomposition<T> {
    /// L: the cleaned table, in its own units and with its missing cells filled.
    ///
    /// A row with every cell missing takes no part in the fit, and gets the means of the others.
    pub fn low_rank(&self) -> &Matrix<T> {
        &self.low_rank
    }

    /// S = X − L, in the table's units. It is exactly zero where a cell is missing, or where the
    /// difference is within the fit's tolerance.
    #[doc(alias = "sparse")]
    pub fn outliers(&self) -> &Matrix<T> {
        &self.outliers
    }

    /// How many cells of S are not zero. On a noisy table that is most of them.
    pub fn outlier_count(&self) -> usize {
        self.outliers.as_slice().iter().filter(|&&excess| excess != T::ZERO).count()
    }

    /// Up to `count` outliers, the largest first, in O(md + count·log count) operations.
    ///
    /// After a standardised fit, each is measured against its column's spread.
    pub fn worst_cells(&self, count: usize) -> Vec<Outlier<T>> {
        let (cells, d) = (self.outliers.as_slice(), self.outliers.columns());
        let size = |cell: usize| cells[cell].to_f64().abs() / self.scale[cell % d];
        let worse_first = |a: &usize, b: &usize| size(*b).total_cmp(&size(*a)).then(a.cmp(b));
        let mut worst: Vec<usize> = (0..cells.len()).filter(|&i| cells[i] != T::ZERO).collect();
        if count < worst.len() {
            worst.select_nth_unstable_by(count, worse_first);
            worst.truncate(count);
        }
        worst.sort_unstable_by(worse_first);
        let describe = |cell: usize| Outlier {
            row: cell / d,
            column: cell % d,
            expected: self.low_rank.as_slice()[cell],
            excess: cells[cell],
        };
        worst.into_iter().map(describe).collect()
    }

    /// The rank of L, after standardising if that was asked for. It can be zero.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// ℓ, the price of an outlier.
    pub fn lambda(&self) -> f64 {
        self.lambda
    }

    /// ‖L‖⁎ + ℓ‖X − L‖₁ over the observed cells, in standardised units if those were asked for.
    pub fn objective(&self) -> f64 {
        self.objective
    }

    /// How the search for L ended.
    pub fn convergence(&self) -> Convergence {
        self.convergence
    }

    /// The PCA of L, which transforms new rows and holds neither of the two tables.
    ///
    /// # Errors
    /// If L does not vary, as when its rank is zero, or its variance is out of range.
    pub fn model(&self) -> Result<&RobustPca<T>, Error> {
        self.model.as_ref().map_err(Error::clone)
    }

    /// Keeps the [`model`](Self::model) and frees the tables.
    ///
    /// # Errors
    /// Those of `model`.
    pub fn into_model(self) -> Result<RobustPca<T>, Error> {
        self.model
    }

    pub(super) fn assemble(
        shared: SharedOptions,
        x: MatrixView<'_, T>,
        cells: &Cells,
        solution: Solution,
    ) -> Result<Self, Error> {
        let Solution { rank, lambda, objective, convergence, .. } = solution;
        let (low_rank, outliers) = in_own_units(x, cells, &solution);
        for part in [&low_rank, &outliers] {
            if let Some((row, _)) = scan::first_not_finite(part.view()) {
                return Err(Error::OutputOverflow { row });
            }
        }
        let model = principal_components(shared, cells, solution).map(|pca| RobustPca {
            pca,
            rank,
            lambda,
            objective,
            convergence,
        });
        let scale = cells.scale.clone();
        Ok(Self { low_rank, outliers, scale, rank, lambda, objective, convergence, model })
    }
}

/// L and S, with the rows and the units of X.
fn in_own_units<T: Real>(
    x: MatrixView<'_, T>,
    cells: &Cells,
    solution: &Solution,
) -> (Matrix<T>, Matrix<T>) {
    let (l, (m, d)) = (&solution.low_rank, x.shape());
    let restore = |j: usize, value: f64| cells.origin[j] + value * cells.unit * cells.scale[j];
    let shares = Matrix::from_fn(1, l.rows(), |_, _| 1.0 / l.rows() as f64);
    let means = shares * l;
    let mut low_rank = Matrix::from_fn(m, d, |_, j| T::from_f64(restore(j, means[(0, j)])));
    let mut outliers = Matrix::zeros(m, d);
    for ((&i, l), z) in cells.rows.iter().zip(l.iter_rows()).zip(cells.z.iter_rows()) {
        for j in 0..d {
            low_rank[(i, j)] = T::from_f64(restore(j, l[j]));
            if (z[j] - l[j]).abs() > solution.resolution[j] {
                outliers[(i, j)] = x[(i, j)] - low_rank[(i, j)];
            }
        }
    }
    (low_rank, outliers)
}

/// The PCA of L, as a model of rows in the units of X.
fn principal_components<T: Real>(
    shared: SharedOptions,
    cells: &Cells,
    solution: Solution,
) -> Result<Pca<T>, Error> {
    let Solution { low_rank: l, rank, resolution, .. } = solution;
    let Cells { origin, scale, unit, constants, .. } = cells;
    // The split leaves its own small errors in a column that is constant, or that it flattens.
    let level = |j: usize| match constants[j] {
        Some(value) => Some((value - origin[j]) / scale[j]),
        None => l
            .iter_rows()
            .all(|row| (row[j] - l[(0, j)]).abs() <= resolution[j])
            .then(|| l[(0, j)] * unit),
    };
    let levels: Vec<Option<f64>> = (0..l.columns()).map(level).collect();
    let cleaned = Matrix::from_fn(l.rows(), l.columns(), |i, j| {
        T::from_f64(levels[j].unwrap_or(l[(i, j)] * unit))
    });
    drop(l);

    let preprocessing = shared.preprocessing;
    let count = shared.components.unwrap_or(rank.min(cells.limit));
    let plain = Pca::options().center(preprocessing.center).ddof(preprocessing.ddof);
    let mut pca = match plain.components(count).seed(shared.seed).fit(&cleaned) {
        _ if rank == 0 => Err(Error::FlatLowRank),
        Err(Error::NoVariance) if constants.contains(&None) => Err(Error::FlatLowRank),
        fitted => fitted,
    }?;
    for (j, mean) in pca.columns.mean.iter_mut().enumerate() {
        *mean = T::from_f64(origin[j] + scale[j] * mean.to_f64());
    }
    pca.columns.scale = scale.iter().map(|&scale| T::from_f64(scale)).collect();
    pca.columns.preprocessing = preprocessing;
    Ok(pca)
}
