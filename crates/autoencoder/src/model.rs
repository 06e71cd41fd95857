//! The trained model.

use alloc::vec::Vec;

use hotelling_matrix::vector::dot;
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real, scan};
use hotelling_pca::support::{Columns, Fitted, Sealed, check_output, check_width, scaled_loadings};
use hotelling_pca::{Convergence, Error, LinearMap, Model, column_accessors};

use crate::layer::forward;
use crate::network::Network;

/// An encoder and a decoder, trained by gradient descent to rebuild each row from a short code.
///
/// ```
/// use hotelling_autoencoder::Autoencoder;
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::Model;
///
/// let x = Matrix::from_rows(&[[1.0, 2.1], [2.0, 3.9], [3.0, 6.1], [4.0, 7.9]]);
/// let linear = Autoencoder::options().components(1).fit(&x)?;
/// assert!(linear.convergence().converged);
/// assert_eq!(format!("{:.2}", linear.components().unwrap()), "0.45  0.89");
/// assert!(linear.reconstruction_error(&x)? < 0.002);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Autoencoder<T> {
    pub(crate) columns: Columns<T>,
    pub(crate) rows: u64,
    pub(crate) total_variance: T,
    pub(crate) maps: Maps<T>,
    pub(crate) subspace: Subspace<T>,
    pub(crate) training_error: T,
    pub(crate) convergence: Convergence,
}

/// The encoder and the decoder, between (x − mean)/scale and the code.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Maps<T> {
    /// W and R, each k × d.
    Linear {
        encoder: Matrix<T>,
        decoder: Matrix<T>,
    },
    Layered(Network<T>),
}

/// The span of a linear decoder.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Subspace<T> {
    pub(crate) components: Matrix<T>,
    pub(crate) variances: Vec<T>,
}

impl<T: Real> Subspace<T> {
    /// That of a decoder which is not linear, among `d` features.
    pub(crate) fn none(d: usize) -> Self {
        Self { components: Matrix::zeros(0, d), variances: Vec::new() }
    }
}

impl<T: Real> Autoencoder<T> {
    /// k orthonormal rows that span the reconstructions, if the decoder is linear.
    ///
    /// Their span is PCA's. The rows themselves are not the principal directions, and the codes are
    /// not the coordinates along them: the loss cannot tell one basis from another.
    pub fn components(&self) -> Option<&Matrix<T>> {
        self.has_loadings().then_some(&self.subspace.components)
    }

    /// The table's variance along each of the components, in falling order. The sum is PCA's.
    /// It is empty if there are none, and so are the shares and the loadings.
    pub fn explained_variance(&self) -> &[T] {
        &self.subspace.variances
    }

    /// Each component's share of the whole variance.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        self.explained_variance().iter().map(|&variance| variance / self.total_variance).collect()
    }

    /// Each component times its standard deviation.
    pub fn loadings(&self) -> Matrix<T> {
        scaled_loadings(&self.subspace.components, self.explained_variance())
    }

    /// The sum of the features' variances.
    pub fn total_variance(&self) -> T {
        self.total_variance
    }

    /// The reconstruction error on the rows that it was trained on.
    pub fn training_error(&self) -> T {
        self.training_error
    }

    /// The widths of the encoder's hidden layers.
    pub fn hidden(&self) -> Vec<usize> {
        let Maps::Layered(network) = &self.maps else { return Vec::new() };
        network.encoder[1..].iter().map(|layer| layer.weights.columns()).collect()
    }

    column_accessors!(columns);

    /// The number of rows fitted. An autoencoder always knows it.
    pub fn rows(&self) -> Option<u64> {
        Some(self.rows)
    }

    /// How training ended. Its iterations are epochs.
    pub fn convergence(&self) -> Convergence {
        self.convergence
    }

    /// The trained W and R as plain slices, if there are no hidden layers.
    pub fn linear_map(&self) -> Option<LinearMap<'_, T>> {
        let Maps::Linear { encoder, decoder } = &self.maps else { return None };
        Some(self.columns.linear_map(encoder, decoder))
    }
}

/// Applies `job` to a few rows at a time. It takes and makes rows of the two `widths`.
fn by_runs<T: Real>(
    network: &Network<T>,
    input: MatrixView<'_, T>,
    widths: (usize, usize),
    job: impl Fn(Matrix<T>) -> Vec<T>,
) -> Result<Matrix<T>, Error> {
    check_width(input.columns(), widths.0)?;
    // The tanh of an infinite cell is finite, so the output would not show it.
    if let Some((row, column)) = scan::first_not_finite(input) {
        return Err(Error::NotFinite { row, column });
    }
    let runs = network.runs(input.rows()).map(|rows| input.block(rows, 0..widths.0).to_matrix());
    let output = Matrix::from_vec(runs.flat_map(job).collect(), input.rows(), widths.1)?;
    check_output(input, output.view())?;
    Ok(output)
}

impl<T> Sealed for Autoencoder<T> {}

impl<T: Real> Model<T> for Autoencoder<T> {
    fn code_length(&self) -> usize {
        match &self.maps {
            Maps::Linear { encoder, .. } => encoder.rows(),
            Maps::Layered(network) => network.decoder[0].weights.columns(),
        }
    }

    fn has_loadings(&self) -> bool {
        self.subspace.components.rows() > 0
    }

    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        match &self.maps {
            Maps::Linear { encoder, decoder } => {
                self.columns.linear_map(encoder, decoder).transform(x)
            }
            Maps::Layered(network) => {
                by_runs(network, x.as_matrix(), (self.columns.count(), self.code_length()), |x| {
                    forward(&network.encoder, self.columns.standardized(x)).1.into_vec()
                })
            }
        }
    }

    fn inverse_transform(&self, codes: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        match &self.maps {
            Maps::Linear { encoder, decoder } => {
                self.columns.linear_map(encoder, decoder).inverse_transform(codes)
            }
            Maps::Layered(network) => by_runs(
                network,
                codes.as_matrix(),
                (self.code_length(), self.columns.count()),
                |codes| self.columns.in_own_units(forward(&network.decoder, codes).1).into_vec(),
            ),
        }
    }

    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        match &self.maps {
            Maps::Linear { encoder, decoder } => {
                self.columns.linear_map(encoder, decoder).squared_residuals(x)
            }
            Maps::Layered(network) => {
                let squares = by_runs(network, x.as_matrix(), (self.columns.count(), 1), |x| {
                    network
                        .errors(&self.columns.standardized(x))
                        .iter_rows()
                        .map(|e| dot(e, e))
                        .collect()
                });
                Ok(squares?.into_vec())
            }
        }
    }
}

impl<T: Real> Fitted<T> for Autoencoder<T> {
    fn columns(&self) -> &Columns<T> {
        &self.columns
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        self.linear_map()
    }
}
