//! The places of the categories, and of the columns of counts, that took no part in the fit.

use std::collections::BTreeMap;

use hotelling::{CategoricalPca, Model, Real, Recoding};
use hotelling_io::Batch;

use crate::error::Result;
use crate::findings::MapPoint;
use crate::input::Input;
use crate::spelling::tidy;

/// A column of more categories than this is left off the map.
const MOST_CATEGORIES: usize = 200;

/// The weight of some rows, and the weighted sums of their scores.
#[derive(Clone, Default)]
struct Sums(f64, Vec<f64>);

impl Sums {
    fn add<T: Real>(&mut self, scores: &[T], weight: f64) {
        self.0 += weight;
        self.1.resize(scores.len(), 0.0);
        self.1.iter_mut().zip(scores).for_each(|(sum, score)| *sum += weight * score.to_f64());
    }
}

/// A column is followed both as categories and as counts, until the end tells which it holds.
#[derive(Clone, Default)]
struct Column {
    /// By their names in lower case, each with its first spelling.
    categories: BTreeMap<String, (String, Sums)>,
    counts: Sums,
    has_text: bool,
    has_negatives: bool,
}

pub fn points<T: Real>(input: &mut Input<'_>, model: &CategoricalPca<T>) -> Result<Vec<MapPoint>> {
    let (schema, cells) = (input.schema().clone(), input.table.cell_reader());
    let has_counts = model.recoding() == Recoding::Ca;
    let mut columns = vec![Column::default(); schema.supplementary.len()];
    input.each_batch("placing", &mut |rows: &Batch<T>| {
        let masses = has_counts.then(|| rows.weighted_by_sums());
        let weight =
            |rows: &Batch<T>, row: usize| rows.weights().map_or(1.0, |it| it[row].to_f64());
        for (row, scores) in model.transform(&rows.view())?.iter_rows().enumerate() {
            for (column, &label) in columns.iter_mut().zip(&schema.supplementary) {
                let text = rows.label(row, label);
                if cells.is_no_answer(&schema.labels[label], text) {
                    continue;
                }
                let count = cells.number(text);
                column.has_text |= count.is_none();
                column.has_negatives |= count.is_some_and(|count| count < 0.0);
                column.counts.add(scores, count.unwrap_or(0.0) * weight(rows, row));
                if column.categories.len() <= MOST_CATEGORIES {
                    let name = tidy(text);
                    let entry = column.categories.entry(name.to_lowercase());
                    let (_, sums) = entry.or_insert_with(|| (name, Sums::default()));
                    sums.add(scores, weight(masses.as_ref().unwrap_or(rows), row));
                }
            }
        }
        Ok(())
    })?;

    let mut named = Vec::new();
    for (column, &label) in columns.into_iter().zip(&schema.supplementary) {
        let heading = &schema.labels[label];
        if column.has_text && column.categories.len() <= MOST_CATEGORIES {
            let categories = column.categories.into_values();
            named.extend(categories.map(|(name, sums)| (format!("{heading}={name}"), sums)));
        } else if has_counts && !column.has_text && !column.has_negatives {
            named.push((heading.clone(), column.counts));
        }
    }
    let point = |(name, Sums(weight, sums)): (String, Sums)| {
        let means = Vec::from_iter(sums.iter().map(|sum| sum / weight));
        let coordinates = model.supplementary_coordinates(&means);
        MapPoint { short_name: name.clone(), name, coordinates, contributions: Vec::new() }
    };
    Ok(named.into_iter().filter(|(_, sums)| sums.0 > 0.0).map(point).collect())
}
