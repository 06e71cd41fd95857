//! Data and independent answers for the tests of Hotelling.
