//! `cargo xtask python`: the Python package, built, checked and tested in an environment of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};

use crate::process::{Run, command};

const PACKAGE: &str = "crates/python";

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Also install Spark and run its tests, which need Java
    #[arg(long)]
    spark: bool,
    /// Test an optimised build, which takes some minutes longer
    #[arg(long)]
    release: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = crate::root().join("target/python");
    let python = Environment::with_tools(&folder.join("environment"))?;
    python.module("ruff format --check").run()?;
    python.module("ruff check").run()?;

    // The wheel is built from the source distribution, so that a file missing from that is found.
    let wheels = folder.join("wheels");
    if wheels.exists() {
        fs::remove_dir_all(&wheels)?;
    }
    let profile = if options.release { "release" } else { "dev" };
    let mut build = python.in_package("maturin build --quiet --sdist --profile");
    build
        .arg(profile)
        .arg("--out")
        .arg(&wheels)
        .env("CARGO_TARGET_DIR", crate::root().join("target"))
        // Otherwise the unpacked files have an old date, and cargo takes an earlier build for theirs.
        .env("SOURCE_DATE_EPOCH", UNIX_EPOCH.elapsed()?.as_secs().to_string());
    build.run()?;
    let mut files = fs::read_dir(&wheels)?.filter_map(|entry| Some(entry.ok()?.path()));
    let wheel = files.find(|path| path.extension() == Some("whl".as_ref())).context("no wheel")?;
    python.module("pip uninstall --quiet --yes hotelling-pca").read()?;
    let extras = if options.spark { "[dask,spark]" } else { "[dask]" };
    python.install().arg(format!("{}{extras}", wheel.display())).run()?;

    python.in_package("mypy --cache-dir").arg(folder.join("mypy")).run()?;
    let mut tests = python.in_package("pytest --quiet -p no:cacheprovider");
    tests.args(options.spark.then_some(["-m", ""]).into_iter().flatten()).run()
}

/// The interpreter of a virtual environment.
struct Environment(PathBuf);

impl Environment {
    fn with_tools(folder: &Path) -> Result<Self> {
        let (system, own) = if cfg!(windows) {
            ("python", "Scripts/python.exe")
        } else {
            ("python3", "bin/python")
        };
        let python = Self(folder.join(own));
        if !python.0.exists() {
            command(system, "-m venv").arg(folder).run()?;
        }
        // The first that knows groups of dependencies.
        python.install().arg("pip>=25.1").run()?;
        let groups =
            ["test", "check"].map(|name| format!("--group={PACKAGE}/pyproject.toml:{name}"));
        python.install().args(groups).run()?;
        Ok(python)
    }

    fn module(&self, words: &str) -> Command {
        let mut command = command(&self.0, &format!("-m {words}"));
        command.env("RUFF_NO_CACHE", "true").env_remove("PYTHONPATH");
        command
    }

    fn in_package(&self, words: &str) -> Command {
        let mut command = self.module(words);
        command.current_dir(crate::root().join(PACKAGE));
        command
    }

    fn install(&self) -> Command {
        self.module("pip install --quiet --no-compile --disable-pip-version-check --retries 10")
    }
}
