//! Putting the typed cells of a row where the plan wants them.

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::columns::plan::{Plan, Role};
use crate::error::Result;

/// About eight megabytes of numbers make a batch.
const BATCH_VALUES: usize = 1 << 20;

/// The rows in a batch of so many columns.
pub(super) fn batch_rows(columns: usize) -> usize {
    (BATCH_VALUES / columns.max(1)).max(1)
}

/// The rows in a batch of numbers that need no parsing. It should still be in the second-level cache
/// when it is used, but a product with it is slow unless it has far more rows than columns.
pub(super) fn cached_rows<T>(columns: usize) -> usize {
    const CACHED_BYTES: usize = 1 << 20;
    const FEWEST_ROWS: usize = 1024;
    const ROWS_PER_COLUMN: usize = 8;
    let cached = CACHED_BYTES / size_of::<T>() / columns.max(1);
    cached.max(FEWEST_ROWS).max(ROWS_PER_COLUMN * columns).min(batch_rows(columns))
}

/// Adds a row whose first columns are `texts` and whose others are `numbers`.
pub(super) fn push_row<'a, T: Real>(
    place: u64,
    texts: impl Iterator<Item = &'a str>,
    numbers: &[f64],
    plan: &Plan,
    batch: &mut Batch<T>,
) -> Result<()> {
    let (text_roles, roles) = plan.roles.split_at(plan.roles.len() - numbers.len());
    for (column, (text, role)) in texts.zip(text_roles).enumerate() {
        match role {
            Role::Label => batch.push_label(text),
            Role::Unused => {}
            _ => return Err(plan.at(place, column, "this is text, and a number is needed")),
        }
    }
    let start = batch.values.len();
    batch.values.resize(start + batch.features, T::ZERO);
    batch.places.push(place);
    for (&value, role) in numbers.iter().zip(roles) {
        match *role {
            Role::Feature(feature) => batch.values[start + feature] = T::from_f64(value),
            Role::Weight => batch.weights.push(T::from_f64(value)),
            Role::Label => batch.push_label(&label_text(value)),
            Role::Unused => {}
        }
    }
    Ok(())
}

pub(super) fn label_text(value: f64) -> String {
    if value.is_nan() { String::new() } else { value.to_string() }
}
