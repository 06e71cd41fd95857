//! The built program, run as a user runs it.

mod applying;
mod categories;
mod eigen;
mod interpret;
mod large;
mod models;
mod monitor;
mod outputs;
mod pca;
mod prepare;
mod reading;
mod recipes;
mod sparse_tables;
mod supplementary;
mod uncertainty;
mod variants;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use hotelling::Matrix;
use hotelling_io::{Dialect, OutputFile, ReadOptions, Source, Table, TableWriter};
use hotelling_testkit::{bundled, case_path};
use serde_json::Value;

/// An empty folder in which to run the program.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The words of `line` are the arguments, with `data/` and `cases/` for the shared tables.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hotelling"));
        for word in line.split_whitespace() {
            match word.split_once('/') {
                Some(("data", file)) => command.arg(bundled(file)),
                Some(("cases", file)) => command.arg(case_path(file)),
                _ => command.arg(word),
            };
        }
        command
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn pipe(&self, input: &str, line: &str) -> Output {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    /// Standard output and standard error of a run that succeeds.
    #[track_caller]
    fn run(&self, line: &str) -> (String, String) {
        let output = self.pipe("", line);
        assert!(output.status.success(), "{line}: {}", text(&output.stderr));
        (text(&output.stdout), text(&output.stderr))
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).0).unwrap()
    }

    #[track_caller]
    fn assert_refuses(&self, line: &str, status: i32, phrases: &[&str]) {
        let output = self.pipe("", line);
        assert_says(&text(&output.stderr), phrases);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{line}");
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn save<T: hotelling::Real>(&self, name: &str, x: &Matrix<T>) {
        let (file, buffer) = OutputFile::in_memory(name);
        let names: Vec<_> = (1..=x.columns()).map(|column| format!("X{column}")).collect();
        let mut writer = TableWriter::new(file, Dialect::default(), &[], &names, &[]).unwrap();
        writer.write(x.as_slice(), |_| std::iter::empty()).unwrap();
        writer.finish().unwrap();
        self.write(name, buffer.take());
    }

    fn load(&self, name: &str) -> Matrix<f64> {
        let source = Source::open(self.0.path().join(name)).unwrap();
        Table::open(source, &ReadOptions { is_matrix: true, ..ReadOptions::default() })
            .unwrap()
            .read()
            .unwrap()
            .into_matrix()
    }

    fn files(&self) -> usize {
        std::fs::read_dir(&self.0).unwrap().count()
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

fn variances(fit: &Value) -> Vec<f64> {
    numbers(&fit["explained_variance"])
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text:.2000}");
    }
}
