//! The kernels: inner products of two rows' images, found without the images.
//!
//! Centring the images takes any constant out of a kernel. So those that lie near 1 for close rows
//! are computed less 1, which keeps the digits of a small γ.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::vector::{add_multiple, decay_less_one, dot, normalize, scale};
use hotelling_matrix::{Matrix, MatrixView, Real};

/// ‖x‖² + ‖x′‖² − 2xᵀx′ has lost four digits to cancellation when it is under this share of the sum.
const CANCELLED: f64 = 1e-4;

/// A row of a short table has neighbours if its kernels with the others have this mean. In a
/// standardised table, the default γ gives most rows more.
const FAINT: f64 = 0.01;

/// A value of a kernel takes about as long as this many multiply-adds of a matrix product.
pub(super) const ENTRY_COST: usize = 100;

/// How alike two rows x and x′ are. Each has scikit-learn's meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Kernel {
    /// exp(−γ‖x − x′‖²), the radial basis function.
    #[default]
    #[doc(alias = "gaussian")]
    Rbf,
    /// (γ·xᵀx′ + c)ᵖ for the degree p.
    Polynomial,
    /// xᵀx′, which gives plain PCA.
    Linear,
    /// xᵀx′ / (‖x‖·‖x′‖), or 0 for a row of zeros.
    Cosine,
    /// tanh(γ·xᵀx′ + c). It is no inner product, so only its positive eigenvalues are components.
    Sigmoid,
    /// Any other: each row of a table holds its kernels with the m fitted rows. A row's kernel with
    /// itself is not among those, so there are no residuals.
    Precomputed,
}

/// A kernel with its parameters.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Function {
    pub(crate) kernel: Kernel,
    pub(crate) gamma: f64,
    pub(crate) degree: u32,
    pub(crate) constant: f64,
}

/// Rows that are ready for a kernel, with their squared lengths.
pub(super) struct Points {
    x: Matrix<f64>,
    squares: Vec<f64>,
    /// What has been subtracted from each.
    origin: Vec<f64>,
}

impl Points {
    pub(super) fn count(&self) -> usize {
        self.x.rows()
    }

    fn rows(&self, rows: Range<usize>) -> MatrixView<'_, f64> {
        self.x.view().block(rows, 0..self.x.columns())
    }
}

impl Function {
    /// The fitted rows. Where a shift of all rows changes no centred kernel value, they are moved
    /// to their mean, so that a large one costs no digits.
    pub(super) fn fitted_points(&self, x: Matrix<f64>) -> Points {
        let x = self.normalized(x);
        let mut origin = alloc::vec![0.0; x.columns()];
        if matches!(self.kernel, Kernel::Rbf | Kernel::Linear | Kernel::Cosine) {
            x.iter_rows().for_each(|row| add_multiple(&mut origin, 1.0 / x.rows() as f64, row));
        }
        about(x, origin)
    }

    /// New rows, moved as the `fitted` ones were.
    pub(super) fn new_points(&self, x: Matrix<f64>, fitted: &Points) -> Points {
        about(self.normalized(x), fitted.origin.clone())
    }

    /// The kernel of each row of `a` with each row of `b`, with nothing taken out.
    pub(super) fn whole(&self, a: Matrix<f64>, b: Matrix<f64>) -> Matrix<f64> {
        let origin = alloc::vec![0.0; a.columns()];
        let [a, b] = [a, b].map(|x| about(self.normalized(x), origin.clone()));
        let taken = match self.kernel {
            Kernel::Rbf => 1.0,
            Kernel::Polynomial => Real::powf(self.constant, self.degree.into()),
            _ => 0.0,
        };
        self.between((&a, 0..a.count()), (&b, 0..b.count())).map(|value| value + taken)
    }

    fn normalized(&self, mut x: Matrix<f64>) -> Matrix<f64> {
        if self.kernel == Kernel::Cosine {
            x.iter_rows_mut().for_each(|row| _ = normalize(row));
        }
        x
    }

