//! The eigenvalues that an iterative solver dropped, sketched well enough for the limits of SPE.
//!
//! Take a few random directions at right angles to the kept components, and multiply them by the
//! covariance matrix once or twice. The eigenvalues of the matrix within the span of all those
//! blocks are the nodes of a Gauss quadrature for the dropped spectrum. A node stands for as many
//! eigenvalues as its share of the first block says (stochastic Lanczos quadrature: Ubaru, Chen
//! and Saad 2017). That takes two or three products with a block, whatever the table's size.

use alloc::vec::Vec;

use hotelling_eigen::SymmetricEigen;
use hotelling_matrix::block::stack;
use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::vector::dot;
use hotelling_matrix::{Matrix, Random};

use super::spectrum::{Level, ROUNDING};
use crate::Error;
use crate::frame::Frame;

/// With so many directions and products, a 99% limit came within about 1% of that of the whole
/// spectrum, on flat, geometric and power-law spectra.
const DIRECTIONS: usize = 12;
const MOST_PRODUCTS: usize = 3;
/// If no eigenvalue has this share of the dropped variance, two products do as well.
const FLAT: f64 = 0.02;
/// A node that seems to stand for fewer eigenvalues than this has found a single one. The count of
/// such a node is χ²/12 with 12 degrees of freedom, which exceeds this 3 times in 1000.
const SINGLE: f64 = 2.5;

/// The falling levels of the spectrum beyond the given eigenpairs of the `frame`'s covariance.
pub(crate) fn probe(
    times_covariance: &dyn Fn(&Matrix<f64>) -> Matrix<f64>,
    (values, vectors): (&[f64], &Matrix<f64>),
    frame: &Frame,
    seed: u64,
) -> Result<Vec<Level>, Error> {
    let (dimensions, dropped) =
        (vectors.columns() - vectors.rows(), frame.total_variance() - values.iter().sum::<f64>());
    let rounding = ROUNDING * frame.epsilon * values[0];
    if dimensions == 0 || dropped <= rounding {
        return Ok(Vec::new());
    }
    let width = if dimensions <= MOST_PRODUCTS * DIRECTIONS { dimensions } else { DIRECTIONS };
    // The solver has drawn from `seed`, and its start is no longer independent of its answer.
    let mut block = Random::new(!seed).normal_matrix(width, vectors.columns());
    let [mut basis, mut images] = [(); 2].map(|()| Matrix::zeros(0, vectors.columns()));
    let mut levels = Vec::new();
    for products in 1..=MOST_PRODUCTS.min(dimensions / width) {
        for _ in 0..2 {
            block = orthonormalize(&outside(&basis, outside(vectors, block)));
        }
        basis = stack(basis, &block);
        block = outside(vectors, times_covariance(&block));
        images = stack(images, &block);
        levels = nodes(&(&basis * images.transposed()), width, dimensions)?;
        if products > 1 && levels[0].variance < FLAT * dropped {
            break;
        }
    }
    levels.retain(|level| level.variance > rounding);
    Ok(with_total(levels, dropped))
}

/// The part of each row that is at right angles to some orthonormal ones.
fn outside(orthonormal: &Matrix<f64>, rows: Matrix<f64>) -> Matrix<f64> {
    let inside = &rows * orthonormal.transposed() * orthonormal;
    rows - inside
}

/// The quadrature of a `projected` matrix whose first `width` axes are random among `dimensions`.
fn nodes(projected: &Matrix<f64>, width: usize, dimensions: usize) -> Result<Vec<Level>, Error> {
    let symmetric = (projected + projected.transposed()) * 0.5;
    let (values, vectors) = SymmetricEigen::new(&symmetric)?.into_parts();
    let level = |(&variance, vector): (&f64, &[f64])| {
        let count = dot(&vector[..width], &vector[..width]) * dimensions as f64 / width as f64;
        Level { variance, count: if count < SINGLE { 1.0 } else { count } }
    };
    Ok(values.iter().zip(vectors.iter_rows()).map(level).collect())
}

/// The dropped `total` is known exactly, so scale the counts that are estimates to agree with it.
fn with_total(mut levels: Vec<Level>, total: f64) -> Vec<Level> {
    let sum = |levels: &[Level]| levels.iter().map(|l| l.count * l.variance).sum::<f64>();
    let singles = levels.iter().take_while(|level| level.count == 1.0).count();
    let (found, estimated) = (sum(&levels[..singles]), sum(&levels[singles..]));
    let (first, factor) = if estimated > 0.0 && found < total {
        (singles, (total - found) / estimated)
    } else {
        (0, total / (found + estimated))
    };
    levels[first..].iter_mut().for_each(|level| level.count *= factor);
    levels
}
