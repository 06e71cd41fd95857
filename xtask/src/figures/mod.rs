//! `cargo xtask figures`: the figures of the docs, and the numbers of the two texts they follow.

mod data;
mod draw;
mod numbers;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;

use data::{Data, Originals, Photo, Weather};
use draw::FIGURES;

/// The folder, beside the figures, of the forms that the book shows on a phone.
pub const NARROW_FOLDER: &str = "narrow";
/// The width of those forms.
pub const PHONE: f64 = 360.0;

#[derive(Debug, Default, clap::Args)]
pub struct Options {
    /// Draw only this figure
    #[arg(value_parser = PossibleValuesParser::new(FIGURES.iter().map(draw::Figure::name)))]
    name: Option<String>,
    /// Write here, not to docs/figures (or to target/figures, with the paper's own data)
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Fetch the paper's own data with curl, and fail unless its numbers come out
    #[arg(long)]
    download: bool,
    /// A local copy of the paper's weather: GeoSphere's JSON, or a table with its column names
    #[arg(long, value_name = "FILE")]
    weather: Option<PathBuf>,
    /// A local copy of the paper's photograph, at full size
    #[arg(long, value_name = "FILE")]
    photo: Option<PathBuf>,
    /// Write nothing, and fail if the numbers in the docs are stale
    #[arg(long, exclusive = true)]
    check: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let root = crate::root();
    run_in(options, &root.join("docs"), &root.join("target"), &Originals::published())
}

fn run_in(options: &Options, docs: &Path, target: &Path, originals: &Originals) -> Result<()> {
    let data = load(options, &target.join("paper-data"), originals)?;
    if options.check {
        let claims = numbers::claims(&data)?;
        numbers::ensure_agreement(&claims)?;
        return check(&numbers::files(&data, &claims, docs)?);
    }
    let has_originals = data.weather.origin.is_original() || data.photo.origin.is_original();
    let usual = if has_originals { target } else { docs }.join("figures");
    let out = options.out.as_deref().unwrap_or(&usual);

    let is_wanted = |name| options.name.as_deref().is_none_or(|wanted| wanted == name);
    for figure in FIGURES.iter().filter(|figure| is_wanted(figure.name())) {
        let [wide, narrow] =
            figure.render(&data).with_context(|| format!("cannot draw {}", figure.file))?;
        write(&out.join(figure.file), &wide)?;
        write(&out.join(NARROW_FOLDER).join(figure.file), &narrow)?;
    }
    if options.name.is_some() && !has_originals {
        return Ok(());
    }

    let claims = numbers::claims(&data)?;
    let table = numbers::markdown(&claims);
    if has_originals || options.out.is_some() {
        write(&out.join("numbers.md"), table.as_bytes())?;
        write(&out.join(numbers::BOSTON_TABLE), numbers::boston_table(&data)?.as_bytes())?;
    } else {
        for (path, contents) in numbers::files(&data, &claims, docs)? {
            write(&path, contents.as_bytes())?;
        }
    }
    println!("\n{table}");
    numbers::ensure_agreement(&claims)
}

/// Each data set from the file that was named, else from its download, else its stand-in.
fn load(options: &Options, cache: &Path, originals: &Originals) -> Result<Data> {
    let weather = match &options.weather {
        Some(path) => Weather::original(path)?,
        None if options.download => originals.weather(cache)?,
        None => Weather::stand_in()?,
    };
    let photo = match &options.photo {
        Some(path) => Photo::original(path)?,
        None if options.download => originals.photo(cache)?,
        None => Photo::stand_in()?,
    };
    Ok(Data { weather, photo, boston: data::boston()? })
}

/// Fails unless each file has the given contents.
fn check(files: &[(PathBuf, String)]) -> Result<()> {
    for (path, fresh) in files {
        let stored = read(path)?;
        let is_new = |line: &&str| !stored.lines().any(|old| old == *line);
        let changed: Vec<&str> = fresh.lines().filter(is_new).collect();
        ensure!(
            stored == *fresh,
            "{} is stale: run `cargo xtask figures`\n{}",
            path.display(),
            changed.join("\n")
        );
    }
    println!("The numbers in the docs are up to date.");
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    println!("wrote {}", path.display());
    Ok(())
}
