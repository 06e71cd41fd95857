//! The live figures, one to a file. Each is a function from a list of numbers to a [`Frame`].

mod control;
mod descent;
mod digits;
mod eigen_steps;
mod ellipse;
mod entry;
mod frame;
mod one_outlier;
mod power_lanczos;
mod ppca_noise;
mod sparse_penalty;
mod turning_line;

pub use control::Control;
pub use entry::read_entry;
pub use frame::{Figure, Frame, Plane};

/// Every live figure but the photograph, which has pixels for its input.
pub static FIGURES: [Figure; 8] = [
    turning_line::FIGURE,
    ellipse::FIGURE,
    eigen_steps::FIGURE,
    power_lanczos::FIGURE,
    ppca_noise::FIGURE,
    sparse_penalty::FIGURE,
    one_outlier::FIGURE,
    descent::FIGURE,
];
