//! The matrix product, straight from its definition.
//!
//! Tiny products are computed this way, and `tuned/product/` is tested against it.

use crate::block::BlockMut;
use crate::{MatrixView, Real};

/// M ← M + α·A·B, straight from the definition mᵢⱼ = Σₚ aᵢₚ bₚⱼ.
pub fn add_product_by_three_loops<T: Real>(
    out: BlockMut<'_, T>,
    alpha: T,
    a: MatrixView<'_, T>,
    b: MatrixView<'_, T>,
) {
    for (i, row) in out.into_rows().enumerate() {
        for (j, entry) in row.iter_mut().enumerate() {
            let mut sum = T::ZERO;
            for p in 0..a.columns() {
                sum += a[(i, p)] * b[(p, j)];
            }
            *entry += alpha * sum;
        }
    }
}
