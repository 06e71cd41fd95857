//! The options of every kind of fit, as one dictionary. An absent one is the library's default.

use hotelling::{Preparation, Real, RotationMethod, RowStep, TopColumns};
use pyo3::prelude::*;

use crate::failure::{Outcome, refusal};
use crate::table::Rows;

macro_rules! options {
    ($($name:ident: $type:ty,)*) => {
        #[derive(Debug, FromPyObject)]
        pub struct Options {
            /// The model, as the program's command for it is called.
            #[pyo3(item)]
            pub kind: String,
            $(#[pyo3(item, default)] pub $name: $type,)*
        }
    };
}

options! {
    // One for each column of the table.
    names: Option<Vec<String>>,
    steps: Vec<String>,
    top: Option<usize>,
    top_by: Option<String>,
    components: Option<usize>,
    share: Option<f64>,
    rule: Option<String>,
    center: Option<bool>,
    standardize: Option<bool>,
    ddof: Option<usize>,
    seed: Option<u64>,
    max_iterations: Option<usize>,
    tolerance: Option<f64>,
    direct: Option<bool>,
    whiten: bool,
    pairwise: bool,
    bootstrap: Option<usize>,
    rotation: Option<String>,
    nonzeros: Option<Vec<usize>>,
    l1: Option<Vec<f64>>,
    ridge: Option<f64>,
    lambda: Option<f64>,
    hidden: Vec<usize>,
    decoder: Option<String>,
    optimizer: Option<String>,
    step_size: Option<f64>,
    batch_size: Option<usize>,
    kernel: Option<String>,
    gamma: Option<f64>,
    degree: Option<u32>,
    constant: Option<f64>,
}

/// Sets those of the listed options that have a value, from a field of the same name or as given.
macro_rules! given {
    ($builder:expr, $options:expr $(, $name:ident $(= $value:expr)?)*) => {{
        let builder = $builder;
        $(let builder = match $crate::options::given!(@value $options, $name $(, $value)?) {
            Some(value) => builder.$name(value),
            None => builder,
        };)*
        builder
    }};
    (@value $options:expr, $name:ident) => { $options.$name };
    (@value $options:expr, $name:ident, $value:expr) => { $value };
}
pub(crate) use given;

/// What a word stands for, if one was given.
pub fn chosen<V: Copy>(
    keyword: &str,
    word: &Option<String>,
    choices: &[(&str, V)],
) -> Outcome<Option<V>> {
    let Some(word) = word else { return Ok(None) };
    if let Some(&(_, value)) = choices.iter().find(|(name, _)| name == word) {
        return Ok(Some(value));
    }
    let names = Vec::from_iter(choices.iter().map(|(name, _)| format!("{name:?}")));
    Err(refusal(format!("{keyword} cannot be {word:?}; its names are {}", names.join(", "))))
}

impl Options {
    pub fn rotation(&self) -> Outcome<Option<RotationMethod>> {
        use RotationMethod::{Oblimin, Promax, Quartimax, Varimax};
        let methods = [
            ("varimax", Varimax),
            ("quartimax", Quartimax),
            ("promax", Promax),
            ("oblimin", Oblimin),
        ];
        chosen("rotation", &self.rotation, &methods)
    }

    /// The steps for a table of so many `columns`, unless nothing is to be prepared.
    pub fn steps(&self, columns: usize) -> Outcome<Option<Preparation>> {
        if self.steps.is_empty() && self.top.is_none() {
            return Ok(None);
        }
        let steps: Result<Vec<RowStep>, _> = self.steps.iter().map(|step| step.parse()).collect();
        let ranking = self.top_by.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        Ok(Some(Preparation::new(&steps?, columns)?.ranked_by(ranking)))
    }

    /// The same, with the mean spectra of these rows and the columns that vary most among them.
    pub fn preparation<T: Real>(
        &self,
        rows: Rows<'_, T>,
        weights: Option<&[T]>,
    ) -> Outcome<Option<Preparation>> {
        let Some(steps) = self.steps(rows.shape().1)? else { return Ok(None) };
        let steps = match (rows, weights) {
            (Rows::Dense(x), Some(weights)) => steps.fit_weighted(&x, weights)?,
            (Rows::Dense(x), None) => steps.fit(&x)?,
            (Rows::Sparse(_), _) => steps,
        };
        let Some(count) = self.top else { return Ok(Some(steps)) };
        Ok(Some(match (rows, weights) {
            (Rows::Sparse(x), _) => steps.top_sparse(count, &x)?,
            (Rows::Dense(x), None) => steps.top(count, &x)?,
            (Rows::Dense(x), Some(weights)) => {
                let (mut top, x) = (TopColumns::new(x.columns()), steps.for_ranking().apply(&x)?);
                top.push_weighted(&x, last(weights, x.rows()))?;
                steps.keep_top(count, &top)?
            }
        }))
    }
}

/// The weights of the `rows` that are left when differences have taken the first.
pub fn last<T>(weights: &[T], rows: usize) -> &[T] {
    &weights[weights.len().saturating_sub(rows)..]
}
