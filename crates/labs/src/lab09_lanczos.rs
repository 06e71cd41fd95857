//! Lab 9: Lanczos.
//!
//! Power iteration keeps only its newest vector. Lanczos keeps an orthonormal basis of all of
//! them. In that basis A is a small tridiagonal matrix, whose extreme eigenvalues are soon A's.

use crate::matrix::{Matrix, Tridiagonal, add_multiple, dot, norm, normalized};

/// An orthonormal basis of `start`, A·`start`, A²·`start` and so on, in rows as Qᵀ, and T = QᵀAQ.
///
/// `multiply(x)` is A·x, and is called once a step. The basis has `steps` vectors, or fewer if no
/// new direction comes.
pub fn lanczos(
    multiply: impl Fn(&[f64]) -> Vec<f64>,
    start: &[f64],
    steps: usize,
) -> (Tridiagonal, Matrix) {
    // Solution: multiply, remove what the basis already has, and normalise (lanczos.md)
    let mut t = Tridiagonal { diagonal: Vec::new(), off_diagonal: Vec::new() };
    let mut basis = vec![normalized(start)];
    for step in 0..steps {
        let mut product = multiply(&basis[step]);
        let noise = 1e-12 * norm(&product);
        t.diagonal.push(dot(&basis[step], &product));
        // One pass leaves rounding errors along the basis, and the second removes them.
        for q in basis.iter().chain(&basis) {
            let along = dot(q, &product);
            add_multiple(&mut product, -along, q);
        }
        if step + 1 == steps || norm(&product) <= noise {
            break;
        }
        t.off_diagonal.push(norm(&product));
        basis.push(normalized(&product));
    }
    (t, Matrix::from_rows(&basis))
    // End of solution
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::check::{close, orthonormal, over, same, symmetric};
    use crate::lab07_implicit_ql::diagonalize;

    #[test]
    fn the_matrix_is_tridiagonal_in_the_basis() {
        let (a, start) = (symmetric(7), [1.0, -2.0, 3.0, 0.0, 1.0, 2.0, -1.0]);
        let (t, basis) = lanczos(|x| a.times_vector(x), &start, 4);
        assert_eq!(
            (basis.rows(), t.diagonal.len(), t.off_diagonal.len()),
            (4, 4, 3),
            "Four steps give four rows of the basis, four diagonal entries, and three beside them."
        );
        orthonormal(&basis, "Normalise the start, and each new vector.");
        close(basis.row(0), &normalized(&start), "The first vector lies along `start`.");
        let turned = basis.times(&a).times(&basis.transposed());
        same(&turned, &t.to_matrix(), "The off-diagonal entry is the length before normalising.");
    }

    #[test]
    fn forty_products_find_the_largest_of_a_thousand_eigenvalues_once() {
        let value = |i: usize| if i == 0 { 2.0 } else { i as f64 / 1000.0 };
        let products = Cell::new(0);
        let multiply = |x: &[f64]| {
            products.set(products.get() + 1);
            x.iter().enumerate().map(|(i, x)| value(i) * x).collect()
        };
        let (t, _) = lanczos(multiply, &[1.0; 1000], 40);
        assert!(
            products.get() <= 41,
            "Products are the cost. Keep A·q, and call `multiply` once a step."
        );
        let mut values = diagonalize(t, &mut Matrix::identity(40));
        values.retain(|&value| value > 1.0);
        close(&values, &[2.0], "A second copy is a ghost: orthogonalise against the whole basis.");
    }

    #[test]
    fn it_stops_when_no_new_direction_comes_at_any_scale() {
        for (scale, advice) in [
            (1.0, "With two distinct eigenvalues, the third vector would be only rounding."),
            (
                1e-30,
                "Compare what is left with the length of the product, not with a fixed number.",
            ),
        ] {
            let a = Matrix::from_rows(&[[3.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 1.0]]);
            let (t, basis) = lanczos(|x| a.scaled(scale).times_vector(x), &[1.0, 2.0, 2.0], 3);
            close(&over(scale, &t.diagonal), &[19.0 / 9.0, 17.0 / 9.0], advice);
            let advice = "Stop before you store the new length and the new vector.";
            assert_eq!((basis.rows(), t.off_diagonal.len()), (2, 1), "{advice}");
        }
    }

    #[test]
    fn it_goes_on_between_two_close_eigenvalues() {
        let (t, _) = lanczos(|x| vec![3.0 * x[0], 3.00001 * x[1], x[2]], &[1.0, 1.0, 1.0], 3);
        assert_eq!(
            t.diagonal.len(),
            3,
            "A short new vector is still new. Stop only near rounding."
        );
    }
}
