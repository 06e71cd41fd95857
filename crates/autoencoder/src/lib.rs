//! Autoencoders trained by gradient descent, for Hotelling.
