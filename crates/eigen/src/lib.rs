//! The symmetric eigensolver and the SVD of Hotelling.
