//! The sizes at which one way of doing a job takes over from the next simplest.
//!
//! A gain is the time of a whole decomposition in the simpler way, over its time in this one. Each
//! is from the least of several interleaved runs on random matrices of `f64`, on two shared cores of
//! an Intel Xeon (Ice Lake, 2.8 GHz) with AVX-512. Gains that rest on the second thread, from order
//! 128 or so, move by a tenth or more between runs.

// Tiny matrices

/// Up to this order, the solver works on the stack. That gains 1.5 at order 16, and 1.11 at 32.
pub(crate) const STACK_ORDER: usize = 32;
/// Up to this order, unrolled loops stand in for its kernels. They gain 1.12 at 10, and 1.26 at 12.
pub(crate) const WIDER: usize = 12;
/// Up to this order, those loops are shorter. That gains 1.11 to 1.14.
pub(crate) const NARROW: usize = 8;

// The reduction

/// Above this order, the fused steps take over from the plain ones. They gain 1.13 at order 40, and
/// 1.8 at 256.
pub(crate) const PLAIN_ORDER: usize = 12;
/// From this order on, there are two stages if few eigenvectors go back through them. The
/// reduction gains 1.0 to 1.5 at order 1200, up to 1.45 at 1400, and 1.45 at 1900.
pub(crate) const TWO_STAGES_FOR_FEW: usize = 1400;
/// For many, they pay only once the triangle outgrows a third-level cache of 32 MiB. This processor
/// has 48 MiB, and at order 3072 it gains nothing yet.
pub(crate) const TWO_STAGES_FOR_MANY: usize = 2900;

// The tridiagonal matrix. Below these orders, the quick QL gains 1.2 over the plain sweep with
// vectors, and 1.4 without.

/// From this order on, divide and conquer finds the vectors. It gains 1.07 at 64, and 1.6 at 256.
pub(crate) const DIVIDE_FOR_VECTORS: usize = 56;
/// From this order on, it also finds the eigenvalues alone. That gains 1.1 at 256 and at 512.
pub(crate) const DIVIDE_FOR_VALUES: usize = 200;
/// Inverse iteration finds up to one in this many vectors, and bisection their values if no others
/// are wanted. Together they gain 1.1 to 1.4 for so many, at orders from 64 to 512.
pub(crate) const FEW_VECTORS: usize = 8;

// The way back

/// From this many vectors of this length on, reflectors are gathered into matrix products. That
/// gains 1.17 at order 512, and 1.5 at 1024.
pub(crate) const BLOCKED_COUNT: usize = 160;
pub(crate) const BLOCKED_ORDER: usize = 400;
/// From this order on, the short reflectors meet nearly all vectors before the last merge of divide
/// and conquer. That saves an eighth of the way back.
pub(crate) const BACK_BY_HALVES: usize = 500;

// The SVD

/// From this order on, it has a warm start and sweeps by blocks. They gain 1.5 at 16, and 5.7 at 256.
pub(crate) const TUNED_SVD: usize = 10;

// The plain forms

/// Up to this order the tuned driver takes the plain reduction anyway, so the plain driver answers
/// a request for QL. It gains 1.3 over the tuned one at order 4, and 1.09 at 12.
pub(crate) const PLAIN_DRIVER: usize = PLAIN_ORDER;
/// Up to this order a whole basis is small, so an observer of one pair gets the plain recurrence.
pub(crate) const PLAIN_LANCZOS: usize = 200;
