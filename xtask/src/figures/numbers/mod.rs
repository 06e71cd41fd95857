//! Every number of the two texts beside ours.
//!
//! Numbers are compared as printed. Ours have at most nine digits, far short of those that another
//! processor's rounding can change.

mod paper;
mod tutorial;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::data::{Data, Origin};
pub use tutorial::table as boston_table;

/// The file, among the figures, with the tutorial's table of loadings and variance.
pub const BOSTON_TABLE: &str = "boston-table.csv";
/// The lines of `docs/reproduction.md` that enclose the table.
const OPENING: &str = "<!-- Written by `cargo xtask figures` -->\n";
const CLOSING: &str = "<!-- End of the table -->\n";

/// One statement of a text, and what we find.
#[derive(Debug)]
pub struct Claim {
    subject: String,
    theirs: String,
    ours: String,
    data: String,
    verdict: Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Verdict {
    Agrees,
    Differs,
    /// We used other data than the text did.
    StandIn,
    /// The text does not say enough to compare, or has made a slip; with the reason.
    Apart(&'static str),
}

impl Claim {
    /// A claim that agrees if both are printed alike.
    fn exact(origin: &Origin, subject: &str, theirs: &str, ours: String) -> Self {
        let verdict = match origin {
            Origin::StandIn(_) => Verdict::StandIn,
            Origin::Original(_) if theirs == ours => Verdict::Agrees,
            Origin::Original(_) => Verdict::Differs,
        };
        let (subject, theirs, data) = (subject.into(), theirs.into(), origin.name().into());
        Self { subject, theirs, ours, data, verdict }
    }

    /// A claim that agrees if `ours` rounds to the text's number. Ours shows two digits more.
    fn rounded(origin: &Origin, subject: &str, theirs: &str, ours: f64) -> Self {
        let claim = Self::exact(origin, subject, theirs, printed_like(theirs, ours, 0));
        Self { ours: printed_like(theirs, ours, 2), ..claim }
    }

    fn apart(self, reason: &'static str) -> Self {
        Self { verdict: Verdict::Apart(reason), ..self }
    }
}

/// `value` in the form of `model` ("2.91", "64%" or "6.5e-6"), with `extra` more decimals.
fn printed_like(model: &str, value: f64, extra: usize) -> String {
    let fraction = model.split_once('.').map_or("", |(_, fraction)| fraction);
    let decimals = extra + fraction.chars().take_while(char::is_ascii_digit).count();
    if model.ends_with('%') {
        format!("{:.decimals$}%", 100.0 * value)
    } else if model.contains('e') {
        format!("{value:.decimals$e}")
    } else {
        format!("{value:.decimals$}")
    }
}

pub fn claims(data: &Data) -> Result<Vec<Claim>> {
    let parts =
        [paper::weather(&data.weather)?, paper::photo(&data.photo)?, tutorial::claims(data)?];
    Ok(parts.into_iter().flatten().collect())
}

pub fn ensure_agreement(claims: &[Claim]) -> Result<()> {
    let differing = claims.iter().filter(|claim| claim.verdict == Verdict::Differs);
    let lines: Vec<String> = differing
        .map(|Claim { subject, theirs, ours, .. }| format!("{subject}: {ours}, not {theirs}"))
        .collect();
    ensure!(lines.is_empty(), "these differ from the text:\n{}", lines.join("\n"));
    Ok(())
}

/// The claims as a Markdown table, padded so that it reads in a terminal too.
pub fn markdown(claims: &[Claim]) -> String {
    let mut rows = vec![["Quantity", "The text", "Ours", "Data", "Comparable?"], ["---"; 5]];
    rows.extend(claims.iter().map(|claim| {
        let verdict = match claim.verdict {
            Verdict::Agrees => "yes: agrees",
            Verdict::Differs => "yes: DIFFERS",
            Verdict::StandIn => "no: stand-in",
            Verdict::Apart(reason) => reason,
        };
        [claim.subject.as_str(), &claim.theirs, &claim.ours, &claim.data, verdict]
    }));
    let width = |j: usize| rows.iter().map(|row| row[j].chars().count()).max().unwrap_or(0);
    let line = |row: &[&str; 5]| {
        let cells: Vec<String> = (0..5).map(|j| format!("{:1$}", row[j], width(j))).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    rows.iter().map(line).collect()
}

/// The files under `docs` that hold numbers, each with what it should contain.
pub fn files(data: &Data, claims: &[Claim], docs: &Path) -> Result<[(PathBuf, String); 2]> {
    let path = docs.join("reproduction.md");
    let page = super::read(&path)?;
    let parts = page
        .split_once(OPENING)
        .and_then(|(before, rest)| Some((before, rest.split_once(CLOSING)?.1)));
    let (before, after) = parts
        .with_context(|| format!("{} lacks these lines:\n{OPENING}{CLOSING}", path.display()))?;
    let page = format!("{before}{OPENING}\n{}\n{CLOSING}{after}", markdown(claims));
    Ok([(path, page), (docs.join("figures").join(BOSTON_TABLE), boston_table(data)?)])
}
