//! The sizes of the blocks that a product is cut into.
//!
//! The depth of a block decides the order of a sum, and so its rounding. It follows only the
//! instruction set and the shape of the whole product. The other sides change no bit, and may
//! follow the cache.

use super::cache::second_level_bytes;
use crate::crossovers::{
    NARROW_BYTES, NARROW_TERMS, THIN_BYTES_PER_VECTOR, THIN_LINE_BYTES, THIN_TERMS,
};
use crate::kernels::{BURST, CACHE_LINE_BYTES, Isa, MOST_THIN, Tile};
use crate::view::Order;
use crate::{Operand, Real};

/// A factor with at most this many rows or columns is thin: its product waits for memory.
const THIN: usize = 48;
/// The depth under a thin A, which makes room in a block for long rows of B. Measured.
const SHALLOW: usize = 64;
/// The depth beside a thin B, for each byte of a number: `f32` can afford only shorter sums.
const DEEP_PER_BYTE: usize = 128;
/// The depth if the slivers are rows of A. They take less of the cache than packed ones, which
/// share their cache lines with their neighbours.
const DEPTH_OF_ROWS: usize = 256;
/// At this size, a pass over A is already a few hundredths of the time spent on a block.
const LARGEST_BLOCK_BYTES: usize = 768 << 10;
/// Rows of a column-major A that are packed at once. Every tile's sides divide it.
const PACKED_ROWS: usize = 48;
/// The rows of a narrow table that are summed at once. Adding them to M then takes little time.
const NARROW_DEPTH: usize = 4096;
/// Beside a thin factor, the rows of the other that are summed before their share is added to M.
/// `f32` can afford no more.
const DEPTH_OF_SUMS: usize = 512;
/// The same for inner products, whose terms are spread over the lanes of a vector.
const DEPTH_OF_DOTS: usize = 4096;
/// The few long vectors take this much of the second-level cache. A third as much loses a tenth.
const THIN_BYTES: usize = 384 << 10;

/// The sizes of one product's blocks.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blocks {
    pub(super) isa: Isa,
    pub(super) tile: Tile,
    /// The terms that are summed in registers before a tile is added to M.
    pub(super) depth: usize,
    /// The columns in a block of B, a multiple of the tile's width.
    pub(super) columns: usize,
    /// The rows of A that are fetched ahead, and packed together if they must be.
    pub(super) rows: usize,
    pub(super) way: Way,
}

/// The loops that make a product.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// Those of `blocked.rs`.
    Packed,
    /// Those of `thin.rs`, where this factor is thin.
    Thin(Side),
    /// Those of `narrow.rs`.
    Narrow,
}

/// A factor of A·B.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Blocks {
    /// For A·B.
    pub(super) fn of_product<T: Real>(isa: Isa, a: Operand<'_, T>, b: Operand<'_, T>) -> Self {
        let ((m, k), (_, n), tile) = (a.shape(), b.shape(), T::tile(isa));
        if let Some((side, depth)) = thin_factor(a, b) {
            return Self { way: Way::Thin(side), ..Self::new::<T>(isa, tile, k, depth) };
        }
        let row_bytes = n.next_multiple_of(tile.width) * size_of::<T>();
        // With one thin factor, the time goes to reading the other, which is fastest in long lines.
        let depth = match (a.order(), b.order()) {
            (_, Order::RowMajor) if m <= THIN && n > m => SHALLOW,
            (Order::RowMajor, _) if n <= THIN => {
                (tile.block_bytes / row_bytes / BURST * BURST).min(DEEP_PER_BYTE * size_of::<T>())
            }
            (Order::RowMajor, _) => DEPTH_OF_ROWS,
            (Order::ColumnMajor, _) => tile.depth,
        };
        let rows = if a.order() == Order::RowMajor { PACKED_ROWS / 2 } else { PACKED_ROWS };
        Self { rows, ..Self::new::<T>(isa, tile, k, depth) }
    }

    /// For a triangle of AᵀA, where A has this shape.
    pub(super) fn of_triangle<T: Real>(isa: Isa, shape: (usize, usize)) -> Self {
        let tile = T::tile(isa);
        if shape.0 >= NARROW_TERMS && (1..=NARROW_BYTES / size_of::<T>()).contains(&shape.1) {
            return Self { way: Way::Narrow, ..Self::new::<T>(isa, tile, shape.0, NARROW_DEPTH) };
        }
        Self::new::<T>(isa, tile, shape.0, tile.depth)
    }

    fn new<T: Real>(isa: Isa, tile: Tile, terms: usize, deepest: usize) -> Self {
        // Equal blocks, since a shallow one at the end would cost a whole pass over M.
        let blocks = terms.div_ceil(deepest).max(1);
        let depth = terms.div_ceil(blocks).next_multiple_of(BURST).min(terms).max(1);
        // Pages lie at random in the cache, and another thread may share it. Half of it loses a tenth.
        let third_of_the_cache = second_level_bytes().unwrap_or(0) / 3;
        let bytes = third_of_the_cache.min(LARGEST_BLOCK_BYTES).max(tile.block_bytes);
        let panels = bytes / (depth.max(BURST) * tile.width * size_of::<T>());
        Self {
            isa,
            tile,
            depth,
            columns: panels.max(1) * tile.width,
            rows: PACKED_ROWS,
            way: Way::Packed,
        }
    }
}

/// The distance between copied lines of this length: an odd number of cache lines.
///
/// At a power of two, the lines would compete for the same few places in the cache.
pub(super) fn stride_for<T>(length: usize) -> usize {
    let cache_line = CACHE_LINE_BYTES / size_of::<T>();
    (length.div_ceil(cache_line) | 1) * cache_line
}

/// The length of the few long vectors.
pub(super) fn longest<T>(count: usize) -> usize {
    THIN_BYTES / (count * size_of::<T>())
}

/// The thin factor of A·B and the depth of a block, if the product is faster without packing.
///
/// For a centred table in rows the answer does not depend on their number, so neither do its bits.
fn thin_factor<T: Real>(a: Operand<'_, T>, b: Operand<'_, T>) -> Option<(Side, usize)> {
    let ((m, k), (_, n)) = (a.shape(), b.shape());
    let line = |count: usize| {
        (count * THIN_BYTES_PER_VECTOR).clamp(THIN_LINE_BYTES.0, THIN_LINE_BYTES.1) / size_of::<T>()
    };
    let depth = |count: usize, z: Operand<'_, T>| match z.order() {
        _ if count > MOST_THIN => None,
        Order::RowMajor => (z.shape().1 >= line(count) && k >= THIN_TERMS).then_some(DEPTH_OF_SUMS),
        Order::ColumnMajor => (k >= line(count)).then(|| longest::<T>(count).min(DEPTH_OF_DOTS)),
    };
    if m < n && a.plain().is_some() {
        depth(m, b).map(|depth| (Side::Left, depth))
    } else {
        depth(n, a.transposed()).map(|depth| (Side::Right, depth))
    }
}
