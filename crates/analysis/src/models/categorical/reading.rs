//! What there is to say of each category: for the map, the summary, the JSON and a file.

use std::collections::HashMap;

use hotelling::{CategoricalPca, Matrix, Real, Recoding};
use hotelling_io::{OutputFile, printable};
use serde_json::{Value, json};

use crate::error::Result;
use crate::files::write_matrix;
use crate::findings::{Findings, Map, MapPoint, Table};
use crate::words::{hundredths, listed, numbered, percent};

/// A category that under this share of the rows have is rare.
const RARE: f64 = 0.02;

/// `others` are the supplementary points.
pub fn describe<T: Real>(
    findings: &mut Findings,
    model: &CategoricalPca<T>,
    others: Vec<MapPoint>,
) {
    let (names, recoding) = (model.recoded_names(findings.features()), model.recoding());
    let [coordinates, contributions, cosines, associations]: [Matrix<f64>; 4] =
        [model.coordinates(), model.contributions(), model.squared_cosines(), model.associations()]
            .map(|matrix| matrix.cast());
    let as_json = |matrix: &Matrix<f64>| matrix.iter_rows().collect::<Value>();
    let supplementary = others.iter().map(|it| (it.name.clone(), json!(it.coordinates)));
    let keys = json!({
        "names": names,
        "means": model.recoded_means(),
        "coordinates": as_json(&coordinates),
        "contributions": as_json(&contributions),
        "squared_cosines": as_json(&cosines),
        "supplementary": supplementary.collect::<serde_json::Map<_, _>>(),
    });
    findings.set("categories", keys);
    findings.set("associations", as_json(&associations));
    findings.set("total_variance", findings.total_variance);

    // Measurements have arrows in the circle of correlations, and all else has a place on the map.
    let short_names = short_names(model, &names);
    let is_measured = |j: usize| short_names[j].is_none();
    let correlation = |i, j| if is_measured(j) { coordinates[(i, j)] } else { 0.0 };
    findings.correlations = (0..names.len())
        .any(is_measured)
        .then(|| Matrix::from_fn(findings.kept, names.len(), correlation));
    let point = |(j, &share): (usize, &f64)| {
        let (name, short_name) =
            (names[j].clone(), short_names[j].clone().filter(|_| share > 0.0)?);
        let (coordinates, contributions) = (coordinates.column(j), contributions.column(j));
        Some((share, MapPoint { name, short_name, coordinates, contributions }))
    };
    let mut points = Vec::from_iter(model.recoded_means().iter().enumerate().filter_map(point));
    let axes = Vec::from_iter(findings.axes().into_iter().filter(|&axis| axis < findings.kept));
    let weight = |it: &MapPoint| {
        axes.iter().map(|&i| it.contributions[i] * findings.variances[i]).sum::<f64>()
    };
    points.sort_by(|a, b| weight(&b.1).total_cmp(&weight(&a.1)));
    let has_counts = recoding == Recoding::Ca;
    if !has_counts {
        axes.iter().for_each(|&axis| warn_of_rare_ones(findings, &points, axis));
    }
    if !points.is_empty() {
        findings.tables.push(table(
            &points,
            &axes,
            if has_counts { "Columns" } else { "Categories" },
        ));
    }
    let points = points.into_iter().map(|(_, point)| point).chain(others).collect();
    findings.map =
        Some(Map { names, points, has_counts, is_barycentric: recoding == Recoding::Famd });
}

/// For each recoded column but a measurement. `yes` and `3` say nothing without their column.
fn short_names<T: Real>(model: &CategoricalPca<T>, names: &[String]) -> Vec<Option<String>> {
    let mut uses = HashMap::<&String, usize>::new();
    let own = model.variables().iter().flat_map(|variable| match variable.categories() {
        Some(all) => all.iter().map(Some).collect(),
        None => vec![None],
    });
    own.clone().flatten().for_each(|name| *uses.entry(name).or_default() += 1);
    let is_clear = |name: &&String| {
        let is_answer =
            ["true", "false", "(none)", "other"].iter().any(|it| name.eq_ignore_ascii_case(it));
        uses[name] == 1 && name.matches(char::is_alphabetic).count() > 3 && !is_answer
    };
    let short = |(own, whole): (Option<&String>, &String)| {
        let is_shown = own.is_some() || model.recoding() == Recoding::Ca;
        is_shown.then(|| {
            own.filter(|name| is_clear(name) || *whole == format!("{name}={name}"))
                .unwrap_or(whole)
                .clone()
        })
    };
    own.zip(names).map(short).collect()
}

/// The scaling gives a rare category as much variance as a common one, so a typo can take an axis.
fn warn_of_rare_ones(findings: &mut Findings, points: &[(f64, MapPoint)], axis: usize) {
    let is_heavy = |(share, it): &&(f64, MapPoint)| *share < RARE && it.contributions[axis] > 0.1;
    let rare = Vec::from_iter(points.iter().filter(is_heavy).map(|(_, point)| point));
    let part: f64 = rare.iter().map(|point| point.contributions[axis]).sum();
    if part > 0.5 {
        findings.warn(format!(
            "{} of {} comes from categories that under {} of the rows have: {}. Merge each with a \
            commoner one, or leave out its rows.",
            percent(part, 0),
            findings.component_name(axis),
            percent(RARE, 0),
            listed(&Vec::from_iter(rare.iter().map(|point| &point.name)))
        ));
    }
}

fn table(points: &[(f64, MapPoint)], axes: &[usize], subject: &str) -> Table {
    let headings =
        |prefix: &'static str| axes.iter().map(move |axis| format!("{prefix}PC{}", axis + 1));
    let header = [String::new(), "share".to_owned()].into_iter();
    let row = |(share, point): &(f64, MapPoint)| {
        let places = axes.iter().map(|&axis| hundredths(point.coordinates[axis]));
        let parts = axes.iter().map(|&axis| percent(point.contributions[axis], 1));
        [printable(&point.name), percent(*share, 1)]
            .into_iter()
            .chain(places)
            .chain(parts)
            .collect()
    };
    Table {
        title: format!("{subject} that contribute most, with their coordinates"),
        header: header.chain(headings("")).chain(headings("part of ")).collect(),
        rows: points.iter().map(row).collect(),
    }
}

/// A row for each recoded column, and then the coordinates alone of each supplementary point.
pub fn write<T: Real>(
    file: OutputFile,
    findings: &Findings,
    model: &CategoricalPca<T>,
) -> Result<()> {
    let (k, fitted) = (findings.kept, findings.weighted_names());
    let points = findings.map.iter().flat_map(|map| &map.points);
    let others = Vec::from_iter(points.filter(|point| point.contributions.is_empty()));
    let parts = [model.coordinates(), model.squared_cosines(), model.contributions()];
    let cell = |row: usize, j: usize| match row.checked_sub(fitted.len()) {
        None if j == 3 * k => model.recoded_means()[row],
        None => parts[j / k][(j % k, row)].to_f64(),
        Some(other) => others[other].coordinates.get(j).copied().unwrap_or(f64::NAN),
    };
    let names = Vec::from_iter(fitted.iter().chain(others.iter().map(|it| &it.name)).cloned());
    let mut header = ["PC", "cos2_PC", "contribution_PC"].map(|it| numbered(it, k)).concat();
    header.push("mean".to_owned());
    let values = Matrix::from_fn(names.len(), header.len(), cell);
    write_matrix(file, findings.dialect, Some(("feature", &names)), &header, &values)
}
