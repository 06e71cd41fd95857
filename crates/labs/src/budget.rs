//! Lets a test limit the work of your code. There is nothing to do in this file.
//!
//! A right answer can come from a method that is far too slow, or never come at all. A clock would
//! depend on the computer, so the operations that you are given count the numbers that they touch.

use std::cell::Cell;
#[cfg(test)]
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local! {
    /// How many more numbers the running test may touch.
    static LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Counts work, and stops a test that has none left. Outside tests it does nothing.
pub fn spend(numbers: usize) {
    if cfg!(test) {
        LEFT.set(LEFT.get().saturating_sub(numbers));
        assert!(LEFT.get() > 0, "This takes too much work, and was stopped.");
    }
}

/// The result of `work`. If that panics or touches too many numbers, the test fails with `advice`.
#[cfg(test)]
#[track_caller]
pub fn at_most<T>(numbers: usize, advice: &str, work: impl FnOnce() -> T) -> T {
    let Some(result) = attempt(numbers, work).0 else { panic!("\n{advice}\n") };
    result
}

/// Whether `work` ends before it has touched so many numbers, if only by a panic.
#[cfg(test)]
pub fn ends_within<T>(numbers: usize, work: impl FnOnce() -> T) -> bool {
    attempt(numbers, work).1 > 0
}

/// The result of `work` unless it panics, and what it leaves of the budget.
#[cfg(test)]
fn attempt<T>(numbers: usize, work: impl FnOnce() -> T) -> (Option<T>, usize) {
    LEFT.set(numbers);
    let result = catch_unwind(AssertUnwindSafe(work));
    let left = LEFT.replace(usize::MAX);
    let is_todo = |text: &str| text.starts_with("not yet implemented");
    match result {
        // A `todo!` has already said what to do.
        Err(panic) if panic.downcast_ref().copied().is_some_and(is_todo) => resume_unwind(panic),
        result => (result.ok(), left),
    }
}
