//! Every check that a change must pass, quickest first.

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::process::{Run, cargo, task};

/// Which checks to run.
#[derive(Debug, clap::Args)]
pub struct Options {
    /// The steps to run [default: all]
    steps: Vec<Step>,
    /// A step to leave out
    #[arg(long, value_name = "STEP")]
    except: Option<Step>,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum Step {
    /// Check the formatting
    Format,
    /// Run clippy on all code and tests, with warnings denied
    Clippy,
    /// Type-check the library with no feature, and with each alone
    Features,
    /// Build the API docs, with warnings denied
    Docs,
    /// Run the tests
    Test,
    /// Check the figures and the reproduced numbers
    Figures,
    /// Check that the solved labs pass, and that the empty ones fail
    Labs,
    /// Build the book, check its scripts, and use its pages in headless Chromium
    Browser,
    /// Build the Python package, and run ruff, mypy and pytest
    Python,
    /// Package the crates, and build each from its package
    Package,
    /// Build for other machines, and run there what can be emulated
    Targets,
}

/// Runs the steps, all of them even if one fails, and prints how each went.
pub fn run(options: &Options) -> Result<()> {
    let steps = if options.steps.is_empty() { Step::value_variants() } else { &options.steps };
    let steps = Vec::from_iter(steps.iter().filter(|&&step| Some(step) != options.except));
    let (mut summary, mut failures) = (String::new(), 0);
    for step in &steps {
        let (name, start) = (format!("{step:?}").to_lowercase(), Instant::now());
        eprintln!("\n== {name}");
        let result = step.run();
        failures += usize::from(result.is_err());
        let outcome = result.map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into());
        summary += &format!("\n{name:<9}{:>5} s  {outcome}", start.elapsed().as_secs());
    }
    println!("{summary}");
    ensure!(failures == 0, "{failures} of {} steps failed", steps.len());
    Ok(())
}

impl Step {
    fn run(self) -> Result<()> {
        match self {
            Self::Format => in_each_workspace("fmt --all --check"),
            Self::Clippy => in_each_workspace(
                "clippy --quiet --workspace --all-targets --all-features -- -D warnings",
            ),
            Self::Features => ["", "std", "rayon", "serde"].iter().try_for_each(|feature| {
                cargo("clippy --quiet --package hotelling --no-default-features")
                    .args(["--features", feature, "--", "-D", "warnings"])
                    .run()
            }),
            Self::Docs => cargo("doc --quiet --workspace --all-features --no-deps")
                .env("RUSTDOCFLAGS", "-D warnings")
                .run(),
            Self::Test => cargo("test --workspace").run(),
            Self::Figures => task("figures --check").run(),
            Self::Labs => task("labs --check").run(),
            Self::Browser => task("browser").run(),
            Self::Python => task("python").run(),
            Self::Package => crate::package::check(),
            Self::Targets => task("targets").run(),
        }
    }
}

/// Runs cargo in the main workspace, and in that of the benchmarks.
fn in_each_workspace(words: &str) -> Result<()> {
    let directories = [crate::root(), crate::root().join("benches")];
    let mut workspaces = directories.iter().filter(|path| path.join("Cargo.toml").exists());
    workspaces.try_for_each(|directory| cargo(words).current_dir(directory).run())
}
