//! `cargo xtask book`: the docs as a static site, with the course's live figures.
//!
//! The site mirrors the repository's folders, so a relative link keeps its meaning. `site.rs`
//! follows the links, `markdown.rs` and `source.rs` turn a file into HTML, and `page.rs` frames it.

pub mod browser;
mod formula;
mod links;
mod markdown;
mod modules;
mod page;
mod picture;
mod search;
mod sections;
mod serve;
mod site;
mod source;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use modules::Modules;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Write here [default: target/book]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then show the book at a loopback address, until interrupted
    #[arg(long)]
    serve: bool,
    /// The port of that address; 0 takes any free one
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
    /// Keep the still figures, and compile no WebAssembly
    #[arg(long)]
    still: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let modules = if options.still { None } else { Modules::if_possible()? };
    let out = options.out.clone().map_or_else(fresh_folder, Ok)?;
    write(&out, modules.as_ref())?;
    if options.serve {
        let server = serve::Server::bind(options.port)?;
        println!("The book is at {}. Press Ctrl-C to stop.", server.address);
        server.serve(&out);
    }
    Ok(())
}

/// The usual folder, without the pages of an earlier build.
fn fresh_folder() -> Result<PathBuf> {
    let folder = crate::root().join("target/book");
    if folder.exists() {
        fs::remove_dir_all(&folder)
            .with_context(|| format!("cannot clear {}", folder.display()))?;
    }
    Ok(folder)
}

/// Nothing is written unless every page is sound.
fn write(out: &Path, modules: Option<&Modules>) -> Result<()> {
    let files = site::build(&crate::root(), modules)?;
    for (name, bytes) in &files {
        let path = out.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(out));
        let written = written.and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!(
        "Wrote {} files. The book starts at {}.",
        files.len(),
        out.join("index.html").display()
    );
    Ok(())
}
