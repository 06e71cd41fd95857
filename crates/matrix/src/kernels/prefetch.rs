//! Asking for memory before it is needed, so that waiting for it overlaps with arithmetic.

use fearless_simd::prelude::*;

use crate::aligned::CACHE_LINE_BYTES;
use crate::{MatrixView, Real};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_on_x86(_sse2: Sse2, address: *const i8) {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T1 }>(address);
    }
);

/// Starts to bring `value` into the cache. Only x86 has a safe way to ask, so elsewhere it does nothing.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<S: Simd, T>(simd: S, value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        prefetch_on_x86(sse2, core::ptr::from_ref(value).cast());
    }
}

/// The part of a factor that will be packed next, and how much of it has been asked for.
#[derive(Debug)]
pub struct Upcoming<'a, T> {
    block: MatrixView<'a, T>,
    next_line: usize,
    rest_of_line: &'a [T],
}

impl<'a, T: Real> Upcoming<'a, T> {
    pub(crate) fn new(block: MatrixView<'a, T>) -> Self {
        Self { block, next_line: 0, rest_of_line: &[] }
    }

    /// Asks for a few more cache lines: about what memory can deliver between two calls.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S) {
        const AT_ONCE: usize = 4;
        if self.rest_of_line.is_empty() {
            if self.next_line == self.block.lines() {
                return;
            }
            (self.rest_of_line, self.next_line) =
                (self.block.line(self.next_line), self.next_line + 1);
        }
        let step = CACHE_LINE_BYTES / size_of::<T>();
        for i in 0..AT_ONCE {
            if let Some(value) = self.rest_of_line.get(i * step) {
                prefetch(simd, value);
            }
        }
        self.rest_of_line = self.rest_of_line.get(AT_ONCE * step..).unwrap_or_default();
    }
}
