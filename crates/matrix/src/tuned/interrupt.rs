//! Cutting long work short.
//!
//! The work is done in slices, and between two of them the calling thread asks whether to go on.
//! A slice ends where a sum would pause anyway, so the slices change no bit of a result.

use core::cell::RefCell;
use core::fmt;
use core::ops::ControlFlow;

use super::parallel::{self, Work};

/// The multiply-adds of a slice, for each thread: a tenth of a second, or a second without SIMD.
const SLICE: f64 = 2e9;

/// The observer asked to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the observer stopped the work")]
pub struct Stopped;

/// An observer that is shown nothing, and only says whether to go on.
///
/// It is called on the calling thread alone, and at times thousands of times a second.
///
/// ```
/// use std::ops::ControlFlow;
/// use hotelling_matrix::product::try_product;
/// use hotelling_matrix::{Interrupt, Matrix, Stopped};
///
/// let a = Matrix::<f64>::identity(100);
/// assert_eq!(try_product(&a, &a, Interrupt::by(&|| ControlFlow::Break(()))), Err(Stopped));
/// ```
#[derive(Clone, Copy)]
pub struct Interrupt<'a> {
    observer: Option<&'a dyn Fn() -> ControlFlow<()>>,
    /// Without an observer, all the work is one slice.
    slice: f64,
}

impl<'a> Interrupt<'a> {
    /// Nobody is asked.
    pub const NEVER: Self = Self { observer: None, slice: f64::INFINITY };

    /// The work ends soon after `observer` would break.
    pub fn by(observer: &'a dyn Fn() -> ControlFlow<()>) -> Self {
        Self { observer: Some(observer), slice: SLICE }
    }

    /// Runs `job` with an interrupt by an observer that has a state of its own.
    pub fn with<R>(
        observer: impl FnMut() -> ControlFlow<()>,
        job: impl FnOnce(Interrupt<'_>) -> R,
    ) -> R {
        let observer = RefCell::new(observer);
        job(Interrupt::by(&|| observer.borrow_mut()()))
    }

    /// Slices of another length, so that a test needs no long work.
    pub fn every(self, multiply_adds: f64) -> Self {
        Self { slice: multiply_adds, ..self }
    }

    /// Asks the observer.
    ///
    /// # Errors
    /// If it breaks.
    #[inline]
    pub fn check(self) -> Result<(), Stopped> {
        match self.observer.map(|observer| observer()) {
            Some(ControlFlow::Break(())) => Err(Stopped),
            _ => Ok(()),
        }
    }

    /// Whether `work` is over so soon that it need not be cut.
    #[inline]
    pub fn is_one_slice(self, work: Work) -> bool {
        work.multiply_adds() <= self.slice * work.threads() as f64
    }

    /// How many of `count` equal items make a slice, if all of them take `work`. At least one does.
    pub fn items_in_slice(self, count: usize, work: Work) -> usize {
        let share = self.slice * work.threads() as f64 / work.multiply_adds();
        ((share * count as f64) as usize).min(count).max(1)
    }

    /// [`parallel::for_each`] in slices.
    ///
    /// # Errors
    /// If the observer breaks.
    pub fn for_each<I: Send>(
        self,
        mut items: impl ExactSizeIterator<Item = I>,
        work: Work,
        action: impl Fn(I) + Sync,
    ) -> Result<(), Stopped> {
        let length = self.items_in_slice(items.len(), work).next_multiple_of(work.threads());
        while items.len() > 0 {
            self.check()?;
            parallel::for_each(items.by_ref().take(length), work, &action);
        }
        Ok(())
    }

    /// The result of a job that nobody can stop.
    ///
    /// # Panics
    /// If it fails all the same.
    pub fn never<R, E: fmt::Debug>(job: impl FnOnce(Self) -> Result<R, E>) -> R {
        job(Self::NEVER).expect("nobody is asked")
    }
}

impl fmt::Debug for Interrupt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interrupt").field("slice", &self.slice).finish_non_exhaustive()
    }
}
