//! The results of one processor at one level. Each column is a file in `benches/results/`, so that
//! a run on one machine keeps those of the others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::record::Record;
use super::sweep::Cell;
use crate::process::{Run as _, command};

/// The peers in Rust whose versions are recorded.
const CRATES: [&str; 3] = ["faer", "nalgebra", "linfa-reduction"];

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Column {
    pub processor: String,
    pub level: String,
    /// Of the compiler, and of the peers in Rust.
    pub rust: Vec<String>,
    pub jobs: BTreeMap<String, Record>,
    #[serde(default)]
    pub sweep: Vec<Cell>,
}

fn folder() -> PathBuf {
    crate::root().join("benches/results")
}

fn rust_versions() -> Result<Vec<String>> {
    let lock = fs::read_to_string(crate::root().join("benches/Cargo.lock"))?;
    let version = |name| {
        let (_, rest) = lock.split_once(&format!("name = \"{name}\"\nversion = \""))?;
        Some(format!("{name} {}", rest.split_once('"')?.0))
    };
    let compiler = command("rustc", "--version").read()?;
    let compiler = compiler.split(" (").take(1).map(String::from);
    Ok(compiler.chain(CRATES.into_iter().filter_map(version)).collect())
}

impl Column {
    fn read(path: &Path) -> Result<Self> {
        serde_json::from_str(&fs::read_to_string(path)?)
            .with_context(|| format!("in {}", path.display()))
    }

    /// Every recorded column, with each processor's widest level first.
    pub fn all() -> Result<Vec<Self>> {
        let files = fs::read_dir(folder())?.map(|entry| Ok(entry?.path()));
        let mut files = files.collect::<Result<Vec<_>>>()?;
        files.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
        let mut columns = files.iter().map(|path| Self::read(path)).collect::<Result<Vec<_>>>()?;
        columns.sort_by_key(|column| {
            (column.processor.clone(), column.level != "avx512", column.level.clone())
        });
        Ok(columns)
    }

    /// Puts a job's record in place of its last one.
    pub fn keep(processor: &str, job: &str, record: Record) -> Result<()> {
        let level = record.level.clone();
        Self::change(processor, &level, |column| _ = column.jobs.insert(job.into(), record))
    }

    /// Puts the cells of a whole sweep in place of the last one's.
    pub fn keep_sweep(processor: &str, cells: &[Cell]) -> Result<()> {
        Self::change(processor, &cells[0].level, |column| column.sweep = cells.to_vec())
    }

    fn change(processor: &str, level: &str, change: impl FnOnce(&mut Self)) -> Result<()> {
        let words = processor
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let name = Vec::from_iter(words.chain([level])).join("-").to_lowercase();
        let path = folder().join(name + ".json");
        let kept = if path.exists() { Self::read(&path)? } else { Self::default() };
        let (processor, level) = (processor.into(), level.into());
        let mut column = Self { processor, level, rust: rust_versions()?, ..kept };
        change(&mut column);
        fs::create_dir_all(folder())?;
        Ok(fs::write(path, serde_json::to_string(&column)? + "\n")?)
    }

    pub fn heading(&self) -> String {
        let level = self.level.replace("avx512", "AVX-512").replace("avx2", "AVX2");
        format!("{}, {level}", self.processor)
    }

    pub fn python_versions(&self) -> BTreeSet<&str> {
        self.jobs.values().flat_map(|record| &record.versions).map(String::as_str).collect()
    }
}
