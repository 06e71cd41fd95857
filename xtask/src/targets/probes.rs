//! The two programs of `xtask/probes`: a WebAssembly module and a firmware image.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use hotelling_io::{ReadOptions, Source, Table};

use super::toolchain::{Toolchain, require};
use super::{Proof, answer};
use crate::process::{Run, command};

/// WebAssembly has no fused multiply-add and narrower vectors, so it rounds differently. The
/// numbers are below 10, and a component moves by about ε·λ₁ over the gap to its neighbour.
const TOLERANCE: f64 = 1e-12;

/// Fits the weather table under Node, with a module built with `flags`.
pub fn wasm(toolchain: &Toolchain, flags: &str) -> Result<Proof> {
    require("node")?;
    let target = "wasm32-unknown-unknown";
    build(toolchain, "wasm", target)?.env("RUSTFLAGS", flags).run()?;
    let module = built(toolchain, target, "wasm.wasm");

    let source = Source::open(crate::root().join("docs/data/weather-greensboro.csv"))?;
    let x = Table::open(source, &ReadOptions::default())?.read::<f64>()?.into_matrix();
    let table = toolchain.output().join("weather.json");
    fs::write(&table, serde_json::to_string(&Vec::from_iter(x.iter_rows()))?)?;
    let printed = command("node", "xtask/probes/wasm/run.mjs").args([&module, &table]).read()?;

    let native = answer::answer(x.as_slice(), x.rows(), x.columns())?;
    let difference = compare(&serde_json::from_str::<Vec<f64>>(&printed)?, &native)?;
    Ok(Proof::Ran(format!(
        "the weather table under Node, within {difference:.1e} of native; the module has {} kB",
        fs::metadata(module)?.len().div_ceil(1000)
    )))
}

/// The largest difference between two answers, if they agree.
fn compare(found: &[f64], native: &[f64]) -> Result<f64> {
    ensure!(found.len() == native.len(), "{} numbers, not {}", found.len(), native.len());
    found.iter().zip(native).try_fold(0.0, |largest, (found, native)| {
        let difference = (found - native).abs();
        ensure!(difference <= TOLERANCE, "the module gives {found} where native gives {native}");
        Ok(difference.max(largest))
    })
}

/// Links the firmware, which succeeds only if it fits its memory and cannot allocate.
pub fn firmware(toolchain: &Toolchain, target: &str) -> Result<()> {
    let flags = "-C link-arg=-Tlink.x -C link-arg=-Lfirmware";
    build(toolchain, "firmware", target)?.env("RUSTFLAGS", flags).run()
}

fn build(toolchain: &Toolchain, probe: &str, target: &str) -> Result<Command> {
    let probes = crate::root().join("xtask/probes");
    fs::copy(crate::root().join("Cargo.lock"), probes.join("Cargo.lock"))?;
    let mut cargo = toolchain.cargo_for(target, &format!("build --release --package {probe}"))?;
    cargo.current_dir(probes);
    Ok(cargo)
}

fn built(toolchain: &Toolchain, target: &str, file: &str) -> PathBuf {
    toolchain.output().join(target).join("release").join(file)
}

#[test]
fn a_short_wrong_or_undefined_answer_does_not_match() {
    assert_eq!(compare(&[1.0, 1e-13], &[1.0, 0.0]).unwrap(), 1e-13);
    for wrong in [&[1.0][..], &[1.0, 1e-11], &[f64::NAN, 0.0]] {
        assert!(compare(wrong, &[1.0, 0.0]).is_err(), "{wrong:?}");
    }
}
