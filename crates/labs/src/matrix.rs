//! Vectors and matrices, as plainly as they can be written. There is nothing to do in this file.

use std::ops::{Index, IndexMut};

use crate::budget::spend;

/// The inner product xᵀy.
///
/// # Panics
/// If the lengths differ.
pub fn dot(x: &[f64], y: &[f64]) -> f64 {
    assert_eq!(x.len(), y.len(), "an inner product needs two vectors of one length");
    spend(x.len());
    x.iter().zip(y).map(|(x, y)| x * y).sum()
}

/// The length ‖x‖.
pub fn norm(x: &[f64]) -> f64 {
    dot(x, x).sqrt()
}

/// x scaled to length one.
pub fn normalized(x: &[f64]) -> Vec<f64> {
    let length = norm(x);
    x.iter().map(|entry| entry / length).collect()
}

/// Adds `factor` times x to y.
///
/// # Panics
/// If the lengths differ.
pub fn add_multiple(y: &mut [f64], factor: f64, x: &[f64]) {
    assert_eq!(x.len(), y.len(), "a sum needs two vectors of one length");
    y.iter_mut().zip(x).for_each(|(y, x)| *y += factor * x);
}

/// A matrix. `a[(i, j)]` is the entry in row i and column j.
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix {
    rows: Vec<Vec<f64>>,
}

impl Matrix {
    /// The matrix with `entry(i, j)` in row i and column j.
    pub fn from_fn(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f64) -> Self {
        spend(rows * columns);
        Self { rows: (0..rows).map(|i| (0..columns).map(|j| entry(i, j)).collect()).collect() }
    }

    /// The matrix with these rows, which may be arrays or `Vec`s.
    pub fn from_rows(rows: &[impl AsRef<[f64]>]) -> Self {
        Self { rows: rows.iter().map(|row| row.as_ref().to_vec()).collect() }
    }

    /// The identity matrix.
    pub fn identity(order: usize) -> Self {
        Self::from_fn(order, order, |i, j| if i == j { 1.0 } else { 0.0 })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// Row i.
    pub fn row(&self, i: usize) -> &[f64] {
        &self.rows[i]
    }

    /// A copy of column j.
    pub fn column(&self, j: usize) -> Vec<f64> {
        self.rows.iter().map(|row| row[j]).collect()
    }

    /// All the entries, row after row.
    pub fn entries(&self) -> Vec<f64> {
        self.rows.concat()
    }

    /// Aᵀ.
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns(), self.rows(), |i, j| self[(j, i)])
    }

    /// A·B.
    pub fn times(&self, b: &Self) -> Self {
        let columns = b.transposed();
        Self::from_fn(self.rows(), b.columns(), |i, j| dot(self.row(i), columns.row(j)))
    }

    /// A·x.
    pub fn times_vector(&self, x: &[f64]) -> Vec<f64> {
        self.rows.iter().map(|row| dot(row, x)).collect()
    }

    /// A with every entry multiplied by `factor`.
    pub fn scaled(&self, factor: f64) -> Self {
        Self::from_fn(self.rows(), self.columns(), |i, j| factor * self[(i, j)])
    }

    /// A + `factor`·B.
    pub fn plus_multiple(&self, factor: f64, b: &Self) -> Self {
        Self::from_fn(self.rows(), self.columns(), |i, j| self[(i, j)] + factor * b[(i, j)])
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (i, j): (usize, usize)) -> &f64 {
        spend(1);
        &self.rows[i][j]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (i, j): (usize, usize)) -> &mut f64 {
        spend(1);
        &mut self.rows[i][j]
    }
}

/// A symmetric tridiagonal matrix.
#[derive(Debug, Clone, PartialEq)]
pub struct Tridiagonal {
    /// The n entries of the diagonal.
    pub diagonal: Vec<f64>,
    /// The n − 1 entries beside it. Entry i joins rows i and i + 1.
    pub off_diagonal: Vec<f64>,
}

impl Tridiagonal {
    /// The same matrix with its zeros written out.
    pub fn to_matrix(&self) -> Matrix {
        let order = self.diagonal.len();
        Matrix::from_fn(order, order, |i, j| match i.abs_diff(j) {
            0 => self.diagonal[i],
            1 => self.off_diagonal[i.min(j)],
            _ => 0.0,
        })
    }
}
