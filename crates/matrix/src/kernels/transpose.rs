//! Turning lines into columns, a square of vectors at a time.

use super::lanes::{Lanes, Simd, Vector, lanes, load, splat, store};

/// Makes `count` lines the columns of some rows. Both come with their distances.
///
/// It works in squares of one vector, so it reads and writes the padding up to those.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "only constant indices keep a square in registers")]
pub(super) fn transpose<S: Simd, T: Lanes>(
    simd: S,
    (lines, stride): (&[T], usize),
    count: usize,
    (rows, pitch): (&mut [T], usize),
) {
    const MOST_LANES: usize = 16;
    let side = lanes::<S, T>();
    for (rows, start) in rows.chunks_mut(side * pitch).zip((0..).step_by(side)) {
        for first in (0..count).step_by(side) {
            let mut square = [splat(simd, T::ZERO); MOST_LANES];
            for i in 0..side {
                square[i] = load(simd, &lines[(first + i) * stride + start..], 0);
            }
            // A perfect shuffle of all entries turns their index by one bit.
            for _ in 0..side.ilog2() {
                let before = square;
                for i in 0..side / 2 {
                    [square[2 * i], square[2 * i + 1]] =
                        interleave(simd, before[i], before[i + side / 2]);
                }
            }
            for i in 0..side {
                if let Some(row) = rows.get_mut(i * pitch + first..i * pitch + first + side) {
                    store(square[i], row, 0);
                }
            }
        }
    }
}

/// a₀ b₀ a₁ b₁ …, in two vectors.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn interleave<S: Simd, T: Lanes>(simd: S, a: Vector<S, T>, b: Vector<S, T>) -> [Vector<S, T>; 2] {
    #[cfg(target_arch = "x86_64")]
    if let Some(halves) = x86::interleave(simd, a, b) {
        return halves;
    }
    let (mut halves, half) = ([a, b], const { lanes::<S, T>() / 2 });
    for (number, result) in halves.iter_mut().enumerate() {
        for i in 0..half {
            result.as_mut_slice()[2 * i] = a.as_slice()[number * half + i];
            result.as_mut_slice()[2 * i + 1] = b.as_slice()[number * half + i];
        }
    }
    halves
}

/// `pulp` has no such operation, and for wide vectors the compiler would move each number alone.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use core::any::Any;

    use pulp::bytemuck::{Pod, bytes_of, cast, cast_slice, cast_slice_mut, pod_read_unaligned};
    use pulp::x86::{V3, V4};

    use super::{Lanes, Simd, Vector, lanes};

    #[inline(always)]
    pub(super) fn interleave<S: Simd, T: Lanes>(
        simd: S,
        a: Vector<S, T>,
        b: Vector<S, T>,
    ) -> Option<[Vector<S, T>; 2]> {
        let token: &dyn Any = &simd;
        if let Some(V4 { avx512f, .. }) = token.downcast_ref() {
            let [first, second] = const { sources(lanes::<S, T>()) };
            let low = avx512f._mm512_permutex2var_ps(bits(a), cast(first), bits(b));
            let high = avx512f._mm512_permutex2var_ps(bits(a), cast(second), bits(b));
            return Some([with_bits(a, low), with_bits(a, high)]);
        }
        let V3 { avx, .. } = token.downcast_ref()?;
        // These work within each half of a register.
        let (low, high) = if size_of::<T>() == size_of::<f32>() {
            (avx._mm256_unpacklo_ps(bits(a), bits(b)), avx._mm256_unpackhi_ps(bits(a), bits(b)))
        } else {
            (
                cast(avx._mm256_unpacklo_pd(bits(a), bits(b))),
                cast(avx._mm256_unpackhi_pd(bits(a), bits(b))),
            )
        };
        Some([
            with_bits(a, avx._mm256_permute2f128_ps::<0x20>(low, high)),
            with_bits(a, avx._mm256_permute2f128_ps::<0x31>(low, high)),
        ])
    }

    /// For each word of both results, its place among the 32 words of a and b.
    const fn sources(lanes: usize) -> [[u32; 16]; 2] {
        let (mut sources, words, mut word) = ([[0; 16]; 2], 16 / lanes, 0);
        while word < 32 {
            let lane = word / words;
            sources[word / 16][word % 16] =
                (lane % 2 * 16 + lane / 2 * words + word % words) as u32;
            word += 1;
        }
        sources
    }

    #[inline(always)]
    fn bits<S: Simd, T: Lanes, R: Pod>(vector: Vector<S, T>) -> R {
        pod_read_unaligned(cast_slice(vector.as_slice()))
    }

    #[inline(always)]
    fn with_bits<S: Simd, T: Lanes>(mut vector: Vector<S, T>, register: impl Pod) -> Vector<S, T> {
        cast_slice_mut(vector.as_mut_slice()).copy_from_slice(bytes_of(&register));
        vector
    }
}
