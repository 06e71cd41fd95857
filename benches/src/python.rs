//! Peers in Python. Each is a process of `peers/serve.py`, which takes a turn when it is told to.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use hotelling::{Matrix, Real, SparseView};
use pulp::bytemuck::{Pod, cast_slice};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::turn::FirstRun;

/// The interpreters that `cargo xtask bench` was given.
pub fn interpreters() -> Vec<PathBuf> {
    let paths = std::env::var_os("HOTELLING_BENCH_PYTHONS");
    paths.map_or(Vec::new(), |paths| std::env::split_paths(&paths).collect())
}

/// Runs a function of the peers' form for what it does, and says whether any interpreter could.
pub fn run_once(function: &str, inputs: &Inputs) -> bool {
    interpreters().iter().any(|python| Peer::start(python, function, inputs, &[]).is_some())
}

/// The keyword arguments of a peer's function. Arrays travel as files.
pub struct Inputs {
    folder: TempDir,
    arrays: Value,
    values: Value,
}

impl Inputs {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        Self { folder, arrays: json!({}), values: json!({}) }
    }

    pub fn matrix<T: Real + Pod>(self, name: &str, x: &Matrix<T>) -> Self {
        self.array(name, x.as_slice(), &[x.rows(), x.columns()])
    }

    /// The arguments `values`, `rows`, `columns` and `shape`.
    pub fn sparse(self, x: SparseView<'_, f64>) -> Self {
        let entries = x.entries().map(|(row, column, value)| (row as i32, column as i32, value));
        let (rows, columns, values): (Vec<_>, Vec<_>, Vec<_>) = entries.collect();
        let length = &[values.len()];
        self.array("values", &values, length)
            .array("rows", &rows, length)
            .array("columns", &columns, length)
            .value("shape", [x.rows(), x.columns()])
    }

    /// An array of floats or of integers of a fixed size.
    pub fn array<T: Pod>(mut self, name: &str, values: &[T], shape: &[usize]) -> Self {
        let path = self.folder.path().join(name);
        std::fs::write(&path, cast_slice::<T, u8>(values)).expect("room for the data");
        let dtype = format!("{}{}", &std::any::type_name::<T>()[..1], size_of::<T>());
        self.arrays[name] = json!({ "path": path, "dtype": dtype, "shape": shape });
        self
    }

    pub fn value(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.values[name] = value.into();
        self
    }
}

/// A running `serve.py`.
struct Server {
    python: PathBuf,
    process: Child,
    replies: BufReader<ChildStdout>,
}

thread_local! {
    /// Servers whose races are over. Importing scikit-learn takes longer than most cells of the sweep.
    static IDLE: RefCell<Vec<Server>> = const { RefCell::new(Vec::new()) };
}

impl Server {
    /// An idle one, or else a new one.
    fn of(python: &Path) -> Self {
        let idle =
            IDLE.with_borrow_mut(|idle| idle.extract_if(.., |one| one.python == python).next());
        idle.unwrap_or_else(|| {
            let mut process = Command::new(python)
                .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/peers/serve.py"))
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap_or_else(|error| panic!("cannot start {}: {error}", python.display()));
            let replies = BufReader::new(process.stdout.take().expect("a pipe"));
            Self { python: python.into(), process, replies }
        })
    }

    fn ask(&mut self, request: &Value) -> Value {
        let requests = self.process.stdin.as_mut().expect("a pipe");
        writeln!(requests, "{request}").expect("a peer that listens");
        let mut line = String::new();
        self.replies.read_line(&mut line).expect("text");
        serde_json::from_str(&line).expect("a reply from the Python peer")
    }
}

impl Drop for Server {
    /// Waiting closes the server's input, which ends it.
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}

pub struct Peer {
    pub name: String,
    pub versions: Vec<String>,
    /// How its answer is wrong, if it is in a way that the job expects.
    pub fault: Option<String>,
    /// `None` once it has been given back.
    server: Option<Server>,
}

impl Peer {
    /// The peer after its first run, unless this Python lacks it or its name is `taken`.
    pub fn start(
        python: &Path,
        function: &str,
        inputs: &Inputs,
        taken: &[&str],
    ) -> Option<(Self, FirstRun)> {
        let mut server = Server::of(python);
        let reply = server.ask(&json!({
            "function": function, "arrays": inputs.arrays, "values": inputs.values, "taken": taken,
        }));
        let peer = Self {
            name: reply["name"].as_str()?.into(),
            versions: serde_json::from_value(reply["versions"].clone()).expect("a list of texts"),
            fault: reply["fault"].as_str().map(String::from),
            server: Some(server),
        };
        let answer = serde_json::from_value(reply["answer"].clone()).expect("a list of numbers");
        let seconds = reply["seconds"].as_f64().expect("a time");
        Some((peer, FirstRun { seconds, answer, bytes: reply["bytes"].as_u64() }))
    }

    pub fn turn(&mut self, seconds: f64) -> f64 {
        self.server.as_mut().expect("a server").ask(&seconds.into()).as_f64().expect("a time")
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        IDLE.with_borrow_mut(|idle| idle.extend(self.server.take()));
    }
}
