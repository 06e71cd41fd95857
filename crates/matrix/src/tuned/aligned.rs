//! Scratch memory that starts on a cache line, so that no vector load straddles two.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Range};

use crate::Real;
use crate::kernels::CACHE_LINE_BYTES;

pub(crate) const PAGE_BYTES: usize = 4096;

#[derive(Debug)]
pub(crate) struct Aligned<T> {
    values: Vec<T>,
    used: Range<usize>,
}

impl<T: Real> Aligned<T> {
    pub(crate) fn zeros(length: usize) -> Self {
        let slack = CACHE_LINE_BYTES / size_of::<T>();
        let mut values = vec![T::ZERO; length + slack];
        // A fresh page that is read before it is written faults twice, and interrupts other threads.
        for page in values.chunks_mut(PAGE_BYTES / size_of::<T>()) {
            page[0] = core::hint::black_box(T::ZERO);
        }
        let start = values.as_ptr().align_offset(CACHE_LINE_BYTES).min(slack);
        Self { values, used: start..start + length }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.values[self.used.clone()]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[self.used.clone()]
    }
}
