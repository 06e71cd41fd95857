//! The program `hotelling` as a whole process, from a file in the page cache to its answer.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use hotelling::Real;
use hotelling_matrix::Random;
use pulp::bytemuck::Pod;
use serde_json::Value;

use crate::data::factors_and_noise;
use crate::files::Folder;
use crate::memory::{MEBIBYTE, with_peak_of};
use crate::python::{self, Inputs};
use crate::race::Race;
use crate::turn::FirstRun;
use crate::{Job, job};

/// `cargo xtask bench` builds the program for the jobs whose names begin with `program-`.
pub fn jobs() -> Vec<Job> {
    let wide = cfg!(target_os = "linux").then(|| job("program-wide-csv", wide_csv));
    let others = [
        job("program-npy-tall", || npy::<f64>("200,000 x 100", (200_000, 100), 10, 2.0)),
        job("program-npy-embeddings", || {
            npy::<f32>("200,000 x 384 in f32", (200_000, 384), 64, 1.4)
        }),
        job("program-npy-images", || npy::<f64>("70,000 x 784", (70_000, 784), 50, 1.4)),
        job("program-parquet", parquet),
        job("program-csv", csv),
        // Omics saves its genes in the rows, and its samples in the columns.
        job("program-transpose-wide", || transpose("60,000 x 500", (500, 60_000))),
        job("program-transpose-tall", || transpose("200 x 20,000", (20_000, 200))),
        job("program-monitor", monitor),
    ];
    others.into_iter().chain(wide).collect()
}

fn start(arguments: &[&str]) -> Child {
    let program = std::env::var_os("HOTELLING_BENCH_PROGRAM").expect("the path of the program");
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// What the program prints.
fn finish(program: Child) -> Vec<u8> {
    let output = program.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The answer is the shares of variance, if the program is asked for JSON.
fn first_run(arguments: &[&str]) -> FirstRun {
    let (begin, program) = (Instant::now(), start(arguments));
    let (printed, bytes) = with_peak_of(program.id(), || finish(program));
    let (seconds, mut answer) = (begin.elapsed().as_secs_f64(), Vec::new());
    if arguments.contains(&"--json") {
        let mut summary: Value = serde_json::from_slice(&printed).unwrap();
        answer = serde_json::from_value(summary["explained_variance_ratio"].take()).unwrap();
    }
    FirstRun { seconds, answer, bytes }
}

impl<'a> Race<'a> {
    pub fn enter_program(self, name: &str, arguments: &'a [&str]) -> Self {
        self.enter_after(name, first_run(arguments), || finish(start(arguments)))
    }
}

fn npy<T: Real + Pod>(size: &str, (m, d): (usize, usize), k: usize, target: f64) -> Value {
    let folder = Folder::new();
    let path = &folder.npy("table.npy", &factors_and_noise::<T>(m, d));
    Race::new(format!("the program on a `.npy` of {size}, k = {k}"), 1000.0 * T::EPSILON.to_f64())
        .enter_program("Hotelling", &["pca", path, "-k", &k.to_string(), "--json"])
        .against("numpy and scikit-learn, once imported", target)
        .enter_python("files.pca_of_npy", &Inputs::new().value("path", &**path).value("k", k))
        .run()
}

/// pyarrow writes the file, so without it there is no race.
fn parquet() -> Value {
    let folder = Folder::new();
    let path = &folder.path("table.parquet");
    let place = || Inputs::new().value("path", &**path);
    let group = place().matrix("group", &factors_and_noise::<f32>(50_000, 384)).value("count", 20);
    if !python::run_once("files.write_parquet", &group) {
        return Value::Null;
    }
    Race::new("the program on Parquet, 1,000,000 x 384 in lists of f32, k = 64", 1e-4)
        .enter_program("Hotelling", &["pca", path, "-k", "64", "--json"])
        .memory_limit("at any number of rows", 400 * MEBIBYTE)
        .against("pyarrow and scikit-learn, once imported", 1.0)
        .enter_python("files.pca_of_parquet", &place().value("k", 64))
        .run()
}

fn csv() -> Value {
    let folder = Folder::new();
    let path = &folder.csv("table.csv", factors_and_noise(200_000, 100).view(), false);
    Race::new("the program on a CSV of 200,000 x 100, scaled, k = 10", 1e-10)
        .enter_program("Hotelling", &["pca", path, "-k", "10", "--scale", "--json"])
        .against("pandas and scikit-learn, once imported", 2.0)
        .enter_python("files.pca_of_csv", &Inputs::new().value("path", &**path).value("k", 10))
        .run()
}

/// `size` is that of the file, and the shape that of the table once it is turned.
fn transpose(size: &str, (m, d): (usize, usize)) -> Value {
    let (folder, samples) = (Folder::new(), factors_and_noise(m, d));
    let in_columns = &folder.csv("columns.csv", samples.transposed(), true);
    let in_rows = &folder.csv("rows.csv", samples.view(), true);
    Race::new(format!("the program with `--transpose` on a CSV of {size}, k = 10"), 1e-10)
        .enter_program("Hotelling", &["pca", in_columns, "--transpose", "-k", "10", "--json"])
        .against_yardstick("the same table saved the other way", 1.0 / 1.5)
        .enter_program("in rows", &["pca", in_rows, "-k", "10", "--json"])
        .run()
}

fn monitor() -> Value {
    let (folder, x) = (Folder::new(), factors_and_noise(200_000, 100));
    let half = &folder.csv("half.csv", x.view().block(0..100_000, 0..100), false);
    let all = &folder.csv("all.csv", x.view(), false);
    let (model, out) = (&folder.path("model.json"), &folder.path("out.csv"));
    finish(start(&["pca", half, "-k", "10", "--model", model]));
    let of_half = first_run(&["monitor", model, half, "-o", out]).bytes;
    Race::new("`monitor` on a CSV of 200,000 x 100, k = 10", 0.0)
        .enter_program("Hotelling", &["monitor", model, all, "-o", out])
        .memory_limit("a quarter more than for half the rows", of_half.map(|bytes| bytes * 5 / 4))
        .against_yardstick("`transform`", 1.0 / 1.5)
        .enter_program("transform", &["transform", model, all, "-o", out])
        .run()
}

/// The processor time of all the children that have ended, on all their threads.
fn seconds_of_children() -> f64 {
    /// Linux counts in hundredths of a second.
    const TICK: f64 = 0.01;
    /// Where `cutime` and `cstime` stand among the fields after the process's name.
    const FIELD: usize = 13;
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let fields = stat.rsplit_once(')').unwrap().1.split_whitespace();
    fields.skip(FIELD).take(2).map(|ticks| ticks.parse::<f64>().unwrap() * TICK).sum()
}

fn wide_csv() -> Value {
    let folder = Folder::new();
    let path = &folder.csv("table.csv", Random::new(7).normal_matrix(4, 1_000_000).view(), false);
    let fit = || {
        let before = seconds_of_children();
        finish(start(&["pca", path]));
        seconds_of_children() - before
    };
    Race::new("the program on a CSV of 4 x 1,000,000, in processor time", 0.0)
        .enter_timed("Hotelling", fit)
        .against_yardstick("a limit of 3 s", 1.0)
        .enter_timed("limit", || 3.0)
        .run()
}
