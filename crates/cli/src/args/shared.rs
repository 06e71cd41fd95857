//! The options of every table and of every fit.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hotelling::{Ranking, RotationMethod, RowStep};
use hotelling_analysis::{self as analysis, Detail, FitSettings, TableSettings};
use hotelling_io::{Decimal, Delimiter, Encoding, Lines, Quote, ReadOptions, Totals};

#[derive(Debug, Args)]
pub struct FormatArgs {
    /// What separates cells: comma, semicolon, tab, space, or one character
    #[arg(long, value_name = "MARK")]
    pub delimiter: Option<Delimiter>,

    /// The decimal mark: point or comma
    #[arg(long, value_name = "MARK")]
    pub decimal: Option<Decimal>,

    /// Whether the table starts with column names: yes or no
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub header: Option<bool>,

    /// Lines to pass over at the start
    #[arg(long, value_name = "N")]
    pub skip: Option<u64>,

    /// Lines to leave out, counted from 1; an open range ends the table
    #[arg(long, value_name = "2,40-")]
    pub skip_lines: Vec<Lines>,

    /// With none, quotes are ordinary characters
    #[arg(long, value_name = "double|none")]
    pub quote: Option<Quote>,

    /// More spellings of a missing cell, text or numbers, such as -999, or age=99 for one column
    #[arg(long, value_name = "A,B", value_delimiter = ',', allow_hyphen_values = true)]
    pub na: Vec<String>,

    /// Settle every doubt about the file literally: numbers are numbers, and rows are data
    #[arg(long)]
    pub as_is: bool,

    /// Leave out a workbook's hidden rows and columns
    #[arg(long)]
    pub visible: bool,

    /// The file's columns are the points, and its rows the features
    #[arg(long)]
    pub transpose: bool,

    /// The array of a .npz or safetensors file, if it has several
    #[arg(long, value_name = "NAME")]
    pub array: Option<String>,

    /// The sheet of a workbook, by name or by number from 1
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,

    /// The text's encoding, such as latin1, if it is not UTF-8 or UTF-16
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}

impl FormatArgs {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            delimiter: self.delimiter,
            decimal: self.decimal,
            header: self.header,
            skip: self.skip.unwrap_or(0),
            skip_lines: self.skip_lines.iter().cloned().collect(),
            quote: self.quote.unwrap_or_default(),
            gaps: self.na.clone(),
            as_is: self.as_is,
            visible: self.visible,
            transpose: self.transpose,
            array: self.array.clone(),
            sheet: self.sheet.clone(),
            encoding: self.encoding,
            ..ReadOptions::default()
        }
    }
}

#[derive(Debug, Args)]
pub struct TableArgs {
    /// Use only these columns as features; * stands for any text
    #[arg(long, value_name = "A,B")]
    pub columns: Vec<String>,

    /// Leave these columns out; * stands for any text
    #[arg(long, value_name = "A,B")]
    pub ignore: Vec<String>,

    /// The column that names each row
    #[arg(long, value_name = "COLUMN")]
    pub id: Option<String>,

    /// The column that puts rows into groups, which plots show by colour
    #[arg(long, value_name = "COLUMN")]
    pub group: Option<String>,

    /// A file of more labels, matched by key or else in order
    #[arg(long, value_name = "FILE")]
    pub labels: Option<PathBuf>,

    /// With keep, no row is left out as a sum or mean of others
    #[arg(long, value_name = "drop|keep")]
    pub totals: Option<Totals>,

    /// At a missing cell: stop, drop its row, use its column's mean or 0, or correlate pairwise
    /// [default: refuse, but probabilistic and robust PCA estimate it]
    #[arg(long, value_name = "RULE", ignore_case = true)]
    pub missing: Option<MissingRule>,

    #[command(flatten)]
    pub format: FormatArgs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MissingRule {
    Refuse,
    Drop,
    Mean,
    Zero,
    Pairwise,
}

impl TableArgs {
    pub fn settings(&self) -> TableSettings {
        let read = ReadOptions {
            columns: self.columns.clone(),
            ignore: self.ignore.clone(),
            id: self.id.clone(),
            group: self.group.clone(),
            totals: self.totals.unwrap_or_default(),
            ..self.format.options()
        };
        let missing = self.missing.map(|rule| match rule {
            MissingRule::Refuse => analysis::MissingRule::Refuse,
            MissingRule::Drop => analysis::MissingRule::Drop,
            MissingRule::Mean => analysis::MissingRule::Mean,
            MissingRule::Zero => analysis::MissingRule::Zero,
            MissingRule::Pairwise => analysis::MissingRule::Pairwise,
        });
        TableSettings { read, missing, symmetrize: false }
    }
}

#[derive(Debug, Args)]
pub struct FitArgs {
    /// The number of components
    #[arg(short = 'k', long = "components", value_name = "N", value_parser = count)]
    pub k: Option<usize>,

    /// Divide each column by its spread; use this when the columns' units differ
    #[arg(long)]
    pub scale: bool,

    /// Do this to each row first, in order: log, log1p, sqrt, clr, total=N, unit, snv, msc,
    /// savgol=WINDOW:DEGREE:DERIVATIVE, difference
    #[arg(long, value_name = "STEP,...", value_delimiter = ',')]
    pub prepare: Vec<RowStep>,