    /// The kernel of some rows of `a` with some of `b`: one matrix product, and a pass over it.
    pub(super) fn between(
        &self,
        (a, rows): (&Points, Range<usize>),
        (b, columns): (&Points, Range<usize>),
    ) -> Matrix<f64> {
        if self.kernel == Kernel::Precomputed {
            return a.x.view().block(rows, columns).to_matrix();
        }
        let mut values = a.rows(rows.clone()) * b.rows(columns.clone()).transposed();
        for (i, row) in rows.zip(values.iter_rows_mut()) {
            match self.kernel {
                Kernel::Rbf => {
                    to_squared_distances(row, (a, i), (b, columns.clone()));
                    scale(row, self.gamma);
                    decay_less_one(row);
                }
                Kernel::Polynomial => row.iter_mut().for_each(|xy| *xy = self.polynomial(*xy)),
                Kernel::Sigmoid => row.iter_mut().for_each(|xy| *xy = self.sigmoid(*xy)),
                Kernel::Linear | Kernel::Cosine | Kernel::Precomputed => {}
            }
        }
        values
    }

    /// The kernel of row i with itself.
    pub(super) fn with_itself(&self, points: &Points, i: usize) -> f64 {
        match self.kernel {
            Kernel::Rbf => 0.0,
            Kernel::Polynomial => self.polynomial(points.squares[i]),
            Kernel::Sigmoid => self.sigmoid(points.squares[i]),
            Kernel::Linear | Kernel::Cosine | Kernel::Precomputed => points.squares[i],
        }
    }

    /// Whether most rows have no neighbour, given each one's mean kernel, less 1, with all rows.
    pub(super) fn is_too_narrow(&self, means: &[f64]) -> bool {
        let m = means.len() as f64;
        let is_alone = |mean: &&f64| m * (**mean + 1.0) - 1.0 < (FAINT * (m - 1.0)).min(1.0);
        self.kernel == Kernel::Rbf && 2 * means.iter().filter(is_alone).count() > means.len()
    }

    /// (c + γ·xᵀx′)ᵖ − cᵖ by repeated squaring, where (c + a)(e + b) − ce = ae + cb + ab.
    fn polynomial(&self, inner_product: f64) -> f64 {
        let base = (self.constant, self.gamma * inner_product);
        let times = |(c, a): (f64, f64), (e, b): (f64, f64)| (c * e, a * e + c * b + a * b);
        let power = (0..self.degree.ilog2()).rev().fold(base, |power, bit| {
            let square = times(power, power);
            if self.degree >> bit & 1 == 1 { times(square, base) } else { square }
        });
        power.1
    }

    fn sigmoid(&self, inner_product: f64) -> f64 {
        Real::tanh(self.gamma * inner_product + self.constant)
    }
}

fn about(mut x: Matrix<f64>, origin: Vec<f64>) -> Points {
    x.iter_rows_mut().for_each(|row| add_multiple(row, -1.0, &origin));
    Points { squares: x.iter_rows().map(|row| dot(row, row)).collect(), x, origin }
}

/// Turns the inner products of row i of `a` with some rows of `b` into their squared distances.
///
/// Those of rows so close that the formula cancels are found from their differences instead.
fn to_squared_distances(
    values: &mut [f64],
    (a, i): (&Points, usize),
    (b, rows): (&Points, Range<usize>),
) {
    let (own, others) = (a.squares[i], &b.squares[rows.clone()]);
    let is_sound = |distance: f64, other: f64| distance > CANCELLED * (own + other);
    // A loop without a branch runs on vectors, and is usually all.
    let mut are_sound = true;
    for (value, &other) in values.iter_mut().zip(others) {
        *value = own + other - 2.0 * *value;
        are_sound &= is_sound(*value, other);
    }
    if are_sound {
        return;
    }
    for (value, j) in values.iter_mut().zip(rows).filter(|(v, j)| !is_sound(**v, b.squares[*j])) {
        *value = a.x.row(i).iter().zip(b.x.row(j)).map(|(a, b)| (a - b) * (a - b)).sum();
    }
}
