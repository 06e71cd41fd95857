//! An eigen decomposition, one reflection, sweep and deflation at a time.
//!
//! `cargo run -p hotelling --example eigen_steps`

use std::ops::ControlFlow;

use hotelling::Matrix;
use hotelling::eigen::{EigenError, Event, SymmetricEigen};

fn main() -> Result<(), EigenError> {
    let a = Matrix::from_rows(&[
        [4.0, 1.0, 3.0, 2.0],
        [1.0, 6.0, 0.0, 1.0],
        [3.0, 0.0, 5.0, 2.0],
        [2.0, 1.0, 2.0, 9.0],
    ]);
    println!("A =\n{a}\n");
    let eigen = SymmetricEigen::options().decompose_observed(&a, |event| {
        show(event);
        ControlFlow::Continue(())
    })?;
    println!("\nEigenvalues: {:.6?}", eigen.values());
    println!("Eigenvectors, one to a row:\n{:.4}", eigen.vectors());

    let errors = eigen.recompose() - &a;
    let worst = errors.as_slice().iter().fold(0.0, |worst, error| error.abs().max(worst));
    println!("They give A back to within {worst:.0e}.");
    Ok(())
}

fn show(event: &Event<f64>) {
    match event {
        Event::Reflection { row, matrix, .. } => {
            println!("A reflection clears row {}:\n{matrix:.4}\n", row + 1);
        }
        Event::Sweep { rows, shift, tridiagonal, .. } => {
            let entry = tridiagonal.off_diagonal()[rows.start].abs();
            println!("  a sweep with the shift {shift:.6} leaves {entry:.1e} off the diagonal");
        }
        Event::Deflation { row, eigenvalue, .. } => {
            println!("Row {} comes loose, with the eigenvalue {eigenvalue:.6}", row + 1);
        }
        _ => {}
    }
}
