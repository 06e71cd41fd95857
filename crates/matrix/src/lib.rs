//! Dense matrices and SIMD kernels for Hotelling.
