//! Runs Hotelling and its peers in turn, checks that they agree, and rewrites the table of speeds.

mod record;
mod report;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::process::{Run, cargo, command};
use record::Record;

/// What to measure, and how.
#[derive(Debug, clap::Args)]
pub struct Options {
    /// The jobs to run; the others keep their last results [default: all]
    jobs: Vec<String>,
    /// Threads for every contender
    #[arg(long, default_value_t = 2)]
    threads: usize,
    /// Turns that each contender gets; its best median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// A Python with numpy, scipy and scikit-learn
    #[arg(long, default_value = "python3")]
    python: PathBuf,
}

/// Runs the jobs, and rewrites docs/performance.md once every job has all its peers' results.
pub fn run(options: &Options) -> Result<()> {
    let benches = crate::root().join("benches");
    cargo("build --release --quiet --target-dir target").current_dir(&benches).run()?;
    let program = benches.join("target/release/hotelling-benches");
    let all = command(&program, "").read()?;
    let all: Vec<&str> = all.lines().collect();
    for job in &options.jobs {
        ensure!(
            all.contains(&job.as_str()),
            "there is no job {job}; choose from {}",
            all.join(", ")
        );
    }
    let imports =
        command(&options.python, "-c").arg("import sklearn").stderr(Stdio::null()).status();
    let has_python = imports.is_ok_and(|status| status.success());

    let folder = crate::root().join(format!("target/bench-{}-threads", options.threads));
    fs::create_dir_all(&folder)?;
    let saved = |job: &str| folder.join(format!("{job}.json"));
    println!("{}", report::HEADER);
    for job in all
        .iter()
        .filter(|job| options.jobs.is_empty() || options.jobs.iter().any(|asked| asked == *job))
    {
        let round = || options.round(&program, job, &folder, has_python);
        let best = (1..options.rounds)
            .try_fold(round()?, |best, _| round().map(|next| best.with_best_of(&next)))?;
        println!("{}", report::row(&best));
        if has_python {
            fs::write(saved(job), serde_json::to_string(&best)?)?;
        }
    }
    let Ok(records) = all.iter().map(|job| Record::read(&saved(job))).collect::<Result<Vec<_>>>()
    else {
        eprintln!("The docs are unchanged: they need every job, and --python with scikit-learn.");
        return Ok(());
    };
    report::write(&records, options.threads)
}

impl Options {
    /// One turn for each contender.
    fn round(&self, program: &Path, job: &str, folder: &Path, has_python: bool) -> Result<Record> {
        let path = folder.join("job.json");
        self.with_threads(command(program, job).arg(folder)).read()?;
        if Record::read(&path)?.python.is_some() {
            if has_python {
                self.with_threads(command(&self.python, "benches/peers.py").arg(folder)).read()?;
            }
            fs::remove_file(folder.join("data.bin"))?;
        }
        let record = Record::read(&path)?;
        record.check_answers().with_context(|| format!("in the job {job}"))?;
        Ok(record)
    }

    /// Also lets OpenBLAS choose its best kernel, whatever the environment says.
    fn with_threads<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        let variables = ["RAYON_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"];
        command.envs(variables.map(|name| (name, self.threads.to_string())));
        command.env_remove("OPENBLAS_CORETYPE").env_remove("OPENBLAS_L2_SIZE")
    }
}
