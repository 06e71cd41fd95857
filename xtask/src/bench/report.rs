//! The written parts of the README, of docs/performance.md and of the page of all results.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::column::Column;
use super::record::{Record, Row};
use super::sweep;
use super::words::{figure, markdown, marked, time};
use crate::figures::{NARROW_FOLDER, PHONE};
use crate::manual;

/// The jobs that the README shows above the worst ratio.
const HEADLINES: [&str; 5] = ["eigen-1024", "pca-tall", "pca-images", "cells-30000", "program-csv"];

/// The jobs of docs/performance.md: one or two of each kind. The worst of each column joins them.
const SHOWN: [&str; 28] = [
    "product-1024",
    "tiny-batch",
    "eigen-8",
    "eigen-128",
    "eigen-1024",
    "top-16-1024",
    "svd",
    "grid-largest",
    "pca-small",
    "pca-tall",
    "pca-images",
    "pca-wide",
    "pca-square",
    "pca-steep-3072",
    "pca-steep-4096",
    "transform-images",
    "inverse-images",
    "cells-30000",
    "kernel",
    "factor",
    "factor-wide",
    "bootstrap",
    "program-mca",
    "program-csv",
    "program-parquet",
    "program-npy-tall",
    "program-npy-embeddings",
    "program-npy-images",
];

/// A row of the table, which each column may have measured.
#[derive(Clone, Copy)]
struct Line<'a> {
    job: &'a str,
    title: &'a str,
    index: usize,
    /// `None` for a job that has no rival.
    row: Option<&'a Row>,
}

impl Line<'_> {
    fn ratio(self, column: &Column) -> Option<f64> {
        column.jobs.get(self.job)?.ratio(self.index)
    }

    fn is_race(self) -> bool {
        self.row.is_some_and(|row| row.is_peer)
    }

    fn against(&self) -> &str {
        self.row.map_or("", |row| &row.against)
    }

    fn target(self, column: &Column) -> Option<f64> {
        column.jobs.get(self.job)?.rows.get(self.index)?.target
    }

    /// What it is a race of, against whom, and for what target, which may differ with the level.
    fn labels(self, columns: &[Column]) -> [String; 3] {
        let targets = columns.iter().filter_map(|column| self.target(column));
        let mut targets =
            Vec::from_iter(targets.map(|target| ((target * 100.0).round() / 100.0).to_string()));
        targets.dedup();
        let title = if self.index == 0 { self.title } else { "" };
        [title.into(), self.against().into(), targets.join(" and ")]
    }

    /// The ratio, in bold if it misses its target.
    fn marked_ratio(self, column: &Column) -> Option<String> {
        let ratio = self.ratio(column)?;
        Some(marked(&figure(ratio), self.target(column).is_some_and(|target| ratio < target)))
    }

    /// The ratio, and the two times that it comes from.
    fn ratio_and_times(self, column: &Column) -> Option<String> {
        let record = column.jobs.get(self.job)?;
        let ours = time(record.ours().seconds);
        Some(match record.rival(self.index).zip(self.marked_ratio(column)) {
            Some((rival, ratio)) => {
                format!("{ratio} ({ours}; {} {})", rival.name, time(rival.seconds))
            }
            None => ours,
        })
    }
}

fn lines<'a>(columns: &'a [Column], jobs: &[&'a str]) -> Vec<Line<'a>> {
    let measured = jobs
        .iter()
        .filter_map(|&job| Some((job, columns.iter().find_map(|column| column.jobs.get(job))?)));
    let lines = measured.flat_map(|(job, Record { title, rows, .. })| {
        (0..rows.len().max(1)).map(move |index| Line { job, title, index, row: rows.get(index) })
    });
    lines.collect()
}

/// What a job prints when it ends.
pub fn progress(record: &Record) -> String {
    let times =
        Vec::from_iter(record.runs.iter().map(|run| format!("{} {}", run.name, time(run.seconds))));
    let mut text = format!("{} [{}]: {}", record.title, record.level, times.join("; "));
    for (index, Row { against, target, .. }) in record.rows.iter().enumerate() {
        let ratio = record.ratio(index).map_or("not run".into(), figure);
        let target = target.map_or(String::new(), |target| format!(" (target {target:.2})"));
        text += &format!("\n    against {against}: {ratio}{target}");
    }
    if let Some([ours, limit]) = memory_cells(record).filter(|_| record.memory_limit.is_some()) {
        text += &format!("\n    memory in MiB: {ours}, with a target of {limit}");
    }
    text.extend(record.faults.iter().map(|fault| format!("\n    {fault}")));
    text
}

fn headings(first: &[&str], columns: &[Column]) -> Vec<String> {
    first.iter().map(|&text| text.into()).chain(columns.iter().map(Column::heading)).collect()
}

fn speeds<'a>(
    columns: &[Column],
    lines: impl Iterator<Item = Line<'a>>,
    cell: fn(Line<'a>, &Column) -> Option<String>,
) -> String {
    let row = |line: Line<'a>| {
        let cells = columns.iter().map(|column| cell(line, column).unwrap_or_default());
        line.labels(columns).into_iter().chain(cells).collect()
    };
    markdown(headings(&["job", "against", "target"], columns), lines.map(row))
}

