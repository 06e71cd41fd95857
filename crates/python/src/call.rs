//! One call from Python: its threads, its progress, and the flag that stops it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

use hotelling::Step;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::Outcome;

/// The pools so far, each with the process that made it. A forked child has none of its parent's
/// threads, so it makes pools of its own. The lock is taken only with the GIL, as a fork is made.
static POOLS: Mutex<Vec<(u32, Arc<ThreadPool>)>> = Mutex::new(Vec::new());

/// The iterations done, the residual, and the residual at which the fit will stop.
type Progress = (usize, f64, f64);

/// How to run one job, and how to name the places of its table.
#[derive(Debug)]
#[pyclass(frozen, module = "_hotelling_pca.native")]
pub struct Call {
    /// None for a job so short that waking a thread would take longer.
    pool: Option<Arc<ThreadPool>>,
    names: Option<Py<PyAny>>,
    first_row: usize,
    is_stopped: AtomicBool,
    progress: Mutex<Option<Progress>>,
}

#[pymethods]
impl Call {
    #[new]
    fn new(threads: usize, names: Option<Py<PyAny>>, first_row: usize) -> PyResult<Self> {
        // With a global pool of one thread, the library never shares work that is outside our pools.
        static GLOBAL: Once = Once::new();
        GLOBAL.call_once(|| _ = ThreadPoolBuilder::new().num_threads(1).build_global());
        let pool = (threads > 0).then(|| pool(threads)).transpose()?;
        let (is_stopped, progress) = Default::default();
        Ok(Self { pool, names, first_row, is_stopped, progress })
    }

    /// Asks the job to end. It keeps its pool until then, so later jobs get another.
    fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        let is_own = |pool| self.pool.as_ref().is_some_and(|own| Arc::ptr_eq(own, pool));
        let mut pools = lock(&POOLS);
        if let Some(own) = pools.iter().position(|(_, pool)| is_own(pool)) {
            pools.remove(own);
        }
    }

    fn progress(&self) -> Option<Progress> {
        *lock(&self.progress)
    }
}

impl Call {
    /// Runs `job` without the GIL, and tells of a failure in Python's terms.
    pub fn run<R: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce() -> Outcome<R> + Send,
    ) -> PyResult<R> {
        let outcome = match &self.pool {
            Some(pool) => py.detach(|| pool.install(job)),
            None => job(),
        };
        outcome.map_err(|failure| {
            let names = self.names.as_ref().and_then(|names| names.extract(py).ok());
            failure.into_exception(names, self.first_row)
        })
    }

    pub fn goes_on(&self) -> ControlFlow<()> {
        match self.is_stopped.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    /// The observer of a fit.
    pub fn observer<T>(&self) -> impl FnMut(&Step<'_, T>) -> ControlFlow<()> {
        |step| self.show((step.iteration, step.residual, step.tolerance))
    }

    pub fn show(&self, progress: Progress) -> ControlFlow<()> {
        // A direct solver only asks whether to go on.
        *lock(&self.progress) = (progress.0 > 0).then_some(progress);
        self.goes_on()
    }
}

fn pool(threads: usize) -> PyResult<Arc<ThreadPool>> {
    let (mut pools, process) = (lock(&POOLS), std::process::id());
    let suits = |(owner, pool): &&(u32, Arc<ThreadPool>)| {
        *owner == process && pool.current_num_threads() == threads
    };
    if let Some((_, pool)) = pools.iter().find(suits) {
        return Ok(Arc::clone(pool));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    let refusal =
        |error| PyMemoryError::new_err(format!("cannot start {threads} threads: {error}"));
    let pool = Arc::new(pool.map_err(refusal)?);
    pools.push((process, Arc::clone(&pool)));
    Ok(pool)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
