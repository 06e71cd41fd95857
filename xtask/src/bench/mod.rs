//! Races Hotelling against its peers, checks that they agree, and rewrites the tables of speeds.

mod column;
mod record;
mod report;
mod sweep;
mod words;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, path};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::process::{Run, cargo, command};
use column::Column;
use record::Record;
use sweep::Cell;

/// The threads of every recorded figure.
const RECORDED_THREADS: usize = 2;
/// The job that is a race for each of many tables.
const SWEEP: &str = "sweep";

/// What to measure, and how.
#[derive(Debug, clap::Args)]
pub struct Options {
    /// The jobs to run, by name or by the part before a hyphen, such as `pca` [default: all]
    jobs: Vec<String>,
    /// Only the cells of the job `sweep` whose titles have all these words, such as `d=500,f32,steep`
    #[arg(long, value_name = "WORDS", value_delimiter = ',', conflicts_with = "record")]
    cells: Vec<String>,
    /// The instruction set to hold Hotelling and the BLAS to [default: the widest]
    #[arg(long)]
    level: Option<Level>,
    /// Threads for every contender
    #[arg(long, default_value_t = RECORDED_THREADS, conflicts_with = "record")]
    threads: usize,
    /// A Python with numpy, scipy and scikit-learn; repeat it to add one with MKL or other peers
    #[arg(long)]
    python: Vec<PathBuf>,
    /// Keep the results in the column of this processor, and rewrite the docs
    #[arg(long, value_name = "PROCESSOR", requires = "python")]
    record: Option<String>,
    /// Run nothing, and rewrite the docs from the results that are kept
    #[arg(long, exclusive = true)]
    rewrite: bool,
    /// A release build of `hotelling` to time, in place of building one
    #[arg(long)]
    program: Option<PathBuf>,
}

/// The values of `HOTELLING_SIMD`.
#[derive(Debug, Clone, Copy, ValueEnum)]
enum Level {
    Avx512,
    Avx2,
    Baseline,
}

impl Level {
    /// The name for Hotelling, for OpenBLAS and for MKL, and what numpy's own loops must not use.
    fn settings(self) -> [(&'static str, &'static str); 4] {
        let [ours, openblas, mkl, numpy] = match self {
            Self::Avx512 => ["avx512", "SkylakeX", "AVX512", ""],
            Self::Avx2 => ["avx2", "Haswell", "AVX2", "X86_V4 AVX512_ICL AVX512_SPR"],
            Self::Baseline => {
                ["baseline", "Nehalem", "SSE4_2", "X86_V3 X86_V4 AVX512_ICL AVX512_SPR"]
            }
        };
        [
            ("HOTELLING_SIMD", ours),
            ("OPENBLAS_CORETYPE", openblas),
            ("MKL_ENABLE_INSTRUCTIONS", mkl),
            ("NPY_DISABLE_CPU_FEATURES", numpy),
        ]
    }
}

/// Runs the jobs and prints their rows. With `--record` it also keeps them.
pub fn run(options: &Options) -> Result<()> {
    if options.rewrite {
        return report::write();
    }
    let benches = crate::root().join("benches");
    cargo("build --release --quiet --target-dir target").current_dir(&benches).run()?;
    let racer = benches.join("target/release/hotelling-benches");
    let all = command(&racer, "").read()?;
    let all = Vec::from_iter(all.lines().chain([SWEEP]));
    let jobs = chosen(&all, &options.jobs)?;
    let program = options.program_for(&jobs)?;
    if options.python.is_empty() {
        eprintln!("Without --python, only our own solvers and the peers in Rust run.");
    }
    for job in jobs {
        if job == SWEEP {
            let cells = options.sweep(&racer)?;
            println!("\n{}", sweep::summary(&cells));
            options.record.iter().try_for_each(|name| Column::keep_sweep(name, &cells))?;
            continue;
        }
        let record =
            options.race(&racer, job, &program).with_context(|| format!("in the job {job}"))?;
        let Some(record) = record else {
            eprintln!("Skipped {job}, which needs a Python that can write its input.");
            continue;
        };
        println!("{}", report::progress(&record));
        if let Some(processor) = &options.record {
            Column::keep(processor, job, record)?;
        }
    }
    if options.record.is_some() {
        report::write()?;
    }
    Ok(())
}

