//! Moments without the pass that finds the mean: centre on the mean of a few rows, and correct.
//!
//! The correction is a subtraction, so it stands only if it proves to cost at most three bits.

use alloc::vec::Vec;

use hotelling_matrix::parallel::Work;
use hotelling_matrix::product::try_lower_product;
use hotelling_matrix::vector::add_multiple;
use hotelling_matrix::{Interrupt, Matrix, Real, Stopped};

use crate::crossovers::FEWEST_FOR_ONE_PASS;
use crate::location::{Location, two_sum, unit_of};
use crate::table::Table;
use crate::tally::Tally;

/// The rows whose mean stands in for the whole run's.
const SAMPLE: usize = 32;
/// The correction may take this share of a mean square, which costs three bits.
const MOST_CORRECTION: f64 = 0.875;
/// Rows that lie within two units of each other have at most this mean square.
const MOST_MEAN_SQUARE: f64 = 4.0;

/// The rows' location and the lower triangle of ZᵀZ in its units, unless two passes are needed.
pub(crate) fn moments<T: Real>(
    table: Table<'_, T>,
    work: Work,
    interrupt: Interrupt<'_>,
) -> Result<Option<(Location, Matrix<T>)>, Stopped> {
    let Some(guess) = of_sample(table) else { return Ok(None) };
    let (products, sums) = try_lower_product(table.about(&guess).operand(), work, interrupt)?;
    Ok(corrected(guess, products, &sums, table.x.rows()).and_then(in_wider_units))
}

fn of_sample<T: Real>(table: Table<'_, T>) -> Option<Location> {
    let rows = table.x.rows();
    if table.weights.is_some() || rows < FEWEST_FOR_ONE_PASS {
        return None;
    }
    let sample = table.x.select_rows(&core::array::from_fn::<_, SAMPLE, _>(|i| i * rows / SAMPLE));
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
        (miss * miss <= MOST_CORRECTION * mean_square && mean_square.is_finite()).then_some(())?;
        add_multiple(&mut row[..=j], T::from_f64(-miss), &sums[..=j]);
        (location.mean[j], location.remainder[j]) =
            two_sum(location.mean[j], location.remainder[j] + miss * location.units[j]);
    }
    Some((Location { tally: Tally::equal(rows as u64, count), ..location }, products))
}

/// Gives a larger unit to each column with rows far outside the sample's range. That rounds nothing.
fn in_wider_units<T: Real>(
    (mut location, mut products): (Location, Matrix<T>),
) -> Option<(Location, Matrix<T>)> {
    let mut factors = Vec::with_capacity(products.rows());
    for (j, unit) in location.units.iter_mut().enumerate() {
        let mean_square = products[(j, j)].to_f64() / location.tally.weight;
        let growth =
            if mean_square > MOST_MEAN_SQUARE { unit_of(Real::sqrt(mean_square)) } else { 1.0 };
        *unit *= growth;
        // Near the end of the type's range, only a look at every row can rule out an overflow.
        (growth == 1.0 || *unit < Real::sqrt(1.0 / T::MIN_POSITIVE.to_f64())).then_some(())?;
        factors.push(T::from_f64(1.0 / growth));
    }
    if factors.iter().any(|&factor| factor < T::ONE) {
        for (i, row) in products.iter_rows_mut().enumerate() {
            let entries = row[..=i].iter_mut().zip(&factors);
            entries.for_each(|(entry, &factor)| *entry = *entry * factor * factors[i]);
        }
    }
    Some((location, products))
}

#[cfg(test)]
mod tests {
    use hotelling_matrix::Random;
    use hotelling_testkit::assert_close;

    use super::*;

    #[test]
    fn a_row_far_outside_the_sample_costs_no_second_pass() {
        let mut x = Random::new(1).normal_matrix::<f64>(FEWEST_FOR_ONE_PASS, 3);
        x.row_mut(1).copy_from_slice(&[1e9, 0.5, -3e4]);
        let (location, products) =
            moments(Table::new(x.view()), Work::NONE, Interrupt::NEVER).unwrap().unwrap();
        let (m, units) = (x.rows(), &location.units);
        let mean = |j: usize| (0..m).map(|row| x[(row, j)]).sum::<f64>() / m as f64;
        assert_close(&location.mean, &[0, 1, 2].map(mean), 1e-12);
        for (i, j) in [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)] {
            let [a, b] = [i, j].map(mean);
            let sum = (0..m).map(|row| (x[(row, i)] - a) * (x[(row, j)] - b)).sum();
            assert_close(&[products[(i, j)] * units[i] * units[j]], &[sum], 1e-12);
            assert!(products[(i, j)].abs() <= MOST_MEAN_SQUARE * m as f64);
        }
    }
}
