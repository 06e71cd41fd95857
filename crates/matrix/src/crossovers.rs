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
/// help. The second thread gains 1.6 on a product of order 512, and here it lost at 256: 0.8.
pub(crate) const WORTH_SHARING: f64 = 3e6;