fn mebibytes(bytes: u64) -> String {
    bytes.div_ceil(1 << 20).to_string()
}

/// Hotelling's memory, in bold if it is over its limit, and that limit.
fn memory_cells(record: &Record) -> Option<[String; 2]> {
    let (bytes, limit) = (record.ours().bytes?, record.memory_limit.as_ref());
    let ours = marked(&mebibytes(bytes), limit.is_some_and(|limit| bytes > limit.bytes));
    let limit = limit.map(|limit| format!("{} ({})", mebibytes(limit.bytes), limit.reason));
    Some([ours, limit.unwrap_or_default()])
}

/// Memory and agreement hardly depend on the processor, so one column speaks for all.
fn memory(column: &Column, jobs: &[&str]) -> String {
    let row = |record: &Record| {
        let peer = record.runs.iter().find(|run| run.name == "scikit-learn");
        (peer.is_some() || record.memory_limit.is_some()).then_some(())?;
        let [ours, limit] = memory_cells(record)?;
        let theirs = peer.and_then(|peer| peer.bytes).map(mebibytes).unwrap_or_default();
        let difference = peer.map(|_| format!("{:.0e}", record.difference)).unwrap_or_default();
        Some(vec![record.title.clone(), ours, limit, theirs, difference])
    };
    let first = [
        "memory beyond the input, MiB",
        "Hotelling",
        "target",
        "scikit-learn",
        "answers differ by",
    ];
    markdown(headings(&first, &[]), jobs.iter().filter_map(|&job| row(column.jobs.get(job)?)))
}

/// The wrong answers of peers, each once, with the columns in which they were seen.
fn faults(columns: &[Column]) -> String {
    let mut seen = BTreeMap::<_, Vec<_>>::new();
    for column in columns {
        for Record { title, faults, .. } in column.jobs.values() {
            faults
                .iter()
                .for_each(|fault| seen.entry((title, fault)).or_default().push(column.heading()));
        }
    }
    seen.iter()
        .map(|((title, fault), columns)| format!("- {title}: {fault} ({}).\n", columns.join("; ")))
        .collect()
}

fn versions(column: &Column) -> String {
    let all =
        Vec::from_iter(column.rust.iter().map(String::as_str).chain(column.python_versions()));
    format!("- {}: {}.\n", column.heading(), all.join(", "))
}

/// The headline jobs, and each column's lowest ratio in any race against another program.
fn summary(columns: &[Column], all: &[Line<'_>]) -> String {
    let row = |title: String, races: &[Line<'_>]| {
        let least = |column| races.iter().filter_map(|line| line.ratio(column)).reduce(f64::min);
        let cells = columns.iter().map(|column| least(column).map(figure).unwrap_or_default());
        [title].into_iter().chain(cells).collect()
    };
    let races = Vec::from_iter(all.iter().copied().filter(|line| line.is_race()));
    let headlines = HEADLINES.iter().filter_map(|&job| {
        let of_job = Vec::from_iter(races.iter().copied().filter(|line| line.job == job));
        Some(row(of_job.first()?.title.into(), &of_job))
    });
    let worst = row(format!("the worst of all {} races", races.len()), &races);
    let swept = swept(columns).into_iter().flat_map(|column| {
        let mean = format!(
            "PCA of {} tables against scikit-learn: the geometric mean",
            column.sweep.len()
        );
        [mean, "the worst of those".into()].into_iter().enumerate().map(|(index, title)| {
            let cell = |column: &Column| {
                sweep::mean_and_least(&column.sweep).map(|both| figure(both[index]))
            };
            [title]
                .into_iter()
                .chain(columns.iter().map(|column| cell(column).unwrap_or_default()))
                .collect()
        })
    });
    markdown(headings(&["job"], columns), headlines.chain([worst]).chain(swept))
}

/// The jobs of docs/performance.md.
fn shown<'a>(columns: &[Column], all: &[Line<'a>]) -> Vec<&'a str> {
    let mut jobs = SHOWN.to_vec();
    for column in columns {
        let races = all.iter().filter(|line| line.is_race());
        let ratios = races.filter_map(|line| Some((line.ratio(column)?, line.job)));
        let worst = ratios.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, job)| job);
        jobs.extend(worst.filter(|job| !jobs.contains(job)));
    }
    jobs
}

/// The names of all jobs. A number at the end is sorted by its value.
fn jobs(columns: &[Column]) -> Vec<&str> {
    let names = columns.iter().flat_map(|column| column.jobs.keys().map(String::as_str));
    let keyed = names.map(|name| (name.trim_end_matches(char::is_numeric), name.len(), name));
    BTreeSet::from_iter(keyed).into_iter().map(|(.., name)| name).collect()
}

/// The page of a written part, the command that is named as its author, and its text.
type Part = (&'static str, &'static str, String);

