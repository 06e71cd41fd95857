//! The sizes at which a tuned way takes over from a plain one.
//!
//! A gain is the time of the other way over that of the chosen one. Each is the least of several
//! interleaved runs in `f64`, on two cores of an Intel Xeon (Ice Lake, 2.8 GHz) with AVX-512.

/// From this length on, a vector goes to a kernel. At length 4, the plain loop gains 2.6.
pub(crate) const VECTOR_KERNELS: usize = 8;

/// Up to this many multiply-adds, a product takes three loops. They gain 2.3 at order 5, and the
/// blocked product gains 12 at order 32.
pub(crate) const THREE_LOOPS: usize = 200;

/// From this many rows of this length on, reflectors are gathered into matrix products. For 48
/// reflectors on 512 rows of 512, that gains 4.2.
pub(crate) const BLOCKED_REFLECTORS_ROWS: usize = 32;
pub(crate) const BLOCKED_REFLECTORS_LENGTH: usize = 96;

/// From this many multiply-adds on, threads share a job. Less is over before a sleeping one can
/// help. The second thread gains 1.6 on a product of order 512.
pub(crate) const WORTH_SHARING: f64 = 3e6;
/// A caller outside the pool must wake all threads and then be woken, so its product needs this
/// many. In the median, the second thread gains 0.7 at order 192, 0.9 at 256, and 1.3 at 320.
pub(crate) const WORTH_WAKING: f64 = 2e7;

/// A thin factor meets the other in place if that has lines of so many bytes for each vector, within
/// these bounds, and the sums have this many terms. On a centred table of 5000 x 5000 that gains 2.0
/// to 2.4 for 12 vectors, and 1.3 to 1.8 for 24. With 200 columns it gains 1.04 for 10, and 0.9 for 24.
pub(crate) const THIN_BYTES_PER_VECTOR: usize = 128;
pub(crate) const THIN_LINE_BYTES: (usize, usize) = (1024, 2048);
pub(crate) const THIN_TERMS: usize = 96;

/// AᵀA has a kernel of its own for rows of up to this many bytes, from this many rows on. The moments
/// of a long table gain 2.9 for 4 columns, and 1.3 for 100 and for 200.
pub(crate) const NARROW_BYTES: usize = 1600;
pub(crate) const NARROW_TERMS: usize = 256;
