//! Moments without the pass that finds the mean: centre on the mean of a few rows, and correct.
//!
//! The correction is a subtraction, so it stands only if it proves to cost at most three bits.

use hotelling_matrix::parallel::Work;
use hotelling_matrix::product::try_lower_product;
use hotelling_matrix::vector::add_multiple;
use hotelling_matrix::{Interrupt, Matrix, Real, Stopped};

use crate::crossovers::FEWEST_FOR_ONE_PASS;
use crate::location::{Location, two_sum};
use crate::table::Table;
use crate::tally::Tally;

/// The rows whose mean stands in for the whole run's.
const SAMPLE: usize = 32;
/// The correction may take this share of a mean square, which costs three bits.
const MOST_CORRECTION: f64 = 0.875;
/// The rows of the sample lie within two units of each other, and so have at most this mean square.
const MOST_MEAN_SQUARE: f64 = 4.0;

/// The rows' location and the lower triangle of ZᵀZ in its units, unless two passes are needed.
pub(crate) fn moments<T: Real>(
    table: Table<'_, T>,
    work: Work,
    interrupt: Interrupt<'_>,
) -> Result<Option<(Location, Matrix<T>)>, Stopped> {
    let Some(guess) = of_sample(table) else { return Ok(None) };
    let (products, sums) = try_lower_product(table.about(&guess).operand(), work, interrupt)?;
    Ok(corrected(guess, products, &sums, table.x.rows()))
}

fn of_sample<T: Real>(table: Table<'_, T>) -> Option<Location> {
    let (rows, columns) = table.x.shape();
    if table.weights.is_some() || rows < FEWEST_FOR_ONE_PASS {
        return None;
    }
    let sample = Matrix::from_fn(SAMPLE, columns, |i, j| table.x[(i * rows / SAMPLE, j)]);
    // Only a look at every row can tell a constant column from one that varies very little.
    Table::new(sample.view()).locate(Work::NONE).ok().filter(|found| !found.units.contains(&0.0))
}

/// Moves the origin to the mean, given the `sums` of the rows about it.
fn corrected<T: Real>(
    mut location: Location,
    mut products: Matrix<T>,
    sums: &[T],
    rows: usize,
) -> Option<(Location, Matrix<T>)> {
    let count = rows as f64;
    for (j, (row, &sum)) in products.iter_rows_mut().zip(sums).enumerate() {
        let (miss, mean_square) = (sum.to_f64() / count, row[j].to_f64() / count);
        // The second test is for rows far outside the sample's range, and for NaN.
        (miss * miss <= MOST_CORRECTION * mean_square && mean_square <= MOST_MEAN_SQUARE)
            .then_some(())?;
        add_multiple(&mut row[..=j], T::from_f64(-miss), &sums[..=j]);
        (location.mean[j], location.remainder[j]) =
            two_sum(location.mean[j], location.remainder[j] + miss * location.units[j]);
    }
    Some((Location { tally: Tally::equal(rows as u64, count), ..location }, products))
}