    /// Then keep only the N columns that vary most
    #[arg(long, value_name = "N", value_parser = count)]
    pub top: Option<usize>,

    /// Rank those by variance, or for counts by dispersion among columns of like mean
    #[arg(long, value_name = "RULE", default_value_t)]
    pub top_by: Ranking,

    /// Keep these columns out of the fit, and tell how they go with each component
    #[arg(long, value_name = "A,B")]
    pub supplementary: Vec<String>,

    /// Do not subtract the columns' means
    #[arg(long)]
    pub no_center: bool,

    /// Variances of m rows are divided by m minus this
    #[arg(long, value_name = "0|1", default_value_t = 1, value_parser = clap::value_parser!(u8).range(0..=1))]
    pub ddof: u8,

    /// The seed of whatever is random
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    #[command(flatten)]
    pub results: ResultArgs,

    #[command(flatten)]
    pub table: TableArgs,
}

impl FitArgs {
    pub fn settings(&self) -> FitSettings {
        let ResultArgs { report, plots, json, axes, .. } = &self.results;
        let detail = match (report.is_some() || plots.is_some(), json) {
            (true, _) => Detail::Report,
            (false, false) => Detail::Summary,
            (false, true) => Detail::Numbers,
        };
        let mut table = self.table.settings();
        table.read.supplementary.clone_from(&self.supplementary);
        FitSettings {
            table,
            steps: self.prepare.clone(),
            top: self.top,
            ranking: self.top_by,
            components: self.k,
            center: !self.no_center,
            scale: self.scale,
            ddof: self.ddof.into(),
            seed: self.seed,
            detail,
            axes: *axes,
            confidence: self.results.confidence,
            ..FitSettings::default()
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Rotation {
    Varimax,
    Promax,
    Oblimin,
}

impl From<Rotation> for RotationMethod {
    fn from(rotation: Rotation) -> Self {
        match rotation {
            Rotation::Varimax => Self::Varimax,
            Rotation::Promax => Self::Promax,
            Rotation::Oblimin => Self::Oblimin,
        }
    }
}

#[derive(Debug, Args)]
pub struct ResultArgs {
    /// Write each row's scores
    #[arg(long, value_name = "OUT")]
    pub scores: Option<PathBuf>,

    /// Write each column's weight in each component: unit vectors, or loadings if they are rotated
    #[arg(long, value_name = "OUT")]
    pub loadings: Option<PathBuf>,

    /// Write each column's correlations with the components, its communality and its contributions
    #[arg(long, value_name = "OUT")]
    pub variables: Option<PathBuf>,

    /// Save the model as JSON, for `transform` and `reconstruct`
    #[arg(long, value_name = "OUT")]
    pub model: Option<PathBuf>,

    /// Write a self-contained HTML page
    #[arg(long, value_name = "OUT")]
    pub report: Option<PathBuf>,

    /// Write the report's pictures into this folder
    #[arg(long, value_name = "DIR")]
    pub plots: Option<PathBuf>,

    /// The format of those pictures
    #[arg(
        long,
        value_name = "FORMAT",
        default_value = "svg",
        requires = "plots",
        ignore_case = true
    )]
    pub plot_format: PlotFormat,

    /// The two components that the pictures show [default: 1,2]
    #[arg(long, value_name = "A,B", value_parser = axes)]
    pub axes: Option<[usize; 2]>,

    /// The share of ordinary rows that stay under a control limit
    #[arg(long, value_name = "F", value_parser = confidence, default_value_t = FitSettings::USUAL_CONFIDENCE)]
    pub confidence: f64,

    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PlotFormat {
    Svg,
    Png,
}

pub(super) fn count(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().ok().filter(|&count| count > 0).ok_or("expected a whole number from 1")
}

/// 0.99 or 99%.
pub fn confidence(text: &str) -> Result<f64, &'static str> {
    share(text)
        .ok()
        .filter(|&share| share < 1.0)
        .ok_or("it must be above 0 and below 1, such as 0.99 or 99%")
}

/// 1,4 or PC1,PC4, counted from 0.
fn axes(text: &str) -> Result<[usize; 2], &'static str> {
    let index = |word: &str| count(word.trim().trim_start_matches(char::is_alphabetic)).ok();
    let pair =
        text.split_once(',').and_then(|(across, up)| Some([index(across)? - 1, index(up)? - 1]));
    pair.filter(|[across, up]| across != up).ok_or("expected two different components, such as 1,4")
}

pub(super) fn not_negative(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|value| (0.0..f64::INFINITY).contains(value))
        .ok_or("expected a number from 0")
}

pub(super) fn positive(text: &str) -> Result<f64, &'static str> {
    not_negative(text).ok().filter(|&value| value > 0.0).ok_or("expected a number above 0")
}

/// 0.95 or 95%.
pub(super) fn share(text: &str) -> Result<f64, &'static str> {
    let value = text
        .strip_suffix('%')
        .map_or_else(|| positive(text), |percent| Ok(positive(percent)? / 100.0));
    value
        .ok()
        .filter(|&value| value <= 1.0)
        .ok_or("expected a share above 0 and up to 1, such as 0.95 or 95%")
}
