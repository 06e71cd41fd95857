//! The check that each published crate builds from its package.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::process::{Run, cargo};

/// These read files outside their own folders, or are not installed from crates.io.
const UNPUBLISHED: [&str; 6] = [
    "hotelling-glue",
    "hotelling-labs",
    "hotelling-python",
    "hotelling-testkit",
    "hotelling-web",
    "xtask",
];

pub fn check() -> Result<()> {
    forget_earlier_packages()?;
    cargo("package --quiet --workspace --allow-dirty")
        .args(UNPUBLISHED.iter().flat_map(|name| ["--exclude", name]))
        // A package has none of the workspace's profiles, and debug information is slow.
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .run()
}

/// Cargo serves the packages to each other from a temporary registry, and takes a version for
/// unchanging. So it would build today's crates against those that an earlier check unpacked.
fn forget_earlier_packages() -> Result<()> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo"))).context("no home folder")?;
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    // The folder of a registry is named after its host, and a temporary one has none.
    let temporary = entries(home.join("registry/src"))
        .filter(|registry| registry.file_name().to_string_lossy().starts_with('-'));
    for package in temporary.flat_map(|registry| entries(registry.path())) {
        let folder = package.file_name().to_string_lossy().into_owned();
        let name = folder.strip_suffix(concat!("-", env!("CARGO_PKG_VERSION")));
        if let Some(name) = name.filter(|name| name.starts_with("hotelling")) {
            fs::remove_dir_all(package.path())?;
            cargo("clean --quiet --package").arg(name).read()?;
        }
    }
    Ok(())
}
