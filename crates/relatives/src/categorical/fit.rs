//! The fit: recode each row, and hand the result to plain PCA.
//!
//! Rows are held while they are fewer than the recoded columns, since PCA then has a quicker way
//! than the covariance matrix. After that only their Burt table is kept, and memory stops growing.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, Matrix, Real, memory};
use hotelling_pca::support::{check_width, require};
use hotelling_pca::{Error, Pca, Weighted};

use super::burt::Burt;
use super::layout::{Layout, Recoding, Row};
use super::margins::{Margins, Scaling};
use super::{CategoricalPca, Variable};

/// As in FactoMineR.
const DEFAULT_COMPONENTS: usize = 5;
/// The variances are squared correlations or sums of a few, so one under this is rounding.
const NOISE: f64 = 1e-24;

/// The settings of a fit, from [`CategoricalPca::famd`], [`mca`](CategoricalPca::mca) or
/// [`ca`](CategoricalPca::ca).
#[derive(Debug, Clone)]
#[must_use]
pub struct CategoricalOptions {
    layout: Layout,
    components: Option<usize>,
}

impl CategoricalOptions {
    /// For a table with these columns, recoded in this way.
    pub fn new(recoding: Recoding, variables: impl Into<Vec<Variable>>) -> Self {
        Self { layout: Layout::new(recoding, variables.into()), components: None }
    }

    /// The number k of components. The default is 5, or all that the table has if those are fewer.
    #[doc(alias = "n_components")]
    pub fn components(self, count: usize) -> Self {
        Self { components: Some(count), ..self }
    }

    /// Fits m rows of q columns, in O(mq²) operations and those of a PCA of the recoded columns.
    ///
    /// # Errors
    /// Those of [`begin`](Self::begin), [`CategoricalFit::push`] and [`CategoricalFit::finish`].
    pub fn fit<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<CategoricalPca<T>, Error> {
        let mut fit = self.begin()?;
        fit.push(x)?;
        fit.finish()
    }

    /// Begins a fit to rows that have weights, or that arrive in batches.
    ///
    /// # Errors
    /// If there is no column, or one of numbers for MCA, or one of categories for CA.
    pub fn begin(&self) -> Result<CategoricalFit, Error> {
        let layout = &self.layout;
        require(layout.is_sound(), "the columns", "all categories for MCA, and all counts for CA")?;
        if layout.variables.is_empty() {
            return Err(Error::NoColumns);
        }
        let margins = Margins::new(layout.width());
        Ok(CategoricalFit { options: self.clone(), margins, held: Vec::new(), burt: None })
    }
}

/// A fit that is under way, from [`CategoricalOptions::begin`]. Its memory does not grow with the
/// rows, once those outnumber the categories.
#[derive(Debug, Clone)]
pub struct CategoricalFit {
    options: CategoricalOptions,
    margins: Margins,
    held: Vec<(Row, f64)>,
    burt: Option<Burt>,
}

impl CategoricalFit {
    /// Adds a batch of rows.
    ///
    /// # Errors
    /// If the batch has the wrong width, a cell is not finite or the code of no category, a count is
    /// negative, or a row has no counts. The rows above that one have been added.
    pub fn push<T: Real>(&mut self, x: &impl AsMatrix<T>) -> Result<(), Error> {
        self.push_weighted(x, &vec![T::ONE; x.as_matrix().rows()])
    }

    /// Adds a batch in which each row counts as often as its weight says.
    ///
    /// # Errors
    /// Those of [`push`](Self::push), or if there is not one weight of at least 0 for each row.
    pub fn push_weighted<T: Real>(
        &mut self,
        x: &impl AsMatrix<T>,
        weights: &[T],
    ) -> Result<(), Error> {
        let (x, layout, mut recoded) = (x.as_matrix(), &self.options.layout, Row::default());
        check_width(x.columns(), layout.variables.len())?;
        if weights.len() != x.rows() {
            return Err(Error::WeightCount { weights: weights.len(), rows: x.rows() });
        }
        for (row, weight) in weights.iter().enumerate() {
            layout.read(x, row, &mut recoded)?;
            let weight = weight.to_f64() * recoded.mass;
            if weight < 0.0 || !(self.margins.weight + weight).is_finite() {
                return Err(Error::Weight { row });
            } else if weight == 0.0 {
                continue;
            }
            self.margins.add(layout, &recoded, weight);
            if self.held.len() == layout.width() {
                let burt = self.burt.insert(Burt::new(layout)?);
                self.held.drain(..).try_for_each(|(row, weight)| burt.add(layout, &row, weight))?;
            }
            match &mut self.burt {
                Some(burt) => burt.add(layout, &recoded, weight)?,
                None => self.held.push((recoded.clone(), weight)),
            }
        }
        Ok(())
    }

    /// The model of all the rows so far.
    ///
    /// # Errors
    /// If there are under two rows, or nothing varies; if a column has no counts, no answers, or a
    /// category for nearly every row; or if the table has fewer components than asked for.
    pub fn finish<T: Real>(self) -> Result<CategoricalPca<T>, Error> {
        let Self { options: CategoricalOptions { layout, components }, margins, held, burt } = self;
        let scaling = margins.scaling(&layout)?;
        let limit = scaling
            .dimensions(&layout)
            .min(usize::try_from(margins.rows - 1).unwrap_or(usize::MAX));
        if limit == 0 || scaling.variances.iter().sum::<f64>() < NOISE {
            return Err(Error::NoVariance);
        }
        let requested = components.unwrap_or(limit.min(DEFAULT_COMPONENTS));
        if !(1..=limit).contains(&requested) {
            return Err(Error::ComponentCount { requested, limit });
        }

        let options = Pca::options().components(requested).ddof(0);
        let pca: Pca<f64> = match burt {
            Some(burt) => {
                options.fit_covariance(&burt.covariance(&layout, &scaling, margins.weight)?)?
            }
            None => {
                let weights = Vec::from_iter(held.iter().map(|(_, weight)| *weight));
                options.fit(&Weighted::new(&written_out(&held, &layout, &scaling)?, &weights))?
            }
        };
        let is_real = |&&variance: &&f64| variance >= NOISE;
        let rank = pca.rank().min(pca.explained_variance().iter().filter(is_real).count());
        if rank < components.unwrap_or(1) {
            return Err(Error::Rank { rank, requested });
        }
        let (pca, spectrum) = (pca.truncated(rank)?, pca.spectrum().iter().take(limit));
        let spectrum = spectrum.map(|&variance| T::from_f64(variance)).collect();
        CategoricalPca::new(layout, scaling, pca.components().cast(), spectrum, margins.rows)
    }
}

/// The table that PCA sees.
fn written_out(
    rows: &[(Row, f64)],
    layout: &Layout,
    scaling: &Scaling,
) -> Result<Matrix<f64>, Error> {
    memory::check::<f64>([rows.len(), layout.width()])?;
    let mut z = Matrix::zeros(rows.len(), layout.width());
    z.iter_rows_mut().zip(rows).for_each(|(z, (row, _))| scaling.apply(layout, row, z));
    Ok(z)
}
