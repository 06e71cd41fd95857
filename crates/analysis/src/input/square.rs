//! Inputs that are symmetric matrices, and not rows.

use hotelling::eigen::SymmetricEigen;
use hotelling::{Error as Refusal, Matrix, Real};
use hotelling_io::{Batch, Missing, ReadOptions, Source, find_columns};

use super::Input;
use crate::Setting;
use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::settings::TableSettings;
use crate::words::{counted, rounded};

impl<'a> Input<'a> {
    /// Opens a covariance matrix. The choice of columns is left for [`Self::read_covariance`].
    pub fn for_covariance(
        source: Source,
        settings: &TableSettings,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let options =
            ReadOptions { columns: Vec::new(), ignore: Vec::new(), ..settings.read.clone() };
        Self::for_matrix(source, &options, observer)
    }

    /// Opens a matrix, which may leave one triangle empty.
    pub fn for_matrix(
        source: Source,
        options: &ReadOptions,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let options = ReadOptions { is_matrix: true, missing: Missing::Keep, ..options.clone() };
        Self::open(source, &options, None, observer)
    }

    /// Reads a square matrix, and names its features after the columns, or else after the rows.
    pub fn read_square<T: Real>(&mut self, symmetrize: bool) -> Result<Batch<T>> {
        let mut matrix = self.read::<T>()?;
        let rows = matrix.rows();
        self.check_square(matrix.view().shape())?;
        if !self.schema().named && !self.schema().labels.is_empty() {
            self.naming.features = (0..rows).map(|row| matrix.label(row, 0).to_owned()).collect();
        }
        mirror_triangle(matrix.values_mut(), rows);
        if let Some(gap) = matrix.values().iter().position(|value| value.is_nan()) {
            return Err(self.naming.error(format!(
                "{} {}, {}: the value is missing (empty, NA or NaN); \
                 give the whole matrix, or one triangle with its diagonal",
                self.naming.place,
                matrix.place(gap / rows),
                self.naming.column(gap % rows)
            )));
        }
        self.set_asymmetry(asymmetry(matrix.values(), rows), symmetrize);
        if symmetrize {
            average_mirror_entries(matrix.values_mut(), rows);
        }
        Ok(matrix)
    }

    pub fn check_square(&self, (rows, columns): (usize, usize)) -> Result<()> {
        if rows == columns {
            return Ok(());
        }
        let shape = format!("{} and {}", counted(rows, "row"), counted(columns, "column"));
        Err(self.naming.error(format!("the matrix must be square, but has {shape} of numbers")))
    }

    /// Keeps the `share` for the error that may follow, or says that it is being removed.
    pub fn set_asymmetry(&mut self, share: f64, symmetrize: bool) {
        self.naming.asymmetry = share;
        if symmetrize && share > 0.0 {
            let (file, share) = (&self.naming.file, rounded(share, 2));
            self.observer.note(&message![
                format!("{file}: mirror entries differ by up to {share} of the largest entry, "),
                "and their means are used",
            ]);
        }
    }

    /// Reads the rows and columns that are asked for.
    pub fn read_covariance<T: Real>(&mut self, settings: &TableSettings) -> Result<Matrix<T>> {
        self.check_dense_size::<T>(Setting::Covariance.into(), &|_| {
            message![Setting::Command.to("eigen"), " finds a few of its eigenvectors"]
        })?;
        let all = self.read_square::<T>(settings.symmetrize)?.into_matrix();
        let names = &self.naming.features;
        let ignored = find_columns(names, Setting::Ignore, &settings.read.ignore)?;
        let mut kept = find_columns(names, Setting::Columns, &settings.read.columns)?;
        if kept.is_empty() {
            kept.extend(0..names.len());
        }
        kept.retain(|column| !ignored.contains(column));
        if kept.is_empty() {
            return Err(Error::Usage(message![Setting::Ignore, " leaves no column"]));
        }
        self.naming.features = kept.iter().map(|&column| names[column].clone()).collect();
        Ok(Matrix::from_fn(kept.len(), kept.len(), |i, j| all[(kept[i], kept[j])]))
    }

    /// Explains why a fit refused a covariance matrix. If it is indefinite, that is by how much.
    pub fn explain_covariance<T: Real>(&self, matrix: &Matrix<T>, error: Refusal) -> Error {
        let solve = || SymmetricEigen::options().eigenvalues(matrix).ok();
        let values = (error == Refusal::NotCovariance).then(solve).flatten().unwrap_or_default();
        let Some(least) = values.last().filter(|&&least| least < T::ZERO) else {
            return self.naming.explain(error);
        };
        self.naming.error(message![
            "this is not a covariance matrix, since it has the negative eigenvalue ",
            rounded(least.to_f64(), 3),
            ". The usual cause is pairwise deletion, which computes each entry from other rows; \
             rounding and typing errors are others. Fit the rows themselves, with ",
            Setting::Command.to("ppca"),
            " or ",
            Setting::Missing.to("drop"),
            ", or decompose the matrix as it is with ",
            Setting::Command.to("eigen"),
        ])
    }
}

/// The places of each entry below the diagonal and of its mirror image.
fn mirror_pairs(order: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..order).flat_map(move |i| (0..i).map(move |j| (i * order + j, j * order + i)))
}

/// As `Matrix::asymmetry`, which would need a second copy of what may barely fit once.
fn asymmetry<T: Real>(values: &[T], order: usize) -> f64 {
    let largest = values.iter().fold(T::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
    let share = |(below, above): (usize, usize)| values[below] / largest - values[above] / largest;
    mirror_pairs(order).map(|pair| share(pair).abs().to_f64()).fold(0.0, f64::max)
}

fn average_mirror_entries<T: Real>(values: &mut [T], order: usize) {
    for (below, above) in mirror_pairs(order) {
        let mean = T::from_f64(values[below].to_f64().midpoint(values[above].to_f64()));
        (values[below], values[above]) = (mean, mean);
    }
}

/// Completes a symmetric matrix of which one whole triangle is blank, as journals print them. The
/// single gap of a 2 x 2 matrix is as likely to be a mistake.
fn mirror_triangle<T: Real>(values: &mut [T], order: usize) {
    for (down, across) in [(order, 1), (1, order)] {
        let pairs = (0..order)
            .flat_map(|i| (0..i).map(move |j| (i * down + j * across, j * down + i * across)));
        if order > 2 && pairs.clone().all(|(blank, _)| values[blank].is_nan()) {
            pairs.for_each(|(blank, mirror)| values[blank] = values[mirror]);
        }
    }
}
