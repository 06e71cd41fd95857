//! The readings of a fit, against simulations and answers from outside our code.

mod bootstrap;
mod dependencies;
mod diagnostics;
mod gaussian;
mod limits;
mod reading;
