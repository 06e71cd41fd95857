//! `cargo xtask screenshot`: `docs/report.png`, the top of the report that the README asks for.

use std::env;
use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result};

use crate::process::{Run, cargo, command};

const ARGUMENTS: &str =
    "pca docs/data/penguins.csv --scale --ignore year --missing drop --group species --report";

/// The window holds the summary and the first two pictures. Chromium's sandbox does not start in
/// most containers, and this page is our own and has no script.
const FLAGS: &str = "--headless --window-size=1160,1075 --hide-scrollbars --no-sandbox \
    --disable-gpu --disable-background-networking";

pub fn run() -> Result<()> {
    let (chromium, folder) = (chromium()?, tempfile::tempdir()?);
    let (page, picture) = (folder.path().join("penguins.html"), folder.path().join("report.png"));
    let mut program = match env::var_os("HOTELLING") {
        Some(path) => command(path, ""),
        None => cargo("run --quiet --package hotelling-cli --"),
    };
    program.args(ARGUMENTS.split(' ')).arg(&page).read()?;

    let mut browser = command(chromium, FLAGS);
    browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    browser.arg(format!("--screenshot={}", picture.display())).arg(&page).read()?;
    let path = crate::root().join("docs/report.png");
    fs::write(&path, fs::read(picture).context("Chromium took no screenshot")?)?;
    println!("wrote {}", path.display());
    Ok(())
}

fn chromium() -> Result<OsString> {
    let mut usual = ["chromium", "google-chrome", "chromium-browser"].into_iter();
    let found = || usual.find(|name| command(name, "--version").read().is_ok()).map(Into::into);
    env::var_os("CHROMIUM").or_else(found).context("install Chromium, or name it in CHROMIUM")
}

#[test]
fn the_readme_shows_the_command_of_the_screenshot() {
    assert!(include_str!("../../README.md").contains(ARGUMENTS));
}
