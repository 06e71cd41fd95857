//! The generated part of docs/performance.md, and its plot.

use std::fs;

use anyhow::{Context, Result};
use hotelling_plot::{BarChart, Mark};

use super::record::{Record, Run};
use crate::process::{Run as _, command};

const BEGIN: &str = "<!-- Written by `cargo xtask bench`. -->\n";
const END: &str = "<!-- End of the written part. -->";

pub const HEADER: &str = "| job | Hotelling | peers | times as fast | target | answers differ by |\n\
                          | --- | ---: | --- | ---: | --- | ---: |";

fn time(run: &Run) -> String {
    let (value, unit) =
        if run.seconds < 1e-3 { (run.seconds * 1e6, "µs") } else { (run.seconds * 1e3, "ms") };
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

pub fn row(record: &Record) -> String {
    let Record { title, target, runs, .. } = record;
    let peers = Vec::from_iter(runs[1..].iter().map(|run| format!("{} {}", run.name, time(run))))
        .join("; ");
    let outcome = record.speedup().map_or(" | | ".into(), |speedup| {
        let verdict = if speedup >= *target {
            "met"
        } else if speedup >= 1.0 || *target < 1.0 {
            "**missed**"
        } else {
            "**lost**"
        };
        format!("{speedup:.2} | {target}, {verdict} | {:.0e}", record.difference())
    });
    format!("| {title} | {} | {peers} | {outcome} |", time(&runs[0]))
}

fn memory(records: &[Record]) -> String {
    let mut table = String::from(
        "| memory beyond the input, MiB | Hotelling | scikit-learn |\n| --- | ---: | ---: |\n",
    );
    for record in records {
        if let [Run { bytes: Some(ours), .. }, Run { name, bytes: Some(theirs), .. }] =
            &record.runs[..]
            && name == "scikit-learn"
        {
            table += &format!(
                "| {} | {} | {} |\n",
                record.title,
                ours.div_ceil(1 << 20),
                theirs.div_ceil(1 << 20)
            );
        }
    }
    table
}

fn setting(records: &[Record], threads: usize) -> Result<String> {
    let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        processors.lines().find_map(|line| line.strip_prefix(name)?.trim_start().strip_prefix(": "))
    };
    let processor = field("model name").unwrap_or(std::env::consts::ARCH);
    let family = field("cpu family").map_or(String::new(), |family| format!(" of family {family}"));
    let peak = records
        .iter()
        .find_map(|record| Some(record.operations? / record.fastest_peer()?.seconds * 1e-9));
    let lock = fs::read_to_string(crate::root().join("benches/Cargo.lock"))?;
    let version = |name| {
        let (_, rest) = lock.split_once(&format!("name = \"{name}\"\nversion = \""))?;
        Some(format!("{name} {}", rest.split_once('"')?.0))
    };
    Ok(format!(
        "- Hardware: {processor}{family}, {threads} threads, {}. Measured FMA peak: {:.0} GFLOP/s in `f64`.\n- Rust: {}, {}.\n- Python: {}.\n",
        records[0].simd.to_uppercase(),
        peak.context("no job measured the peak")?,
        command("rustc", "--version").read()?,
        Vec::from_iter(["faer", "nalgebra", "linfa-reduction"].into_iter().filter_map(version))
            .join(", "),
        records
            .iter()
            .find_map(|record| record.versions.as_deref())
            .context("no Python peer ran")?,
    ))
}

fn plot(records: &[Record]) -> String {
    let raced = Vec::from_iter(records.iter().filter(|record| record.speedup().is_some()));
    BarChart::new(
        "times as fast as the fastest peer",
        raced.iter().map(|record| record.title.as_str()),
    )
    .series("measured", raced.iter().filter_map(|record| record.speedup()))
    .series("target", raced.iter().map(|record| record.target))
    .chart()
    .title("Hotelling against its peers")
    .mark(Mark::vertical(1.0).dashed())
    .draw()
    .to_svg()
}

pub fn write(records: &[Record], threads: usize) -> Result<()> {
    let path = crate::root().join("docs/performance.md");
    let page = fs::read_to_string(&path)?;
    let (before, rest) = page.split_once(BEGIN).context("the page has lost its first marker")?;
    let (_, after) = rest.split_once(END).context("the page has lost its second marker")?;
    let rows = Vec::from_iter(records.iter().map(row)).join("\n");
    let (setting, memory) = (setting(records, threads)?, memory(records));
    fs::write(crate::root().join("docs/speed.svg"), plot(records))?;
    Ok(fs::write(
        path,
        format!("{before}{BEGIN}\n{setting}\n{HEADER}\n{rows}\n\n{memory}\n{END}{after}"),
    )?)
}
