//! Fetches the paper's own data with `curl`, since a TLS crate would bring C into the workspace.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::weather::PARAMETERS;
use super::{Photo, Weather};

/// The addresses of the paper's weather table and photograph.
#[derive(Debug)]
pub struct Originals {
    pub weather: String,
    pub photo: String,
}

impl Originals {
    pub fn published() -> Self {
        let archive = "https://dataset.api.hub.geosphere.at/v1/station/historical/klima-v2-1d";
        let krems_in_2024 = "station_ids=3805&start=2024-01-01&end=2024-12-31";
        Self {
            weather: format!("{archive}?parameters={}&{krems_in_2024}", PARAMETERS.join(",")),
            photo: "https://dictionaryofml.org/demoassets/oetscher.jpg".to_owned(),
        }
    }

    pub fn weather(&self, cache: &Path) -> Result<Weather> {
        fetch(&self.weather, cache, "krems-2024.json", Weather::original)
    }

    pub fn photo(&self, cache: &Path) -> Result<Photo> {
        fetch(&self.photo, cache, "oetscher.jpg", Photo::original)
    }
}

/// Reads `file` in `cache`, downloading it first if need be. Only a download that can be read is
/// kept, so a failure never spoils the next attempt.
fn fetch<T>(url: &str, cache: &Path, file: &str, read: fn(&Path) -> Result<T>) -> Result<T> {
    let kept = cache.join(file);
    if kept.exists() {
        println!("using {}; delete it to download it again", kept.display());
        return read(&kept);
    }
    fs::create_dir_all(cache).with_context(|| format!("cannot make {}", cache.display()))?;
    let staging = tempfile::tempdir_in(cache)?;
    let staged = staging.path().join(file);
    let data = curl(url, &staged).and_then(|()| read(&staged));
    let data = data.with_context(|| format!("cannot download {url}"))?;
    fs::rename(staged, kept)?;
    Ok(data)
}

fn curl(url: &str, destination: &Path) -> Result<()> {
    let output = Command::new("curl")
        .args(["--fail", "--silent", "--show-error", "--location", "--noproxy", "127.0.0.1"])
        .args(["--max-time", "300", "--max-filesize", "100M", "--url", url, "--output"])
        .arg(destination)
        .output()
        .context("cannot run curl: install it, or give local copies with --weather and --photo")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}
