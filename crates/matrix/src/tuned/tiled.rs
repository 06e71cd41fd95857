//! A large symmetric matrix of which only the lower triangle is held, in square tiles.
//!
//! A product with a few vectors is limited by memory. It reads each tile once, and uses every entry
//! both for itself and for its mirror image.
//!
//! ```text
//! ■           A strip is the tiles of some rows.
//! □ ■         A tile on the diagonal is held in full.
//! □ □ ■       Each □ also stands for its mirror image.
//! ```

use alloc::vec::Vec;
use core::convert::Infallible;
use core::ops::Range;

use crate::block::pieces;
use crate::columns::MEMORY_COST;
use crate::kernels::{Isa, Kernels, PANEL, Slot};
use crate::parallel::{self, Work};
use crate::tuned::aligned::Aligned;
use crate::vector::{add_multiple, largest_magnitude};
use crate::{Matrix, MatrixError, Operator, memory};

/// The side of a tile. The slots of its columns then stay in the first-level cache.
const SIDE: usize = 256;

/// The tiles of some rows, each with its columns, from the left up to the diagonal.
#[derive(Debug)]
struct Strip {
    rows: Range<usize>,
    tiles: Vec<(Range<usize>, Matrix<f64>)>,
}

/// A symmetric matrix in half the memory, as an [`Operator`].
#[derive(Debug)]
pub struct TiledSymmetric {
    order: usize,
    /// The longest come first, so that threads finish together.
    strips: Vec<Strip>,
}

impl TiledSymmetric {
    /// Asks `tile` for the entries of some rows and columns, on the threads that all of them merit.
    ///
    /// # Errors
    /// If there is too little memory.
    pub fn from_tiles(
        order: usize,
        work: Work,
        tile: impl Fn(Range<usize>, Range<usize>) -> Matrix<f64> + Sync,
    ) -> Result<Self, MatrixError> {
        memory::check::<f64>([order, (order + SIDE) / 2])?;
        let strip = |rows: Range<usize>| {
            let of_columns = |columns: Range<usize>| (columns.clone(), tile(rows.clone(), columns));
            Strip { tiles: pieces(0..rows.end, SIDE).map(of_columns).collect(), rows }
        };
        let ranges = Vec::from_iter(pieces(0..order, SIDE)).into_iter().rev();
        Ok(Self { order, strips: parallel::map(ranges, work, strip) })
    }

    /// Aᵢⱼ ← Aᵢⱼ − sᵢ − sⱼ. It returns the largest magnitude that an entry had before.
    pub fn subtract_from_rows_and_columns(&mut self, s: &[f64]) -> f64 {
        let of_strip = |Strip { rows, tiles }: &mut Strip| {
            let mut largest = 0.0;
            for (columns, tile) in tiles {
                for (row, own) in tile.iter_rows_mut().zip(&s[rows.clone()]) {
                    largest = largest_magnitude(row).max(largest);
                    row.iter_mut()
                        .zip(&s[columns.clone()])
                        .for_each(|(a, other)| *a -= own + other);
                }
            }
            largest
        };
        let work = self.pass();
        parallel::map(&mut self.strips, work, of_strip).into_iter().fold(0.0, f64::max)
    }

    /// The sum of the diagonal.
    pub fn trace(&self) -> f64 {
        let on_diagonal = self.strips.iter().filter_map(|strip| strip.tiles.last());
        on_diagonal.flat_map(|(_, tile)| (0..tile.rows()).map(|i| tile[(i, i)])).sum()
    }

    fn pass(&self) -> Work {
        Work::of([self.order, self.order, MEMORY_COST])
    }

    /// The product with a panel: eight vectors whose entries are interleaved.
    fn times_panel(&self, x: &[Slot]) -> Aligned<f64> {
        let mut y = Aligned::zeros(self.order * PANEL);
        let add = |part: Aligned<f64>| {
            add_multiple(&mut y[..part.len()], 1.0, &part);
            Ok::<(), Infallible>(())
        };
        let sharing = (self.pass(), size_of_val(x));
        let Ok(()) = parallel::fold_in_order(&self.strips, sharing, |strip| strip.times(x), add);
        y
    }
}

impl Strip {
    /// What the strip and its mirror image add to the product.
    fn times(&self, x: &[Slot]) -> Aligned<f64> {
        let mut y = Aligned::zeros(self.rows.end * PANEL);
        // A tile on the diagonal holds its own mirror image, so that product is dropped.
        let mut dropped = Aligned::zeros(self.rows.len() * PANEL);
        let (earlier, own) = y.as_chunks_mut().0.split_at_mut(self.rows.start);
        for (columns, tile) in &self.tiles {
            let mirrored = earlier.get_mut(columns.clone()).unwrap_or(dropped.as_chunks_mut().0);
            let x = [&x[self.rows.clone()], &x[columns.clone()]];
            f64::add_mirrored_product(Isa::best(), tile.as_slice(), x, [own, mirrored]);
        }
        y
    }
}

impl Operator<f64> for TiledSymmetric {
    fn shape(&self) -> (usize, usize) {
        (self.order, self.order)
    }

    fn apply(&self, vectors: &Matrix<f64>) -> Matrix<f64> {
        assert_eq!(vectors.columns(), self.order, "the vectors have the wrong length");
        let mut images = Matrix::zeros(vectors.rows(), self.order);
        for panel in pieces(0..vectors.rows(), PANEL) {
            let mut x = Aligned::zeros(self.order * PANEL);
            let slots: &mut [Slot] = x.as_chunks_mut().0;
            for (lane, i) in panel.clone().enumerate() {
                slots.iter_mut().zip(vectors.row(i)).for_each(|(slot, &entry)| slot[lane] = entry);
            }
            let y = self.times_panel(slots);
            for (lane, i) in panel.enumerate() {
                let entries = images.row_mut(i).iter_mut().zip(y.chunks_exact(PANEL));
                entries.for_each(|(entry, slot)| *entry = slot[lane]);
            }
        }
        images
    }
}

#[test]
fn a_tiled_matrix_multiplies_as_the_whole_one_does() {
    use crate::kernels::tests::whole;
    let (random, n) = (&mut crate::Random::new(1), 2 * SIDE + 7);
    let (half, vectors) = (whole::<f64>(random, n, n), whole::<f64>(random, PANEL + 3, n));
    let (a, s) = (&half + half.transposed(), vectors.row(0));
    let tile = |rows, columns| a.view().block(rows, columns).to_matrix();
    let mut tiled = TiledSymmetric::from_tiles(n, Work::LARGE, tile).unwrap();
    assert_eq!((tiled.strips.len(), tiled.subtract_from_rows_and_columns(s)), (3, 8.0));
    let a = Matrix::from_fn(n, n, |i, j| a[(i, j)] - s[i] - s[j]);
    assert_eq!(tiled.apply(&vectors), &vectors * &a);
    assert_eq!(tiled.trace(), (0..n).map(|i| a[(i, i)]).sum::<f64>());
}
