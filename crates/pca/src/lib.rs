//! Plain, probabilistic, sparse and robust PCA for Hotelling.
