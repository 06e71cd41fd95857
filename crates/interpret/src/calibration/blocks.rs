//! A calibration for a table that is seen only once, in memory that does not grow with its rows.
//!
//! The moments are kept apart for up to ten blocks of consecutive rows, and neighbouring blocks
//! merge whenever there would be more. Any of them can then be left out of a fit. The rows to judge
//! are a sample, which is thinned whenever it is full. It takes rows in pairs, to compare neighbours.

use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, Matrix, Real};
use hotelling_pca::support::widened;
use hotelling_pca::{Error, Moments, Pca};

use super::Calibration;
use super::fitted::{FOLDS, FittedRows, options_of};

/// Ten blocks of so many columns take 20 MiB. A wider table has one block, and is not fitted again.
const MOST_COLUMNS: usize = 512;
/// The sample holds 8 MiB, within these numbers of rows.
const SAMPLE_CELLS: usize = 1 << 20;
const SAMPLE_ROWS: [usize; 2] = [1 << 10, 1 << 14];
/// 2⁶⁴ over the golden ratio. Its multiples spread evenly, and fall in step with no cycle of the rows.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// [`Moments`] that also keep what a [`Calibration`] needs. Push the rows in the table's order.
///
/// ```
/// use hotelling_matrix::Random;
/// use hotelling_interpret::BlockMoments;
/// use hotelling_pca::Pca;
///
/// let (mut random, mut blocks) = (Random::new(1), BlockMoments::new(4));
/// for _ in 0..10 {
///     blocks.push(&random.normal_matrix::<f64>(300, 4), None)?;
/// }
/// let pca: Pca<f64> = Pca::options().components(2).fit_moments(&blocks.moments()?)?;
/// let [t2_limit, _] = blocks.calibration(&pca)?.limits(0.99)?;
/// assert!((8.0..11.0).contains(&t2_limit.unwrap()));
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct BlockMoments {
    columns: usize,
    rows: u64,
    blocks: Vec<Moments>,
    block_length: u64,
    sample: Vec<Sampled>,
    /// A pair of rows is in the sample if its lot is at most this.
    highest_lot: u64,
}

#[derive(Debug, Clone)]
struct Sampled {
    place: u64,
    weight: f64,
    cells: Vec<f64>,
}

fn lot(place: u64) -> u64 {
    (place / 2).wrapping_mul(GOLDEN)
}

impl BlockMoments {
    /// Those of no rows, for a table with this many columns.
    pub fn new(columns: usize) -> Self {
        let block_length = if columns <= MOST_COLUMNS { 1 } else { u64::MAX };
        let (blocks, sample) = Default::default();
        Self { columns, rows: 0, blocks, block_length, sample, highest_lot: u64::MAX }
    }

    /// Adds the next rows, with their weights if they have any, at the cost of [`Moments::push`].
    ///
    /// # Errors
    /// Those of [`Moments::push_weighted`]. Some of the rows may have been added then.
    pub fn push<T: Real>(
        &mut self,
        x: &impl AsMatrix<T>,
        weights: Option<&[T]>,
    ) -> Result<(), Error> {
        let (x, first) = (x.as_matrix(), self.rows);
        if let Some(weights) = weights.filter(|weights| weights.len() != x.rows()) {
            return Err(Error::WeightCount { weights: weights.len(), rows: x.rows() });
        }
        let end = first + x.rows() as u64;
        while end.div_ceil(self.block_length) > 2 * FOLDS as u64 {
            for first in 0..self.blocks.len() / 2 {
                let (earlier, later) = self.blocks.split_at_mut(first + 1);
                earlier[first].merge(&later[0])?;
                self.blocks.remove(first + 1);
            }
            self.block_length *= 2;
        }
        while self.rows < end {
            let (block, start) =
                ((self.rows / self.block_length) as usize, (self.rows - first) as usize);
            let count = (self.block_length - self.rows % self.block_length).min(end - self.rows);
            let rows = start..start + count as usize;
            let piece = x.block(rows.clone(), 0..x.columns());
            self.blocks.resize_with(block + 1, || Moments::new(self.columns));
            match weights {
                Some(weights) => self.blocks[block].push_weighted(&piece, &weights[rows]),
                None => self.blocks[block].push(&piece),
            }
            .map_err(|error| match error {
                Error::NotFinite { row, column } => Error::NotFinite { row: start + row, column },
                Error::Weight { row } => Error::Weight { row: start + row },
                other => other,
            })?;
            self.rows += count;
        }
        let room = (SAMPLE_CELLS / self.columns.max(1)).clamp(SAMPLE_ROWS[0], SAMPLE_ROWS[1]);
        for (i, place) in (first..end).enumerate() {
            let weight = weights.map_or(1.0, |weights| weights[i].to_f64());
            if lot(place) <= self.highest_lot && weight > 0.0 {
                let cells = widened(x.block(i..i + 1, 0..x.columns()).to_matrix().as_slice());
                self.sample.push(Sampled { place, weight, cells });
            }
            if self.sample.len() > room {
                self.highest_lot -= self.highest_lot / 4;
                self.sample.retain(|row| lot(row.place) <= self.highest_lot);
            }
        }
        Ok(())
    }

    /// The moments of all the rows.
    ///
    /// # Errors
    /// Those of [`Moments::merge`].
    pub fn moments(&self) -> Result<Moments, Error> {
        merged(self.columns, &self.blocks)
    }

    /// What [`Calibration::of_fit`] gives, for a model of these [`moments`](Self::moments).
    ///
    /// # Errors
    /// If the model has another number of features.
    pub fn calibration<T: Real>(&self, pca: &Pca<T>) -> Result<Calibration, Error> {
        let mut x = Matrix::zeros(self.sample.len(), self.columns);
        for (row, sampled) in x.iter_rows_mut().zip(&self.sample) {
            row.iter_mut().zip(&sampled.cells).for_each(|(to, &cell)| *to = T::from_f64(cell));
        }
        let (places, weights): (Vec<_>, _) =
            self.sample.iter().map(|row| (row.place, row.weight)).unzip();

        let first_block = |fold: usize| fold * self.blocks.len() / FOLDS;
        let first_row = |fold: usize| {
            places.partition_point(|place| place / self.block_length < first_block(fold) as u64)
        };
        let rows = Vec::from_iter((0..FOLDS).map(|fold| first_row(fold)..first_row(fold + 1)));
        let without = |fold: usize| {
            let (before, after) =
                (&self.blocks[..first_block(fold)], &self.blocks[first_block(fold + 1)..]);
            options_of(pca).fit_moments(&merged(self.columns, before.iter().chain(after))?)
        };
        let fitted = FittedRows { pca, x: x.view(), places, weights };
        fitted.calibration((self.blocks.len() >= FOLDS).then_some((&rows, &without)))
    }
}

fn merged<'a>(
    columns: usize,
    blocks: impl IntoIterator<Item = &'a Moments>,
) -> Result<Moments, Error> {
    let mut all = Moments::new(columns);
    blocks.into_iter().try_for_each(|block| all.merge(block))?;
    Ok(all)
}
