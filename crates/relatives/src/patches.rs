//! Compressing an image by PCA of its patches.
//!
//! Cut an image into m squares, and each is a data point whose d features are its pixels' values.
//! The squares of one photograph resemble each other, so a code of k ≪ d numbers says most of
//! what sets one apart from the mean patch. Finding the codes takes O(md·min(m, d)) operations.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};
use hotelling_pca::{Error, Keep, Model, Pca};

/// An image as a table with one patch a row, which PCA compresses.
///
/// ```
/// use hotelling_relatives::Patches;
///
/// // A grey ramp, whose patches differ only in brightness: one number describes each.
/// let image: Vec<f64> = (0..32).map(|index| f64::from(index) / 31.0).collect();
/// let patches = Patches::cut(&image, [8, 4, 1], 2)?;
/// assert_eq!(patches.count(), 8);
///
/// let compressed = patches.compress(1)?;
/// assert!(compressed.unexplained() < 1e-14);
/// assert!((compressed.rebuild()[13] - image[13]).abs() < 1e-14);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Patches<T> {
    grid: Grid,
    table: Matrix<T>,
}

/// An image as a mean patch, k principal patches, and k numbers for each place.
#[derive(Debug, Clone, PartialEq)]
pub struct Compressed<T> {
    grid: Grid,
    mean: Vec<T>,
    components: Matrix<T>,
    codes: Matrix<T>,
    /// For each code length from 0 to k.
    unexplained: Vec<T>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct ImageShape {
    width: usize,
    height: usize,
    channels: usize,
}

/// Where the patches lie in the image.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Grid {
    image: ImageShape,
    patch: ImageShape,
}

impl Grid {
    fn across(self) -> usize {
        self.image.width.div_ceil(self.patch.width)
    }

    fn down(self) -> usize {
        self.image.height.div_ceil(self.patch.height)
    }
}

impl<T: Real> Patches<T> {
    /// Cuts an image into squares of `side` pixels, in reading order.
    ///
    /// The `shape` is the width, the height and the number of channels, such as 3 for red, green and
    /// blue. The `values` go row after row from the top left, with a pixel's channels together.
    ///
    /// A patch that overhangs the right or the lower edge repeats the last pixels, and counts like
    /// any other. No patch is made wider or higher than the image.
    ///
    /// # Errors
    /// If `side` is zero, or the image is empty or does not have the number of values of `shape`.
    /// [`Error::NotFinite`] gives the row and column of a pixel that is not finite.
    pub fn cut(values: &[T], shape: [usize; 3], side: usize) -> Result<Self, Error> {
        let [width, height, channels] = shape;
        let shape = ImageShape { width, height, channels };
        check(values, shape, side)?;
        let patch = ImageShape { width: side.min(width), height: side.min(height), channels };
        let grid = Grid { image: shape, patch };

        let (count, length) = (grid.across() * grid.down(), patch.width * patch.height * channels);
        let mut table = Matrix::zeros(count, length);
        for (index, row) in table.iter_rows_mut().enumerate() {
            let (left, top) =
                (index % grid.across() * patch.width, index / grid.across() * patch.height);
            for (place, pixel) in row.chunks_mut(channels).enumerate() {
                let x = (left + place % patch.width).min(width - 1);
                let y = (top + place / patch.width).min(height - 1);
                pixel.copy_from_slice(&values[(y * width + x) * channels..][..channels]);
            }
        }
        Ok(Self { grid, table })
    }

    /// The number of patches, m.
    pub fn count(&self) -> usize {
        self.table.rows()
    }

    /// Fits PCA to the patches, centred and not scaled, and keeps `code_length` numbers of each.
    ///
    /// It keeps fewer where they rebuild any such image exactly: min(m − 1, d) numbers, or none if
    /// all the patches are alike.
    ///
    /// # Errors
    /// If `code_length` is zero, or the fit is [too large](Error::TooLarge) or overflows.
    pub fn compress(&self, code_length: usize) -> Result<Compressed<T>, Error> {
        if code_length == 0 {
            return Err(Error::InvalidOption {
                name: "the code length",
                requirement: "at least 1",
            });
        }
        let (grid, table, (m, d)) = (self.grid, &self.table, self.table.shape());
        if table.iter_rows().all(|patch| patch == table.row(0)) {
            let (components, codes) = (Matrix::zeros(0, d), Matrix::zeros(m, 0));
            let mean = table.row(0).to_vec();
            return Ok(Compressed { grid, mean, components, codes, unexplained: vec![T::ZERO] });
        }
        let k = code_length.min(m - 1).min(d);
        let pca = Pca::options().keep(Keep::Components(k)).ddof(0).fit(table)?;
        let errors = pca.error_by_code_length();
        Ok(Compressed {
            grid,
            mean: pca.mean().to_vec(),
            components: pca.components().clone(),
            codes: pca.transform(table)?,
            unexplained: errors[..=k].iter().map(|&error| error / pca.total_variance()).collect(),
        })
    }
}

impl<T: Real> Compressed<T> {
    /// The numbers kept for each patch, k.
    pub fn code_length(&self) -> usize {
        self.codes.columns()
    }

    /// The fraction of the patches' variance that the codes lose.
    pub fn unexplained(&self) -> T {
        self.unexplained[self.code_length()]
    }

    /// The same with at most `code_length` numbers for each patch, which needs no new fit.
    #[must_use]
    pub fn shortened(&self, code_length: usize) -> Self {
        let k = code_length.min(self.code_length());
        Self {
            grid: self.grid,
            mean: self.mean.clone(),
            components: self.components.view().block(0..k, 0..self.mean.len()).to_matrix(),
            codes: self.codes.view().block(0..self.codes.rows(), 0..k).to_matrix(),
            unexplained: self.unexplained[..=k].to_vec(),
        }
    }

    /// The image that the codes stand for, in the shape of the original, in O(mdk) operations.
    ///
    /// Its values are not clipped, and may lie a little outside the original's range.
    pub fn rebuild(&self) -> Vec<T> {
        let Grid { image, patch } = self.grid;
        let deviations = &self.codes * &self.components;
        let mut values = Vec::with_capacity(image.width * image.height * image.channels);
        let across = self.grid.across();
        for (column, y) in (0..image.height).flat_map(|y| (0..across).map(move |j| (j, y))) {
            // One line of one patch, without what overhangs the image.
            let row = deviations.row(y / patch.height * across + column);
            let first = y % patch.height * patch.width * image.channels;
            let length = patch.width.min(image.width - column * patch.width) * image.channels;
            let line = self.mean[first..][..length].iter().zip(&row[first..]);
            values.extend(line.map(|(&mean, &deviation)| mean + deviation));
        }
        values
    }
}

fn check<T: Real>(values: &[T], shape: ImageShape, side: usize) -> Result<(), Error> {
    if side == 0 {
        return Err(Error::InvalidOption {
            name: "the side of a patch",
            requirement: "at least 1",
        });
    }
    let pixels = shape.width.checked_mul(shape.height);
    if values.is_empty()
        || pixels.and_then(|count| count.checked_mul(shape.channels)) != Some(values.len())
    {
        return Err(Error::ImageShape { values: values.len() });
    }
    match values
        .chunks(shape.channels)
        .position(|pixel| pixel.iter().any(|value| !value.is_finite()))
    {
        Some(pixel) => {
            Err(Error::NotFinite { row: pixel / shape.width, column: pixel % shape.width })
        }
        None => Ok(()),
    }
}
