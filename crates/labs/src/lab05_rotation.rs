//! Lab 5: a plane rotation.
//!
//! A reflector clears a whole row. To clear one entry and disturb as little as possible, rotate
//! just two coordinates.

use crate::budget::spend;
use crate::matrix::Matrix;

/// The rotation G that takes (x, y) to (cos·x + sin·y, cos·y − sin·x).
#[derive(Debug, Clone, Copy)]
pub struct Rotation {
    /// The cosine of its angle.
    pub cos: f64,
    /// The sine of its angle.
    pub sin: f64,
}

impl Rotation {
    /// Rotates the point (x, y).
    pub fn apply(self, x: f64, y: f64) -> (f64, f64) {
        spend(2);
        (self.cos * x + self.sin * y, self.cos * y - self.sin * x)
    }

    /// The rotation that takes (x, y) to (0, r), and that length r, which is never negative.
    pub fn onto_second_axis(x: f64, y: f64) -> (Self, f64) {
        // Solution: find the cosine and the sine, for which no angle is needed (implicit-ql.md)
        let length = x.hypot(y);
        if length == 0.0 {
            return (Self { cos: 1.0, sin: 0.0 }, 0.0);
        }
        (Self { cos: y / length, sin: -x / length }, length)
        // End of solution
    }

    /// Replaces A by G·A, where G acts on rows i and i + 1.
    pub fn rotate_rows(self, a: &mut Matrix, i: usize) {
        // Solution: rotate a pair of entries in each column (implicit-ql.md)
        for j in 0..a.columns() {
            (a[(i, j)], a[(i + 1, j)]) = self.apply(a[(i, j)], a[(i + 1, j)]);
        }
        // End of solution
    }

    /// Replaces A by A·Gᵀ, where G acts on columns j and j + 1.
    pub fn rotate_columns(self, a: &mut Matrix, j: usize) {
        // Solution: rotate a pair of entries in each row (implicit-ql.md)
        for i in 0..a.rows() {
            (a[(i, j)], a[(i, j + 1)]) = self.apply(a[(i, j)], a[(i, j + 1)]);
        }
        // End of solution
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::at_most;
    use crate::check::{close, same, scrambled};

    #[test]
    fn a_point_lands_on_the_second_axis_at_any_scale() {
        for (scale, advice) in [
            (1.0, "Solve cos·x + sin·y = 0, with r positive."),
            (1e200, "The square of 10²⁰⁰ overflows. Look up `f64::hypot`."),
            (1e-200, "A tiny point is not the origin, though its squares underflow."),
        ] {
            let (rotation, length) = Rotation::onto_second_axis(3.0 * scale, 4.0 * scale);
            close(&[rotation.cos, rotation.sin, length / scale], &[0.8, -0.6, 5.0], advice);
        }
    }

    #[test]
    fn a_point_lands_on_the_positive_half_from_every_side() {
        let quarters = [(-3.0, 4.0), (3.0, -4.0), (-3.0, -4.0)];
        for (x, y) in quarters.into_iter().chain([(5.0, 0.0), (-5.0, 0.0), (0.0, -5.0)]) {
            let (rotation, length) = Rotation::onto_second_axis(x, y);
            let image = rotation.apply(x, y);
            let advice = format!(
                "({x}, {y}) must land on (0, 5). Keep the signs of both x and y. \
                 A quotient such as x/y forgets them, and so does its `atan`."
            );
            close(&[image.0, image.1, length], &[0.0, 5.0, 5.0], &advice);
        }
    }

    #[test]
    fn the_origin_still_gets_a_rotation() {
        let (Rotation { cos, sin }, length) = Rotation::onto_second_axis(0.0, 0.0);
        close(
            &[cos.hypot(sin), length],
            &[1.0, 0.0],
            "Do not divide by zero: any rotation will do.",
        );
    }

    #[test]
    fn rotating_rows_and_columns_makes_the_chapters_bulge() {
        let mut t = Matrix::from_rows(&[[5.0, 2.0, 0.0], [2.0, 2.0, 3.0], [0.0, 3.0, 10.0]]);
        let rotation = Rotation { cos: 0.8, sin: -0.6 };
        rotation.rotate_rows(&mut t, 1);
        let expected = Matrix::from_rows(&[[5.0, 2.0, 0.0], [1.6, -0.2, -3.6], [1.2, 3.6, 9.8]]);
        same(&t, &expected, "In `rotate_rows`, compute both new entries from the two old ones.");
        rotation.rotate_columns(&mut t, 1);
        let expected = Matrix::from_rows(&[[5.0, 1.6, 1.2], [1.6, 2.0, -3.0], [1.2, -3.0, 10.0]]);
        same(&t, &expected, "`rotate_columns` is `rotate_rows` with the indices exchanged.");
    }

    #[test]
    fn a_long_row_or_column_is_rotated_to_its_end() {
        let (a, rotation) = (scrambled(40, 50), Rotation { cos: 0.8, sin: -0.6 });
        let mut g = Matrix::identity(40);
        (g[(0, 0)], g[(0, 1)], g[(1, 0)], g[(1, 1)]) = (0.8, -0.6, 0.6, 0.8);
        let (mut wide, mut tall) = (a.clone(), a.transposed());
        let advice =
            "The matrix need not be square. Change two rows or columns, without forming G.";
        at_most(20_000, advice, || rotation.rotate_rows(&mut wide, 0));
        at_most(20_000, advice, || rotation.rotate_columns(&mut tall, 0));
        same(&wide, &g.times(&a), advice);
        same(&tall, &g.times(&a).transposed(), advice);
    }
}
