//! PCA as a WebAssembly module with no imports. Numbers cross one at a time, so no pointer does.

#[path = "../../../src/targets/answer.rs"]
mod answer;

use std::cell::RefCell;

thread_local! {
    /// The table before the fit, and the answer after it.
    static NUMBERS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

/// Appends a cell to the table, row after row.
#[unsafe(no_mangle)]
pub extern "C" fn push(cell: f64) {
    NUMBERS.with_borrow_mut(|numbers| numbers.push(cell));
}

/// Replaces the table by the answer and returns its length, which is 0 if the table is refused.
#[unsafe(no_mangle)]
pub extern "C" fn fit(rows: usize, columns: usize) -> usize {
    NUMBERS.with_borrow_mut(|numbers| {
        *numbers = answer::answer(numbers, rows, columns).unwrap_or_default();
        numbers.len()
    })
}

/// One number of the answer.
#[unsafe(no_mangle)]
pub extern "C" fn get(index: usize) -> f64 {
    NUMBERS.with_borrow(|numbers| numbers[index])
}