fn parts(columns: &[Column]) -> Result<Vec<Part>> {
    const ALL: &str = "`cargo xtask bench`";
    const SWEEP: &str = "`cargo xtask bench sweep`";
    let (jobs, first) = (jobs(columns), columns.first().context("nothing is recorded")?);
    let all = lines(columns, &jobs);
    let shown = lines(columns, &shown(columns, &all));
    let results = format!(
        "## Speed\n\n{}\n## Memory\n\n{}\n## Wrong answers of peers\n\n{}\n## Versions\n\n{}",
        speeds(columns, all.iter().copied(), Line::ratio_and_times),
        memory(first, &jobs),
        faults(columns),
        String::from_iter(columns.iter().map(versions))
    );
    let shown = shown.into_iter().filter(|line| line.is_race());
    let mut parts = vec![
        ("README.md", ALL, summary(columns, &all)),
        ("docs/performance.md", ALL, speeds(columns, shown, Line::marked_ratio)),
        ("benches/results/README.md", ALL, results),
    ];
    if let Some(column) = swept(columns) {
        let table = format!("{}.\n\n{}", column.heading(), sweep::table(&column.sweep));
        parts.push(("docs/performance.md", SWEEP, sweep::summary(&column.sweep)));
        parts.push(("benches/results/sweep.md", SWEEP, table));
    }
    Ok(parts)
}

/// The column whose sweep the pages show.
fn swept(columns: &[Column]) -> Option<&Column> {
    columns.iter().find(|column| !column.sweep.is_empty())
}

/// Rewrites the pages and the heat map from the recorded columns.
pub fn write() -> Result<()> {
    let columns = Column::all()?;
    if let Some(column) = swept(&columns) {
        let map = sweep::heat_map(&column.sweep, &column.heading());
        let folder = crate::root().join("docs/figures");
        std::fs::write(folder.join("sweep.svg"), map.to_svg())?;
        std::fs::write(folder.join(NARROW_FOLDER).join("sweep.svg"), map.narrowed(PHONE).to_svg())?;
    }
    let rewrite =
        |(page, author, text): Part| manual::rewrite(page, author, &format!("\n{text}\n"));
    parts(&columns)?.into_iter().try_for_each(rewrite)
}

#[cfg(test)]
mod tests {
    use super::super::record::{MemoryLimit, Run};
    use super::*;

    /// A job of 1 s with a target of 2, against a peer of the given time and a slower one.
    fn race(title: &str, seconds: f64, is_peer: bool) -> (String, Record) {
        let run =
            |name: &str, row, seconds| Run { name: name.into(), row, seconds, ..Run::default() };
        let runs =
            vec![run("ours", None, 1.0), run("slow", Some(0), 99.0), run("fast", Some(0), seconds)];
        let rows = vec![Row { against: "peers".into(), target: Some(2.0), is_peer }];
        (title.into(), Record { title: title.into(), rows, runs, ..Record::default() })
    }

    #[test]
    fn the_tables_mark_a_miss_and_show_the_worst_race_of_each_column() {
        let columns = [
            ("avx512", vec![race("a", 1.5, true), race("b", 2.5, true), race("c", 0.1, false)]),
            ("avx2", vec![race("b", 0.5, true)]),
        ]
        .map(|(level, jobs)| Column {
            processor: "P".into(),
            level: level.into(),
            jobs: jobs.into_iter().collect(),
            ..Column::default()
        });
        let lines = lines(&columns, &["b", "a", "c", "never run"]);
        let table = speeds(&columns, lines.iter().copied(), Line::ratio_and_times);
        let table = Vec::from_iter(table.lines());
        assert_eq!(table[0], "| job | against | target | P, AVX-512 | P, AVX2 |");
        assert_eq!(
            table[2],
            "| b | peers | 2 | 2.50 (1.00 s; fast 2.50 s) | **0.50** (1.00 s; fast 500 ms) |"
        );
        assert_eq!(table[3], "| a | peers | 2 | **1.50** (1.00 s; fast 1.50 s) |  |");
        assert!(
            summary(&columns, &lines).ends_with("| the worst of all 2 races | 1.50 | 0.50 |\n")
        );
        assert_eq!(shown(&columns, &lines)[SHOWN.len()..], ["a", "b"]);
    }

    #[test]
    fn the_pages_show_what_is_recorded() {
        let columns = Column::all().unwrap();
        for (page, _, part) in parts(&columns).unwrap() {
            let text = std::fs::read_to_string(crate::root().join(page)).unwrap();
            assert!(
                text.replace('\r', "").contains(&part),
                "{page}: run `cargo xtask bench --rewrite`"
            );
        }
    }

    #[test]
    fn memory_over_its_limit_is_bold() {
        let cells = |bytes| {
            let runs = vec![Run { bytes: Some(bytes), ..Run::default() }];
            let memory_limit = Some(MemoryLimit { reason: "why".into(), bytes: 2 << 20 });
            memory_cells(&Record { runs, memory_limit, ..Record::default() }).unwrap()
        };
        assert_eq!(cells(2 << 20), ["2", "2 (why)"]);
        assert_eq!(cells(3 << 20), ["**3**", "2 (why)"]);
    }
}
