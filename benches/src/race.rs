//! A race: contenders take turns at one job, so that whatever slows the machine slows them all.
//!
//! Hotelling enters first. Each call of `against` opens a row of the table, and the fastest of the
//! contenders that enter after it is that row's rival.

use std::time::Instant;

use hotelling::Real;
use serde_json::{Value, json};

use crate::memory::rise_in_memory;
use crate::python::{Inputs, Peer};
use crate::turn::{FirstRun, Pace, median_seconds};

struct Contender<'a> {
    name: String,
    /// Its row, or `None` for Hotelling.
    row: Option<usize>,
    first: FirstRun,
    /// Takes a turn, and returns the time of one run.
    turn: Box<dyn FnMut() -> f64 + 'a>,
    best_seconds: f64,
    spent_seconds: f64,
}

#[derive(Default)]
pub struct Race<'a> {
    title: String,
    tolerance: f64,
    pace: Pace,
    rows: Vec<Value>,
    contenders: Vec<Contender<'a>>,
    versions: Vec<String>,
    faults: Vec<String>,
    memory_limit: Option<Value>,
}

impl<'a> Race<'a> {
    /// Answers may differ by `tolerance`, as a share of their largest number.
    pub fn new(title: impl ToString, tolerance: f64) -> Self {
        Self { title: title.to_string(), tolerance, ..Self::default() }
    }

    /// Sets a pace other than the usual one, before anyone enters.
    pub fn at(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Says how much memory Hotelling aims to stay within, if that is known, and why so much.
    pub fn memory_limit(self, reason: &str, bytes: impl Into<Option<u64>>) -> Self {
        let memory_limit = bytes.into().map(|bytes| json!({ "reason": reason, "bytes": bytes }));
        Self { memory_limit, ..self }
    }

    /// Takes the least memory of the peers so far as the limit.
    pub fn in_no_more_memory(self) -> Self {
        let least = self.contenders[1..].iter().filter_map(|peer| peer.first.bytes).min();
        self.memory_limit("no more than the peer", least)
    }

    /// Opens a row for other programs, and says how many times as fast Hotelling aims to be.
    pub fn against(mut self, peers: &str, target: impl Into<Option<f64>>) -> Self {
        self.rows.push(json!({ "against": peers, "target": target.into(), "is_peer": true }));
        self
    }

    /// Opens a row for something that is no competitor, such as the processor's own limit.
    pub fn against_yardstick(mut self, yardstick: &str, target: f64) -> Self {
        self.rows.push(json!({ "against": yardstick, "target": target, "is_peer": false }));
        self
    }

    /// Enters `job`. `answer` reads the numbers to compare off its result, and may check them.
    pub fn enter<R>(
        self,
        name: &str,
        job: impl Fn() -> R + 'a,
        answer: impl Fn(&R) -> Vec<f64>,
    ) -> Self {
        let start = Instant::now();
        let (result, bytes) = rise_in_memory(&job);
        let first =
            FirstRun { seconds: start.elapsed().as_secs_f64(), answer: answer(&result), bytes };
        self.enter_after(name, first, job)
    }

    /// Enters a job whose first run the caller has watched.
    pub fn enter_after<R>(self, name: &str, first: FirstRun, job: impl Fn() -> R + 'a) -> Self {
        let turn_seconds = self.pace.turn_seconds;
        self.add(name, first, move || median_seconds(&job, turn_seconds))
    }

    /// Enters a job that reports its own time, in seconds.
    pub fn enter_timed(self, name: &str, job: impl Fn() -> f64 + 'a) -> Self {
        self.add(name, FirstRun { seconds: job(), answer: Vec::new(), bytes: None }, job)
    }

    /// Enters `module.function` of `benches/peers/`, in each Python where it is a different peer.
    pub fn enter_python(mut self, function: &str, inputs: &Inputs) -> Self {
        for python in crate::python::interpreters() {
            let taken = Vec::from_iter(self.contenders.iter().map(|entered| entered.name.as_str()));
            let Some((mut peer, first)) = Peer::start(&python, function, inputs, &taken) else {
                continue;
            };
            self.versions.append(&mut peer.versions);
            self.faults.extend(peer.fault.iter().map(|fault| format!("{} {fault}", peer.name)));
            let turn_seconds = self.pace.turn_seconds;
            self = self.add(&peer.name.clone(), first, move || peer.turn(turn_seconds));
        }
        self
    }

    fn add(mut self, name: &str, first: FirstRun, turn: impl FnMut() -> f64 + 'a) -> Self {
        self.contenders.push(Contender {
            name: name.into(),
            row: self.rows.len().checked_sub(1),
            best_seconds: first.seconds,
            spent_seconds: first.seconds,
            first,
            turn: Box::new(turn),
        });
        self
    }

    /// Runs the turns, and returns the record that `cargo xtask bench` reads.
    pub fn run(mut self) -> Value {
        let Pace { turns, allowance_seconds, .. } = self.pace;
        for _ in 0..turns {
            for contender in
                self.contenders.iter_mut().filter(|one| one.spent_seconds < allowance_seconds)
            {
                let seconds = (contender.turn)();
                contender.best_seconds = contender.best_seconds.min(seconds);
                contender.spent_seconds += seconds;
            }
        }
        let runs = self.contenders.iter().map(|Contender { name, row, first, best_seconds, .. }| {
            json!({ "name": name, "row": row, "seconds": best_seconds, "answer": first.answer, "bytes": first.bytes })
        });
        json!({
            "title": self.title,
            "tolerance": self.tolerance,
            "level": hotelling_matrix::simd_level(),
            "versions": self.versions,
            "faults": self.faults,
            "memory_limit": self.memory_limit,
            "rows": self.rows,
            "runs": Vec::from_iter(runs),
        })
    }
}

pub fn numbers<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|value| value.to_f64()).collect()
}

/// The answer of a contender whose job is not Hotelling's.
pub fn no_answer<R>(_: &R) -> Vec<f64> {
    Vec::new()
}
