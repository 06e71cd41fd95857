//! The compiled part of the Python package: it borrows NumPy's arrays, and calls the library.
//!
//! `python/_hotelling_pca/native.pyi` lists what Python sees. The package checks and converts its
//! users' arguments first, so a table arrives as an aligned, contiguous array of `f32` or `f64`, or
//! as a compressed SciPy matrix of those.

/// Calls a function that is generic over the number type, with that of an array.
macro_rules! in_precision {
    ($is_single:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $is_single {
            true => $($function)::+::<f32>($($argument),*),
            false => $($function)::+::<f64>($($argument),*),
        }
    };
}

mod call;
mod categorical;
mod eigen;
mod factor;
mod failure;
mod files;
mod fit;
mod found;
mod model;
mod moments;
mod options;
mod pca;
mod pickle;
mod table;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the program, and gives its exit status.
#[pyfunction]
fn program(words: Vec<OsString>) -> u8 {
    hotelling_cli::main(&words)
}

#[pymodule]
mod native {
    #[pymodule_export]
    use super::call::Call;
    #[pymodule_export]
    use super::categorical::{categories_of, codes_of, fit_categories, show_categories};
    #[pymodule_export]
    use super::eigen::{eigh, eigsh};
    #[pymodule_export]
    use super::files::{load, unpickle_model, unpickle_moments};
    #[pymodule_export]
    use super::fit::{check_rows, fit};
    #[pymodule_export]
    use super::model::Model;
    #[pymodule_export]
    use super::moments::Moments;
    #[pymodule_export]
    use super::program;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
