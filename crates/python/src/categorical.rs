//! PCA of categories and counts. The package finds each column's distinct values, and passes codes.

use hotelling::{CategoricalOptions, Variable};
use hotelling_analysis::spelling::{self, Case, Spellings};
use hotelling_io::{Decimal, Delimiter, ReadOptions, Source, Totals};
use hotelling_report::Illustrated;
use pyo3::prelude::*;

use crate::call::Call;
use crate::failure::{keyword, refusal};
use crate::model::categories::KINDS;
use crate::model::{Model, Number, named};
use crate::table::{Object, is_single, weights, with_rows};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    kind: String,
    names: Option<Vec<String>>,
    /// For each column, unless it holds numbers.
    categories: Vec<Option<Vec<String>>>,
    components: Option<usize>,
}

#[pyfunction]
pub fn fit_categories(
    x: &Object<'_>,
    weights: Option<&Object<'_>>,
    options: Options,
    call: &Call,
) -> PyResult<Model> {
    in_precision!(is_single(x)?, fit_as(x, weights, options, call))
}

fn fit_as<T: Number>(
    x: &Object<'_>,
    row_weights: Option<&Object<'_>>,
    Options { kind, names, categories, components }: Options,
    call: &Call,
) -> PyResult<Model> {
    let weights = weights::<T>(row_weights)?;
    with_rows::<T, _>(x, call, |rows| {
        let known = KINDS.iter().find(|(name, _)| *name == kind);
        let (_, recoding) = known.ok_or_else(|| refusal(format!("there is no model {kind:?}")))?;
        let variables =
            categories.into_iter().map(|it| it.map_or(Variable::Number, Variable::Categories));
        let options = CategoricalOptions::new(*recoding, Vec::from_iter(variables));
        let mut fit =
            components.into_iter().fold(options, CategoricalOptions::components).begin()?;
        match weights {
            Some(weights) => fit.push_weighted(&rows.dense()?, &weights),
            None => fit.push(&rows.dense()?),
        }?;
        Ok(Model::new(named(fit.finish::<T>()?.into(), None, names)?))
    })
}

/// The categories among the texts that were `seen`, each with its count.
#[pyfunction]
pub fn categories_of(
    column: &str,
    seen: Vec<(String, u64)>,
    ignore_case: Option<bool>,
) -> PyResult<Vec<String>> {
    let case = ignore_case.map_or(Case::Judged, |it| if it { Case::Ignored } else { Case::Kept });
    let found = Spellings::of(seen.iter().map(|(text, count)| (&text[..], *count)), case);
    let doubt = |[one, other]: [String; 2]| {
        refusal(format!(
            "{column} has both {one:?} and {other:?}; if they are one category, use \
            ignore_case=True, and if they are two, ignore_case=False"
        ))
    };
    Ok(found.map_err(doubt)?.names)
}

/// The position of each of the `texts` among the `categories`, if it has one.
#[pyfunction]
pub fn codes_of(categories: Vec<String>, texts: Vec<String>) -> Vec<Option<usize>> {
    texts.iter().map(|text| spelling::find(&categories, text)).collect()
}

/// The program's page and the JSON of the categories, for a `table` that the package has written as
/// CSV. `labels` are the headings of the rows' names and of their groups.
#[pyfunction]
pub fn show_categories(
    py: Python<'_>,
    model: &Model,
    table: &[u8],
    labels: (Option<String>, Option<String>),
    supplementary: Vec<String>,
    call: &Call,
) -> PyResult<(String, String)> {
    call.run(py, || {
        let (id, group) = labels;
        let (delimiter, decimal, header) =
            (Some(Delimiter::Byte(b',')), Some(Decimal::Point), Some(true));
        let plain = ReadOptions { as_is: true, totals: Totals::Keep, ..ReadOptions::default() };
        let read = ReadOptions { delimiter, decimal, header, id, group, supplementary, ..plain };
        let findings =
            hotelling_analysis::show(model.saved()?, Source::bytes("the table", table), read)?;
        let categories = findings.keys.get("categories").map(ToString::to_string);
        Ok((findings.to_html(&keyword), categories.unwrap_or_default()))
    })
}
