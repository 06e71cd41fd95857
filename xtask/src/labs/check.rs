//! `cargo xtask labs --check`: the labs' tests pass what is right, and fail what is empty or wrong.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::variants::{self, CHOICE, Variant};
use super::{Form, write};
use crate::process::{Run, cargo};

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let passed = Command::new(build(folder, Form::Solved)?).output()?;
    let report = String::from_utf8(passed.stdout)?;
    ensure!(passed.status.success(), "the solved labs must pass:\n{report}");
    ensure!(folder.join("Solved/figure-2.svg").exists(), "the last test drew no figure");

    let all = tests_that_ended(&report, "ok");
    let modules = all.iter().filter_map(|test| test.split("::").next());
    let labs = BTreeSet::from_iter(modules.filter(|module| module.starts_with("lab")));
    check_empty(&build(folder, Form::Empty)?, &all, &labs)?;
    println!("All {} tests of the labs pass when solved, and fail when empty.", all.len());
    check_variants(&build(folder, Form::Varied)?, &labs)
}

/// Writes one form of the crate, and returns the program that runs its tests.
fn build(folder: &Path, form: Form) -> Result<PathBuf> {
    let dir = folder.join(format!("{form:?}"));
    write(&dir, form)?;
    let messages = cargo("test --offline --no-run --message-format json-render-diagnostics")
        .current_dir(&dir)
        .env("CARGO_TARGET_DIR", dir.join("target"))
        .envs([("CARGO_PROFILE_DEV_DEBUG", "false"), ("CARGO_INCREMENTAL", "0")])
        .read()?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut tests = messages.filter(|message| message["profile"]["test"] == true);
    tests.find_map(|test| Some(test["executable"].as_str()?.into())).context("no tests were built")
}

/// Every test must fail, and each lab must stop at a `todo!` of its own, not only an earlier lab's.
fn check_empty(program: &Path, all: &BTreeSet<&str>, labs: &BTreeSet<&str>) -> Result<()> {
    let report = String::from_utf8(Command::new(program).output()?.stdout)?;
    ensure!(*all == tests_that_ended(&report, "FAILED"), "an empty lab must fail:\n{report}");
    for lab in labs {
        let mut failures = report.split("\n---- ").filter(|failure| failure.starts_with(lab));
        let own_todo = format!("not yet implemented: src/{lab}.rs");
        ensure!(failures.any(|failure| failure.contains(&own_todo)), "{lab} asks nothing");
    }
    Ok(())
}

fn check_variants(program: &Path, labs: &BTreeSet<&str>) -> Result<()> {
    let (mut wrong, mut right, mut faults) = (0, 0, Vec::new());
    for lab in labs {
        for variant in variants::of(lab)? {
            *if variant.advice.is_some() { &mut wrong } else { &mut right } += 1;
            faults.extend(check_variant(program, lab, &variant).err().map(|e| e.to_string()));
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n\n"));
    println!("{wrong} wrong solutions fail with their advice, and {right} other right ones pass.");
    Ok(())
}

/// A wrong variant must fail in its own lab. A right one must also serve the labs that call it.
fn check_variant(program: &Path, lab: &str, Variant { name, advice, .. }: &Variant) -> Result<()> {
    let mut tests = Command::new(program);
    tests.env(CHOICE, name).env("RUST_BACKTRACE", "0").args(advice.as_ref().map(|_| lab));
    let output = tests.output()?;
    let report = String::from_utf8(output.stdout)?;
    let failures = report.split_once("\nfailures:").unwrap_or_default().1;
    if let Some(advice) = advice {
        ensure!(!output.status.success(), "{name}: it passes");
        ensure!(failures.contains(advice), "{name}: no test says \"{advice}\":{failures}");
    } else {
        ensure!(output.status.success(), "{name}: it fails:{failures}");
    }
    Ok(())
}

fn tests_that_ended<'a>(output: &'a str, outcome: &str) -> BTreeSet<&'a str> {
    let results = output.lines().filter_map(|line| line.strip_prefix("test ")?.split_once(" ... "));
    results.filter(|&(_, ended)| ended == outcome).map(|(name, _)| name).collect()
}
