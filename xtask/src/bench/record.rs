//! What the contenders of one job leave in `job.json`.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub title: String,
    /// How many times as fast as the fastest peer Hotelling aims to be.
    pub target: f64,
    pub tolerance: f64,
    /// Hotelling's run, and then the peers'.
    pub runs: Vec<Run>,
    pub simd: String,
    pub python: Option<serde_json::Value>,
    pub versions: Option<String>,
    /// The job's floating-point operations, where they are of interest.
    pub operations: Option<f64>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub name: String,
    pub seconds: f64,
    /// Empty for a yardstick that computes nothing.
    pub answer: Vec<f64>,
    /// How far the first run raised the resident memory.
    pub bytes: Option<u64>,
}

impl Record {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(serde_json::from_str(&std::fs::read_to_string(path)?)?)
    }

    pub fn with_best_of(mut self, other: &Self) -> Self {
        self.runs
            .iter_mut()
            .zip(&other.runs)
            .for_each(|(run, other)| run.seconds = run.seconds.min(other.seconds));
        self
    }

    pub fn fastest_peer(&self) -> Option<&Run> {
        self.runs[1..].iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    pub fn speedup(&self) -> Option<f64> {
        self.fastest_peer().map(|peer| peer.seconds / self.runs[0].seconds)
    }

    /// The largest difference of a peer's answer from Hotelling's, as a share of the largest number.
    pub fn difference(&self) -> f64 {
        let ours = &self.runs[0].answer;
        let largest = |a: f64, b: f64| std::cmp::max_by(a, b.abs(), f64::total_cmp);
        let pairs = self.runs.iter().flat_map(|run| run.answer.iter().zip(ours));
        pairs.map(|(theirs, ours)| theirs - ours).fold(0.0, largest)
            / ours.iter().copied().fold(0.0, largest)
    }

    pub fn check_answers(&self) -> Result<()> {
        for run in self.runs.iter().filter(|run| !run.answer.is_empty()) {
            ensure!(
                run.answer.len() == self.runs[0].answer.len(),
                "{} gave an answer of another length",
                run.name
            );
        }
        ensure!(
            self.difference() <= self.tolerance,
            "the answers differ by {:.1e}",
            self.difference()
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_answer_fails_the_job() {
        let agrees = |theirs: &[f64]| {
            let runs = [&[100.0, 1.0], theirs]
                .map(|answer| Run { answer: answer.to_vec(), ..Run::default() });
            Record { runs: runs.into(), tolerance: 1e-3, ..Record::default() }
                .check_answers()
                .is_ok()
        };
        assert!(agrees(&[100.0, 1.05]));
        assert!(!agrees(&[100.0, 1.2]) && !agrees(&[100.0]) && !agrees(&[100.0, f64::NAN]));
    }
}
