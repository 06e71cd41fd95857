//! The sizes at which one way of doing a job takes over from the next simplest.

pub(crate) const NARROW: usize = 8;
pub(crate) const WIDER: usize = 12;
pub(crate) const STACK_ORDER: usize = 32;
/// Up to this order, the plain driver answers a request for QL.
pub(crate) const PLAIN_DRIVER: usize = 12;
/// Up to this order the plain reduction is the fastest, and it finishes every larger one.
pub(crate) const PLAIN_ORDER: usize = 12;
/// Up to this order the triangle fits the second-level caches, and the fused reduction is.
pub(crate) const FUSED_ORDER: usize = 560;
/// From this order on, two stages are faster than one if few eigenvectors go back through them.
pub(crate) const TWO_STAGES_FOR_FEW: usize = 1900;
/// For many they pay only once the triangle outgrows a third-level cache of 32 MiB.
pub(crate) const TWO_STAGES_FOR_MANY: usize = 2900;
/// From this order on, divide and conquer is faster than QL with eigenvectors,
pub(crate) const DIVIDE_FOR_VECTORS: usize = 56;
/// and from this order on without them.
pub(crate) const DIVIDE_FOR_VALUES: usize = 200;
/// Inverse iteration is faster still if it has to find at most one in this many vectors.
pub(crate) const FEW_VECTORS: usize = 8;
/// Gathering reflectors into matrix products pays from this many vectors of this length on.
pub(crate) const BLOCKED_COUNT: usize = 160;
pub(crate) const BLOCKED_ORDER: usize = 400;
/// From this order on, the SVD's warm start and its sweeps by blocks save more than they cost.
pub(crate) const TUNED_SVD: usize = 10;

pub(crate) const PLAIN_LANCZOS: usize = 200;
