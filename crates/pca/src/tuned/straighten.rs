//! Making rows orthonormal that nearly are, by matrix products alone.
//!
//! Gram and Schmidt's method takes from each row its parts along the earlier ones. If the rows W have
//! length 1 and those parts L are small, all can go at once: W − L·W is orthonormal but for terms of
//! the size ‖L‖². A step takes 1.5k²d operations on k rows, several times less than a QR would.

use hotelling_matrix::product::{try_product, try_symmetric_product};
use hotelling_matrix::vector::normalize;
use hotelling_matrix::{Interrupt, Matrix, Stopped};

/// From parts of this size, four steps reach the rounding of `f64`.
const LARGEST_PARTS: f64 = 0.1;
const STEPS: usize = 4;

/// Makes the `rows` orthonormal to this `epsilon`, unless they are too far from it, and says which.
///
/// Either way, the first i span what they did.
pub(crate) fn straighten(
    rows: &mut Matrix<f64>,
    epsilon: f64,
    interrupt: Interrupt<'_>,
) -> Result<bool, Stopped> {
    for _ in 0..STEPS {
        if rows.iter_rows_mut().map(normalize).any(|length| length == 0.0) {
            break;
        }
        let mut step = try_symmetric_product(rows.transposed(), interrupt)?;
        step.iter_rows_mut().enumerate().for_each(|(i, row)| row[i..].fill(0.0));
        let size = step.norm();
        if size > LARGEST_PARTS {
            break;
        }
        *rows = try_product(&(Matrix::identity(rows.rows()) - step), &*rows, interrupt)?;
        if size * size <= epsilon {
            return Ok(true);
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use hotelling_matrix::Random;
    use hotelling_matrix::qr::orthonormalize;

    use super::*;

    #[test]
    fn nearly_orthogonal_rows_become_those_of_a_qr_and_others_are_refused() {
        let mut random = Random::new(1);
        let exact = orthonormalize(&random.normal_matrix::<f64>(6, 20));
        for (part, is_near) in [(1e-9, true), (1e-2, true), (1.0, false)] {
            let mixing = Matrix::from_fn(6, 6, |i, j| match i.cmp(&j) {
                core::cmp::Ordering::Less => 0.0,
                core::cmp::Ordering::Equal => 1.0,
                core::cmp::Ordering::Greater => part * random.normal::<f64>(),
            });
            let mut rows = mixing * &exact * 1e-5;
            assert_eq!(straighten(&mut rows, f64::EPSILON, Interrupt::NEVER), Ok(is_near));
            assert_eq!((rows - &exact).norm() < 1e-14, is_near);
        }
        let mut zero = Matrix::zeros(2, 3);
        assert_eq!(straighten(&mut zero, f64::EPSILON, Interrupt::NEVER), Ok(false));
    }
}
