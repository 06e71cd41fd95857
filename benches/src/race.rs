//! The record of one job: each contender's median time, answer and peak memory.

use std::fs;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use hotelling::{Matrix, Real};
use serde_json::{Value, json};

pub struct Race {
    folder: PathBuf,
    record: Value,
}

impl Race {
    pub fn new(folder: PathBuf) -> Self {
        let record = json!({ "runs": [], "simd": crate::products::instruction_set() });
        Self { folder, record }
    }

    /// Names the job, the speed-up that it aims at, and how far the answers may differ.
    pub fn describe(&mut self, title: impl ToString, target: f64, tolerance: f64) {
        self.record["title"] = title.to_string().into();
        self.record["target"] = target.into();
        self.record["tolerance"] = tolerance.into();
    }

    /// Records how many floating-point operations the job takes.
    pub fn count(&mut self, operations: f64) {
        self.record["operations"] = operations.into();
    }

    /// Asks `peers.py` to run its function `peer` on `x`, with the argument `k`.
    pub fn invite_python<T: Real>(&mut self, peer: &str, x: &Matrix<T>, k: usize) {
        let bytes =
            Vec::from_iter(x.as_slice().iter().flat_map(|cell| cell.to_f64().to_le_bytes()));
        fs::write(self.folder.join("data.bin"), bytes).expect("room for the data");
        let dtype = std::any::type_name::<T>().replace('f', "float");
        self.record["python"] = json!({ "peer": peer, "shape": x.shape(), "dtype": dtype, "k": k });
    }

    /// Times `job`. The first contender is Hotelling. `answer` reads off the numbers to compare.
    pub fn run<R>(&mut self, name: &str, job: impl Fn() -> R, answer: impl Fn(&R) -> Vec<f64>) {
        let (start, before) = (Instant::now(), reset_peak_memory());
        let result = job();
        let (once, bytes) =
            (start.elapsed(), peak_memory().zip(before).map(|(peak, before)| peak - before));
        let answer = answer(&result);
        drop(result);

        let folder = self.folder.join("criterion");
        let mut criterion = Criterion::default()
            .output_directory(&folder)
            .sample_size(10)
            .nresamples(1001)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_millis(800).max(once * 5));
        let mut group = criterion.benchmark_group("job");
        group
            .sampling_mode(SamplingMode::Flat)
            .bench_function("run", |bencher| bencher.iter(|| black_box(job())));
        group.finish();
        let estimates = fs::read_to_string(folder.join("job/run/new/estimates.json"))
            .expect("criterion's record");
        let estimates: Value = serde_json::from_str(&estimates).expect("JSON");
        let seconds = estimates["median"]["point_estimate"].as_f64().expect("a median") * 1e-9;
        fs::remove_dir_all(folder).expect("a folder of our own");
        let runs = self.record["runs"].as_array_mut().expect("a list");
        runs.push(json!({ "name": name, "seconds": seconds, "answer": answer, "bytes": bytes }));
    }

    pub fn finish(self) {
        fs::write(self.folder.join("job.json"), self.record.to_string())
            .expect("a writable folder");
    }
}

/// The most resident memory that the process has had, where Linux says.
fn peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(1024 * kibibytes.trim().parse::<u64>().ok()?)
}

fn reset_peak_memory() -> Option<u64> {
    fs::write("/proc/self/clear_refs", "5").ok()?;
    peak_memory()
}

pub fn numbers<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|value| value.to_f64()).collect()
}
