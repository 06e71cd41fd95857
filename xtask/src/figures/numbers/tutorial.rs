//! The numbers of the tutorial on the Boston data. The two CSV files hold what it prints.

use std::iter::zip;
use std::ops::Range;

use anyhow::Result;
use hotelling::prelude::*;

use super::Claim;
use crate::figures::data::{Data, Origin, standardized_pca};

const COMPONENTS: &str = include_str!("tutorial-components.csv");
const SCORES: &str = include_str!("tutorial-scores.csv");

pub fn claims(data: &Data) -> Result<Vec<Claim>> {
    let pca = standardized_pca(&data.boston)?;
    let boston = Origin::Original("Boston".to_owned());
    let components = table(data)?;
    // The tutorial's scores: the raw rows times the components of the standardised ones.
    let raw = &data.boston * pca.components().transposed();
    let raw_rows: Vec<String> = raw.iter_rows().map(six_decimals).collect();
    let scores = format!("\n{}", raw_rows.join("\n"));
    let without_x13: Vec<String> =
        pca.components().iter_rows().map(|u| heaviest(&u[..12])).collect();

    let one =
        |subject, theirs, ours: f64| Claim::exact(&boston, subject, theirs, six_decimals(&[ours]));
    let all = |subject, theirs: Vec<&str>, ours: Vec<&str>| {
        let equal = zip(&theirs, &ours).filter(|(a, b)| a == b).count();
        Claim::exact(&boston, subject, &theirs.len().to_string(), equal.to_string())
    };
    let alike = |subject, columns: Range<usize>| {
        all(subject, cells(COMPONENTS, columns.clone()), cells(&components, columns))
    };
    let ratios = pca.explained_variance_ratio();
    let slip = "no: the tutorial's slip";
    Ok(vec![
        one("Share of PC1", "0.471296", ratios[0]),
        one("Share of PC2", "0.110252", ratios[1]),
        alike("Loadings equal to six decimals", 1..14),
        alike("Shares and running shares equal to six decimals", 14..16),
        all(
            "Scores of raw rows equal to six decimals",
            cells(SCORES, 0..13),
            cells(&scores, 0..13),
        ),
        one("First score, of the raw row", "38.890181", raw[(0, 0)]),
        one(
            "First score, of the standardised row",
            "38.890181",
            pca.transform(&data.boston)?[(0, 0)],
        )
        .apart(slip),
        all(
            "Most important features alike, without X13",
            cells(COMPONENTS, 16..17),
            without_x13.iter().map(String::as_str).collect(),
        ),
        Claim::exact(
            &boston,
            "Most important feature of PC10, with X13",
            "X6",
            heaviest(pca.components().row(9)),
        )
        .apart(slip),
    ])
}

/// Our version of the tutorial's table of components, as CSV.
pub fn table(data: &Data) -> Result<String> {
    let pca = standardized_pca(&data.boston)?;
    let mut table: String = COMPONENTS.split_inclusive('\n').take(1).collect();
    let mut running = 0.0;
    for (index, (u, share)) in
        zip(pca.components().iter_rows(), pca.explained_variance_ratio()).enumerate()
    {
        running += share;
        let (loadings, shares) = (six_decimals(u), six_decimals(&[share, running]));
        table += &format!("PC{},{loadings},{shares},{}\n", index + 1, heaviest(u));
    }
    Ok(table)
}

/// The cells of some columns of a CSV text, row by row after its header.
fn cells(csv: &str, columns: Range<usize>) -> Vec<&str> {
    let rows = csv.lines().skip(1);
    rows.flat_map(|row| row.split(',').take(columns.end).skip(columns.start)).collect()
}

fn six_decimals(values: &[f64]) -> String {
    values.iter().map(|value| format!("{value:.6}")).collect::<Vec<_>>().join(",")
}

/// The name of the feature with the largest loading in magnitude.
fn heaviest(loadings: &[f64]) -> String {
    let largest =
        (0..loadings.len()).max_by(|&a, &b| loadings[a].abs().total_cmp(&loadings[b].abs()));
    format!("X{}", largest.unwrap_or(0) + 1)
}