/// The jobs that the names ask for, in the order in which they run.
fn chosen<'a>(all: &[&'a str], names: &[String]) -> Result<Vec<&'a str>> {
    let asks_for = |name: &String, job: &str| job == name || job.starts_with(&format!("{name}-"));
    for name in names {
        let is_known = all.iter().any(|job| asks_for(name, job));
        ensure!(is_known, "there is no job {name}; choose from {}", all.join(", "));
    }
    let is_chosen = |job: &&str| names.is_empty() || names.iter().any(|name| asks_for(name, job));
    Ok(all.iter().copied().filter(is_chosen).collect())
}

impl Options {
    /// The path of the program, which is built only if a job runs it.
    fn program_for(&self, jobs: &[&str]) -> Result<PathBuf> {
        if let Some(program) = &self.program {
            return Ok(path::absolute(program)?);
        }
        if jobs.iter().any(|job| job.starts_with("program-")) {
            cargo("build --release --quiet --package hotelling-cli --target-dir target").run()?;
        }
        Ok(crate::root().join("target/release/hotelling"))
    }

    /// The racer at a job, with the peers, the threads and the instruction set that were asked for.
    fn command(&self, racer: &Path, job: &str) -> Result<Command> {
        let mut race = Command::new(racer);
        race.arg(job).stderr(Stdio::inherit());
        if !self.python.is_empty() {
            race.env("HOTELLING_BENCH_PYTHONS", env::join_paths(&self.python)?);
        }
        let threads =
            ["RAYON_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"];
        race.envs(threads.map(|name| (name, self.threads.to_string())));
        // MKL's threads would otherwise spin for 200 ms, well into the next contender's turn.
        race.env("KMP_BLOCKTIME", "20").env_remove("OPENBLAS_L2_SIZE");
        for (name, _) in Level::Avx2.settings() {
            race.env_remove(name);
        }
        race.envs(self.level.into_iter().flat_map(Level::settings));
        Ok(race)
    }

    fn check_level(&self, level: &str) -> Result<()> {
        if let Some([(_, asked), ..]) = self.level.map(Level::settings) {
            ensure!(level == asked, "this processor ran {level}, not {asked}");
        }
        Ok(())
    }

    fn race(&self, racer: &Path, job: &str, program: &Path) -> Result<Option<Record>> {
        let printed = self.command(racer, job)?.env("HOTELLING_BENCH_PROGRAM", program).read()?;
        let Some(mut record) = serde_json::from_str::<Option<Record>>(&printed)? else {
            return Ok(None);
        };
        self.check_level(&record.level)?;
        record.compare_answers()?;
        Ok(Some(record))
    }

    /// Runs the cells that were asked for, and prints each as it ends.
    fn sweep(&self, racer: &Path) -> Result<Vec<Cell>> {
        let mut race =
            self.command(racer, SWEEP)?.args(&self.cells).stdout(Stdio::piped()).spawn()?;
        let mut cells = Vec::new();
        for line in BufReader::new(race.stdout.take().context("no pipe")?).lines() {
            let cell: Cell = serde_json::from_str(&line?)?;
            self.check_level(&cell.level)?;
            println!("{}", cell.progress());
            cell.check_accuracy()?;
            cells.push(cell);
        }
        ensure!(race.wait()?.success(), "the sweep failed");
        ensure!(!cells.is_empty(), "no cell has all of the words {}", self.cells.join(", "));
        Ok(cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_chooses_its_job_or_its_family() {
        let all = ["eigen-8", "eigenvalues-1024", "eigen-32", "svd"];
        let choose =
            |names: &[&str]| chosen(&all, &Vec::from_iter(names.iter().map(|&name| name.into())));
        assert_eq!(choose(&["svd", "eigen"]).unwrap(), ["eigen-8", "eigen-32", "svd"]);
        assert_eq!(choose(&[]).unwrap(), all);
        assert!(choose(&["eigen-3"]).is_err());
    }
}
