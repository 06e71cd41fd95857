//! `cargo xtask labs`: the course's labs as a crate of the student's own.
//!
//! `crates/labs` is the one source. Each solution there stands between two comments, and the empty
//! form has a `todo!` in its place, with the words of the first comment as its message.

mod check;
mod variants;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

const START: &str = "// Solution: ";
const END: &str = "// End of solution";
const WEATHER: &str = "weather-greensboro.csv";

/// The empty `[workspace]` lets the crate build even inside another project's folder.
const MANIFEST: &str = r#"[package]
name = "labs"
version = "0.1.0"
edition = "2024"
publish = false

[lib]
doctest = false

[[bin]]
name = "hint"
path = "src/hint.rs"
test = false

[workspace]
"#;

/// Until a lab is written, its arguments and imports are unused.
const QUIET: &str = "\n[lints.rust]\nunused = { level = \"allow\", priority = -1 }\n";

#[derive(Debug, clap::Args)]
pub struct Options {
    /// A new or empty folder for the crate
    #[arg(required_unless_present = "check")]
    dir: Option<PathBuf>,
    /// Write the solutions too
    #[arg(long)]
    solved: bool,
    /// Fail unless the labs' tests pass every right solution, and fail the empty and wrong ones
    #[arg(long, exclusive = true)]
    check: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Form {
    Empty,
    Solved,
    /// Solved, with all the [`variants`] beside each solution.
    Varied,
}

pub fn run(options: &Options) -> Result<()> {
    let Some(dir) = &options.dir else { return check::run() };
    write(dir, if options.solved { Form::Solved } else { Form::Empty })?;
    println!("The labs are in {}. Go there, and start with `cargo test lab01`.", dir.display());
    Ok(())
}

fn write(dir: &Path, form: Form) -> Result<()> {
    let is_free = !dir.exists() || fs::read_dir(dir).is_ok_and(|mut files| files.next().is_none());
    ensure!(is_free, "{} is in use, and may hold your work: name a new folder", dir.display());
    let files = files(form)?;
    fs::create_dir_all(dir.join("src"))
        .with_context(|| format!("cannot make {}", dir.display()))?;
    for (name, text) in files {
        let path = dir.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// The name and the text of each file of the crate.
fn files(form: Form) -> Result<Vec<(String, String)>> {
    let (root, labs) = (crate::root(), crate::root().join("crates/labs"));
    let read = |path: PathBuf| {
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let mut files = vec![
        (
            "Cargo.toml".to_owned(),
            [MANIFEST, if form == Form::Solved { "" } else { QUIET }].concat(),
        ),
        (WEATHER.to_owned(), read(root.join("docs/data").join(WEATHER))?),
        (".rustfmt.toml".to_owned(), read(root.join(".rustfmt.toml"))?),
    ];
    for name in ["README.md", "HINTS.md", ".gitignore"] {
        files.push((name.to_owned(), read(labs.join(name))?));
    }
    for entry in fs::read_dir(labs.join("src"))? {
        let name = format!("src/{}", entry?.file_name().to_string_lossy());
        let source = read(labs.join(&name))?.replace("../../../docs/data/", "../");
        let source =
            if form == Form::Varied { variants::added_to(&source, &name)? } else { source };
        files.push((name.clone(), in_form(&source, &name, form)));
    }
    Ok(files)
}

/// The source without its markers, and in the empty form without what stands between them.
fn in_form(source: &str, file: &str, form: Form) -> String {
    let mut text = String::new();
    let mut is_solution = false;
    for line in source.lines() {
        if let Some((indent, task)) = line.split_once(START) {
            is_solution = true;
            if form == Form::Empty {
                text += &format!("{indent}todo!(\"{file}: {task}\")\n");
            }
        } else if line.trim() == END {
            is_solution = false;
        } else if !is_solution || form != Form::Empty {
            text += &format!("{line}\n");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_empty_form_has_a_todo_in_place_of_each_solution() {
        let source = "fn f() {\n    // Solution: add\n    1 + 1\n    // End of solution\n}\n";
        assert_eq!(in_form(source, "a.rs", Form::Empty), "fn f() {\n    todo!(\"a.rs: add\")\n}\n");
        assert_eq!(in_form(source, "a.rs", Form::Solved), "fn f() {\n    1 + 1\n}\n");
    }

    #[test]
    fn a_students_work_is_never_overwritten() {
        let dir = tempfile::tempdir().unwrap();
        write(dir.path(), Form::Empty).unwrap();
        let lab = dir.path().join("src/lab01_covariance.rs");
        fs::write(&lab, "mine").unwrap();
        assert!(write(dir.path(), Form::Solved).unwrap_err().to_string().contains("in use"));
        assert_eq!(fs::read_to_string(lab).unwrap(), "mine");
    }
}
