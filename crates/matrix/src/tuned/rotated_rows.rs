//! The product of many plane rotations, applied in batches.
//!
//! Rotating two whole rows at a time would stream the matrix through memory once a sweep. Instead
//! the rotations wait in a queue, and the matrix is stored in narrow strips of columns. A strip
//! stays in the cache while the whole queue is applied to it, and strips are independent.

use alloc::vec::Vec;

use crate::kernels::{Isa, QueuedRotation, strip_width};
use crate::parallel::{self, Work};
use crate::tuned::aligned::Aligned;
use crate::{Matrix, Real};

/// The queue's length: about 100 KB, to share the second-level cache with a strip.
const BATCH: usize = 4096;

/// An orthogonal matrix that starts as the identity and has its neighbouring rows rotated.
#[derive(Debug)]
pub struct RotatedRows<T> {
    order: usize,
    strips: Aligned<T>,
    queue: Vec<QueuedRotation<T>>,
}

impl<T: Real> RotatedRows<T> {
    /// The identity matrix.
    pub fn identity(order: usize) -> Self {
        let width = strip_width::<T>();
        let mut strips = Aligned::zeros(order * order.next_multiple_of(width));
        (0..order).for_each(|i| strips[(i / width * order + i) * width + i % width] = T::ONE);
        Self { order, strips, queue: Vec::with_capacity(BATCH.min(2 * order * order)) }
    }

    /// Takes rows x = `row` and y = `row + 1` to (cos·x + sin·y, cos·y − sin·x).
    ///
    /// Runs of rotations with falling `row`, as in a QL sweep, are the fastest.
    #[inline]
    pub fn rotate(&mut self, row: usize, cos: T, sin: T) {
        // The queue never grows, so the only call is a cold one, and the caller keeps its registers.
        if self.queue.len() == self.queue.capacity() {
            return self.rotate_when_full(row, cos, sin);
        }
        self.queue.push(QueuedRotation { row, cos, sin });
    }

    #[cold]
    #[inline(never)]
    fn rotate_when_full(&mut self, row: usize, cos: T, sin: T) {
        self.apply_queue();
        self.queue.push(QueuedRotation { row, cos, sin });
    }

    fn apply_queue(&mut self) {
        let strips = self.strips.chunks_exact_mut(self.order.max(1) * strip_width::<T>());
        parallel::for_each(strips, Work::of([4, self.queue.len(), self.order]), |strip| {
            T::apply_rotations(Isa::best(), strip, &self.queue);
        });
        self.queue.clear();
    }

    /// The given rows of the finished matrix, in the given order.
    pub fn into_rows(mut self, rows: &[usize]) -> Matrix<T> {
        self.apply_queue();
        let width = strip_width::<T>();
        let mut matrix = Matrix::zeros(rows.len(), self.order);
        for (out, &row) in matrix.iter_rows_mut().zip(rows) {
            for (strip, part) in out.chunks_mut(width).enumerate() {
                part.copy_from_slice(
                    &self.strips[(strip * self.order + row) * width..][..part.len()],
                );
            }
        }
        matrix
    }
}
