//! Asking for large buffers in a way that can fail, where `Vec` would end the process.

use alloc::vec::Vec;

use crate::MatrixError;
pub use crate::error::Bytes;

/// Below this many bytes, a lack of memory is no fault of the table's size.
const LARGE: u64 = 1 << 20;

/// Makes room in `values` for `more` of them.
///
/// # Errors
/// [`MatrixError::Memory`] if the system refuses.
pub fn reserve<V>(values: &mut Vec<V>, more: usize) -> Result<(), MatrixError> {
    // Doubling keeps repeated calls cheap, but may ask for more than there is.
    let outcome = values.try_reserve(more).or_else(|_| values.try_reserve_exact(more));
    outcome.map_err(|_| MatrixError::Memory {
        bytes: bytes_of::<V>([values.len().saturating_add(more)]),
    })
}

/// Makes sure, before work begins, that the system grants room for an array of `V` of this shape.
///
/// An algorithm with many buffers asks once for their sum. The room is given back untouched, which
/// costs microseconds, and the buffers then take its place.
///
/// # Errors
/// [`MatrixError::Memory`] if the system refuses.
pub fn check<V>(shape: impl IntoIterator<Item = usize>) -> Result<(), MatrixError> {
    let bytes = bytes_of::<V>(shape);
    let is_granted = |bytes: usize| {
        let mut room = Vec::<u8>::new();
        let outcome = room.try_reserve_exact(bytes);
        // The compiler may drop an allocation that nobody looks at, and call it a success.
        core::hint::black_box(&room);
        outcome.is_ok()
    };
    if bytes < LARGE || usize::try_from(bytes).is_ok_and(is_granted) {
        Ok(())
    } else {
        Err(MatrixError::Memory { bytes })
    }
}

fn bytes_of<V>(shape: impl IntoIterator<Item = usize>) -> u64 {
    shape.into_iter().fold(size_of::<V>() as u64, |bytes, n| bytes.saturating_mul(n as u64))
}
