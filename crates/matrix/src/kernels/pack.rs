//! Copying a block of a factor into the order in which the tile kernel reads it.
//!
//! ```text
//!  a b c | d e f | g          a b c h i j  d e f k l m  g 0 0 n 0 0
//!  h i j | k l m | n    →     └─ panel ─┘
//! ```

use super::lanes::Lanes;
use crate::Operand;
use crate::view::Order;

/// Packs `block` into panels of `width` columns, padded with zeros. Centring happens here.
///
/// `scratch` must hold a row and a column of the block.
#[inline(always)]
pub(super) fn pack<'p, T: Lanes>(
    block: Operand<'_, T>,
    width: usize,
    panels: &'p mut [T],
    scratch: &mut [T],
) -> &'p [T] {
    let (depth, columns) = block.shape();
    let (whole, ragged) = (columns / width, columns % width);
    let panels = &mut panels[..depth * columns.next_multiple_of(width)];
    panels[whole * depth * width..].fill(T::ZERO);
    if block.order() == Order::RowMajor {
        for p in 0..depth {
            let row = block.line(p, scratch);
            for (panel, part) in row.chunks_exact(width).enumerate() {
                panels[(panel * depth + p) * width..][..width].copy_from_slice(part);
            }
            if ragged > 0 {
                panels[(whole * depth + p) * width..][..ragged]
                    .copy_from_slice(&row[whole * width..]);
            }
        }
    } else {
        for j in 0..columns {
            let panel = &mut panels[j / width * depth * width..][..depth * width];
            for (row, &value) in panel.chunks_exact_mut(width).zip(block.line(j, scratch)) {
                row[j % width] = value;
            }
        }
    }
    panels
}
