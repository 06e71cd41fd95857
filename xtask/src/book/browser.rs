//! `cargo xtask browser`: checks the book's scripts, and uses its pages in headless Chromium.
//!
//! The tests are in `crates/web/browser`. They note what each figure showed, and the same figures
//! are then computed here, natively. The page for a table is compared with the program itself.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use hotelling_web::{FIGURES, Live, Photograph};
use serde::Deserialize;

use super::modules::Modules;
use super::serve::Server;
use crate::process::{Run, cargo, command};

/// WebAssembly has no fused multiply-add, and iterations stop at a tolerance of about this size.
const TOLERANCE: f64 = 1e-6;

/// Every chapter with a live figure loads their module, so it must stay small.
const MOST_BYTES: u64 = 1_000_000;

/// What the tests saw.
#[derive(Deserialize)]
struct Seen {
    frames: Vec<SeenFrame>,
    photographs: Vec<SeenPhotograph>,
}

#[derive(Deserialize)]
struct SeenFrame {
    name: String,
    values: Vec<f64>,
    numbers: Vec<f64>,
}

/// `original` and `rebuilt` are the names of files of pixels.
#[derive(Deserialize)]
struct SeenPhotograph {
    width: usize,
    height: usize,
    length: usize,
    caption: String,
    original: String,
    rebuilt: String,
}

pub fn run() -> Result<()> {
    let (root, book) = (crate::root(), super::fresh_folder()?);
    super::write(&book, Some(&Modules::build()?))?;
    let bytes = fs::metadata(book.join("assets/figures_bg.wasm"))?.len();
    ensure!(bytes < MOST_BYTES, "the chapters' module has {bytes} bytes, over {MOST_BYTES}");
    let program =
        std::env::var_os("HOTELLING").map_or_else(build_program, |path| Ok(path.into()))?;
    let server = Server::bind(0)?;
    let address = server.address.clone();
    std::thread::spawn(move || server.serve(&book));

    let notes = root.join("target/browser");
    let _ = fs::remove_dir_all(&notes);
    fs::create_dir_all(&notes)?;
    for words in ["ci --no-audit --no-fund", "run --silent check", "test --silent"] {
        let mut npm = command("npm", words);
        npm.current_dir(root.join("crates/web")).env("BOOK", &address).env("NOTES", &notes);
        npm.env("HOTELLING", &program).run()?;
    }
    compare(&notes)
}

/// The tests' build has the program in it, so CI compiles nothing for this.
fn build_program() -> Result<PathBuf> {
    cargo("test --quiet --workspace --no-run").run()?;
    Ok(crate::root().join("target/debug/hotelling"))
}

fn compare(notes: &Path) -> Result<()> {
    let seen: Seen = serde_json::from_slice(&fs::read(notes.join("seen.json"))?)?;
    for figure in &FIGURES {
        ensure!(
            seen.frames.iter().any(|frame| frame.name == figure.name),
            "no test of {}",
            figure.name
        );
    }
    ensure!(!seen.photographs.is_empty(), "no test of the photograph");
    seen.frames.iter().try_for_each(compare_frame)?;
    seen.photographs.iter().try_for_each(|photograph| compare_photograph(photograph, notes))?;
    println!("{} frames agree with the native ones.", seen.frames.len() + seen.photographs.len());
    Ok(())
}

fn compare_frame(SeenFrame { name, values, numbers }: &SeenFrame) -> Result<()> {
    let mut live = Live::new(name).map_err(|error| anyhow!(error))?;
    live.restore(values).map_err(|error| anyhow!(error))?;
    let native = live.numbers();
    let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= TOLERANCE * a.abs().max(1.0);
    ensure!(
        native.len() == numbers.len() && native.iter().zip(numbers).all(is_close),
        "at {values:?}, {name} gave {numbers:?} in the browser and {native:?} here"
    );
    Ok(())
}

fn compare_photograph(seen: &SeenPhotograph, notes: &Path) -> Result<()> {
    let photograph =
        Photograph::new(&fs::read(notes.join(&seen.original))?, seen.width, seen.height);
    let (native, caption) = photograph.map_err(|error| anyhow!(error))?.rebuild(seen.length);
    ensure!(caption == seen.caption, "the browser said {:?}, and not {caption:?}", seen.caption);
    let shown = fs::read(notes.join(&seen.rebuilt))?;
    let is_close = |(a, b): (&u8, &u8)| a.abs_diff(*b) <= 1;
    let agrees = native.len() == shown.len() && native.iter().zip(&shown).all(is_close);
    ensure!(agrees, "{} differs from the native picture", seen.rebuilt);
    Ok(())
}
