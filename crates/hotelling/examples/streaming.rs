//! PCA of rows that are never in memory together: two workers read batches, and merge at the end.
//!
//! `cargo run -p hotelling --example streaming`

use std::ops::Range;

use hotelling::Error;
use hotelling::prelude::*;

const BATCH: usize = 2000;

/// Stands in for a file: two sensors near a million, and a third that reads their difference.
fn read_batch(index: usize) -> Matrix<f64> {
    Matrix::from_fn(BATCH, 3, |row, column| {
        let time = (index * BATCH + row) as f64;
        let (first, second) = (1e6 + 3.0 * (0.01 * time).sin(), 1e6 + (0.37 * time).cos());
        [first, second, first - second][column]
    })
}

fn summarize(batches: Range<usize>) -> Result<Moments, Error> {
    let mut moments = Moments::new(3);
    batches.map(read_batch).try_for_each(|batch| moments.push(&batch))?;
    Ok(moments)
}

fn main() -> Result<(), Error> {
    let mut moments = summarize(0..30)?;
    moments.merge(&summarize(30..50)?)?;

    let pca: Pca<f64> = Pca::options().keep(Keep::Variance(0.99)).fit_moments(&moments)?;
    println!("{} rows have the variances {:.4?}", moments.rows(), pca.explained_variance());
    println!("along the components\n{:.4}", pca.components());
    for found in moments.dependencies()? {
        println!("Column {} follows from (column, factor) {:.3?}", found.column(), found.terms());
    }
    Ok(())
}
