//! PCA of categories and counts: the fitted model.
//!
//! Correspondence analysis (Benzécri 1973), its multiple form, and the factor analysis of mixed data
//! (Escofier 1979, Pagès 2004) are each plain PCA of a recoded table with weighted rows. Read
//! `layout.rs`, `margins.rs`, `fit.rs` and `reading.rs` in that order.

mod burt;
mod fit;
mod layout;
mod margins;
mod reading;
#[cfg(feature = "serde")]
mod record;
mod rows;
mod variable;

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};
use hotelling_pca::support::{Columns, DIRECT, Fitted, Preprocessing};
use hotelling_pca::{Convergence, Error, LinearMap, column_accessors};

pub use fit::{CategoricalFit, CategoricalOptions};
use layout::Layout;
pub use layout::Recoding;
use margins::Scaling;
#[cfg(feature = "serde")]
pub use record::CategoricalRecord;
pub use variable::Variable;

/// The principal components of a table of categories or counts, as FactoMineR finds them.
///
/// Its features are the table's own columns, and a category is written as its [code](Variable).
/// Variances are divided by the total weight. Scores stand for no row of categories, so
/// `inverse_transform` gives [`Error::Recoded`].
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::Model;
/// use hotelling_relatives::{CategoricalPca, Variable};
///
/// let (kind, codes) = Variable::coded(["cat", "cat", "dog", "dog", "cat", "dog"]);
/// let kilograms = [3.0, 4.5, 21.0, 30.0, 4.0, 12.0];
/// let x = Matrix::from_fn(6, 2, |i, j| [codes[i], kilograms[i]][j]);
///
/// let famd = CategoricalPca::famd([kind, Variable::Number]).components(1).fit(&x)?;
/// assert_eq!(famd.recoded_names(&["pet", "kg"]), ["pet=cat", "pet=dog", "kg"]);
/// assert_eq!(format!("{:.2}", famd.contributions()), "0.25  0.25  0.50");
/// assert_eq!(format!("{:.2}", famd.transform(&x)?[(3, 0)]), "1.95");
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[doc(alias = "Famd", alias = "Mca", alias = "CorrespondenceAnalysis")]
pub struct CategoricalPca<T> {
    layout: Layout,
    scaling: Scaling,
    components: Matrix<T>,
    spectrum: Vec<T>,
    rows: u64,
    /// The table's own columns. One of categories has the mean 0 and the scale 1.
    columns: Columns<T>,
}

impl CategoricalPca<f64> {
    /// The options of a factor analysis of mixed data: numbers and categories together.
    pub fn famd(variables: impl Into<Vec<Variable>>) -> CategoricalOptions {
        CategoricalOptions::new(Recoding::Famd, variables)
    }

    /// The options of a multiple correspondence analysis, whose columns all hold categories.
    pub fn mca(variables: impl Into<Vec<Variable>>) -> CategoricalOptions {
        CategoricalOptions::new(Recoding::Mca, variables)
    }

    /// The options of a correspondence analysis of so many `columns` of counts.
    ///
    /// ```
    /// use hotelling_matrix::Matrix;
    /// use hotelling_relatives::CategoricalPca;
    ///
    /// // The whole variance is Pearson's χ², here 20, over the number of counts.
    /// let ca = CategoricalPca::ca(2).fit(&Matrix::from_rows(&[[30.0, 10.0], [10.0, 30.0]]))?;
    /// assert!((ca.total_variance() - 20.0 / 80.0_f64).abs() < 1e-15);
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    pub fn ca(columns: usize) -> CategoricalOptions {
        CategoricalOptions::new(Recoding::Ca, vec![Variable::Number; columns])
    }
}

impl<T: Real> CategoricalPca<T> {
    fn new(
        layout: Layout,
        scaling: Scaling,
        components: Matrix<T>,
        spectrum: Vec<T>,
        rows: u64,
    ) -> Result<Self, Error> {
        // What is subtracted from counts is the mean of their shares, and not their own.
        let center = layout.recoding != Recoding::Ca;
        let preprocessing = Preprocessing { center, standardize: true, ddof: 0 };
        let (mut mean, mut scale, mut deviations) = (Vec::new(), Vec::new(), Vec::new());
        for (column, (variable, span)) in layout.variables.iter().zip(&layout.spans).enumerate() {
            let own = match variable {
                Variable::Number => [scaling.mean[span.start], 1.0 / scaling.factors[span.start]],
                Variable::Categories(_) => [0.0, 1.0],
            };
            let [own_mean, own_scale] = own.map(T::from_f64);
            if !own_mean.is_finite() || !own_scale.is_finite() {
                return Err(Error::Overflow { column });
            }
            mean.push(own_mean);
            scale.push(own_scale);
            deviations.push(T::from_f64(Real::sqrt(scaling.variances[span.clone()].iter().sum())));
        }
        let columns = Columns { preprocessing, mean, scale, deviations };
        Ok(Self { layout, scaling, components, spectrum, rows, columns })
    }

    /// Which of the three methods it is.
    pub fn recoding(&self) -> Recoding {
        self.layout.recoding
    }

    /// What each of the table's columns holds.
    pub fn variables(&self) -> &[Variable] {
        &self.layout.variables
    }

    /// The k components, as orthonormal rows with an entry for each
    /// [recoded column](Self::recoded_names).
    pub fn components(&self) -> &Matrix<T> {
        &self.components
    }

    /// No rows, since a component is no direction among the table's own columns. See
    /// [`coordinates`](Self::coordinates).
    pub fn loadings(&self) -> Matrix<T> {
        Matrix::zeros(0, self.columns.count())
    }

    /// The variance along each component, in falling order.
    #[doc(alias = "eigenvalues", alias = "principal_inertias")]
    pub fn explained_variance(&self) -> &[T] {
        &self.spectrum[..self.components.rows()]
    }

    /// Each component's share of the whole variance.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        let total = self.total_variance();
        self.explained_variance().iter().map(|&variance| variance / total).collect()
    }

    /// The variances of the kept components, and then of the dropped ones that the solver found.
    pub fn spectrum(&self) -> &[T] {
        &self.spectrum
    }

    /// The whole variance of the recoded table.
    #[doc(alias = "total_inertia")]
    pub fn total_variance(&self) -> T {
        T::from_f64(self.scaling.variances.iter().sum())
    }

    column_accessors!(columns);

    /// The number of rows fitted, without those of weight zero. It is always known.
    pub fn rows(&self) -> Option<u64> {
        Some(self.rows)
    }

    /// How the fit ended. One that has not converged is an error, so this always says that it has.
    pub fn convergence(&self) -> Convergence {
        DIRECT
    }
}

impl<T: Real> Fitted<T> for CategoricalPca<T> {
    fn columns(&self) -> &Columns<T> {
        &self.columns
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        None
    }
}
