//! Watching an iterative fit, and judging how it ended.
//!
//! A fit that falls short of its tolerance is an error, unless the caller cut it short, by a cap of
//! their own or through the observer. [`Monitor::finish`] is that rule, for every model.

use core::cell::RefCell;
use core::ops::ControlFlow;

use hotelling_matrix::{Interrupt, MatrixView};

use crate::Error;
use crate::crossovers::WORTH_ASKING;
use crate::options::Stopping;

/// What an observer sees after each iteration of a fit.
///
/// A direct solver that takes long also asks whether to go on. Its steps have the iteration 0, the
/// objective 0 and an infinite residual.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Step<'a, T> {
    /// The number of iterations done. A fit that tries several starts counts from 1 in each.
    pub iteration: usize,
    /// The cap on that number.
    pub max_iterations: usize,
    /// The quantity that the fit optimises. Each model's `fit_observed` says which.
    pub objective: f64,
    /// How far the fit is from done, without a unit.
    pub residual: f64,
    /// The residual at which it will stop.
    pub tolerance: f64,
    /// Rows that span the current subspace, if the fit has one.
    pub components: Option<MatrixView<'a, T>>,
}

impl<T> Step<'_, T> {
    pub(crate) fn of_direct_solver() -> Self {
        Self {
            iteration: 0,
            max_iterations: 0,
            objective: 0.0,
            residual: f64::INFINITY,
            tolerance: 0.0,
            components: None,
        }
    }
}

/// How an iterative fit ended.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Convergence {
    /// Whether it met its tolerance, rather than the caller's cap or an observer that stopped it.
    pub converged: bool,
    /// The number of iterations from the start that was kept. It is zero for a direct method.
    pub iterations: usize,
    /// The last [`Step::residual`].
    pub residual: f64,
}

impl Convergence {
    /// The report of a method that does not iterate.
    pub(crate) const DIRECT: Self = Self { converged: true, iterations: 0, residual: 0.0 };
}

/// The caller's observer.
pub type Observer<'a, T> = &'a mut dyn FnMut(&Step<'_, T>) -> ControlFlow<()>;

/// The observer of a fit that nobody watches.
pub fn ignore<T>(_: &Step<'_, T>) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// An observer, if there is one, that an iteration and a direct solver share.
pub(crate) struct Watch<'a, T>(Option<RefCell<Observer<'a, T>>>);

impl<'a, T> Watch<'a, T> {
    pub(crate) fn new(observer: Option<Observer<'a, T>>) -> Self {
        Self(observer.map(RefCell::new))
    }

    pub(crate) fn has_observer(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn show(&self, step: &Step<'_, T>) -> ControlFlow<()> {
        self.0.as_ref().map_or(ControlFlow::Continue(()), |observer| observer.borrow_mut()(step))
    }

    /// Runs a direct solver, which squares a table to a matrix of some `order` and decomposes that.
    pub(crate) fn during<R>(
        &self,
        (length, order): (usize, usize),
        job: impl FnOnce(Interrupt<'_>) -> R,
    ) -> R {
        let (length, order) = (length as f64, order as f64);
        let is_asked = self.0.is_some() && (length + order) * order * order >= WORTH_ASKING;
        let ask = || self.show(&Step::of_direct_solver());
        job(if is_asked { Interrupt::by(&ask) } else { Interrupt::NEVER })
    }
}

/// Counts iterations, informs the observer, and decides when to stop.
pub struct Monitor<'a, T> {
    observer: Observer<'a, T>,
    stopping: Stopping,
    convergence: Convergence,
    /// Whether the observer has asked to stop.
    is_stopped: bool,
}

impl Stopping {
    /// A monitor that stops so, and informs `observer`.
    pub fn monitor<T>(self, observer: Observer<'_, T>) -> Monitor<'_, T> {
        Monitor::new(observer, self)
    }
}

impl<'a, T> Monitor<'a, T> {
    const UNSTARTED: Convergence =
        Convergence { converged: false, iterations: 0, residual: f64::MAX };

    pub(crate) fn new(observer: Observer<'a, T>, stopping: Stopping) -> Self {
        Self { observer, stopping, convergence: Self::UNSTARTED, is_stopped: false }
    }

    /// Records one iteration. It breaks if the fit has converged, reached its cap or been stopped.
    pub fn step(
        &mut self,
        objective: f64,
        residual: f64,
        components: Option<MatrixView<'_, T>>,
    ) -> ControlFlow<()> {
        let Stopping { max_iterations, tolerance, .. } = self.stopping;
        let (iteration, converged) = (self.convergence.iterations + 1, residual <= tolerance);
        self.convergence = Convergence { converged, iterations: iteration, residual };
        let step = Step { iteration, max_iterations, objective, residual, tolerance, components };
        self.is_stopped = (self.observer)(&step).is_break();
        if converged || self.is_cut_short() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// The number of iterations done.
    pub fn iterations(&self) -> usize {
        self.convergence.iterations
    }

    fn is_cut_short(&self) -> bool {
        self.is_stopped || self.iterations() >= self.stopping.max_iterations
    }

    /// Runs `search` from other `starts`, and keeps the result of least cost. The `best` so far is
    /// that of the search just watched, and costs within `tie` of it belong to the same optimum.
    ///
    /// It tries no more once the best was cut short, as the others would be too. The monitor is
    /// left as the kept search left it.
    ///
    /// # Errors
    /// Those of `search`.
    pub fn best_of<S, R>(
        &mut self,
        (mut least, mut best): (f64, R),
        tie: f64,
        starts: impl IntoIterator<Item = S>,
        mut search: impl FnMut(S, &mut Self) -> Result<(f64, R), Error>,
    ) -> Result<R, Error> {
        for start in starts {
            let kept = self.convergence;
            if self.is_stopped || (self.is_cut_short() && !kept.converged) {
                break;
            }
            self.convergence = Self::UNSTARTED;
            let (cost, found) = search(start, self)?;
            let completes = self.convergence.converged && !kept.converged;
            if cost < least - tie || (completes && cost <= least + tie) {
                (least, best) = (cost, found);
            } else {
                let converged = kept.converged && !self.is_stopped;
                self.convergence = Convergence { converged, ..kept };
            }
        }
        Ok(best)
    }

    /// How the fit ended.
    ///
    /// # Errors
    /// If it has not converged, and neither the caller's cap nor the observer is the reason.
    pub fn finish(self) -> Result<Convergence, Error> {
        let Convergence { converged, iterations, residual } = self.convergence;
        let is_as_asked = self.is_stopped || (self.stopping.is_cap_chosen && self.is_cut_short());
        if converged || is_as_asked {
            Ok(self.convergence)
        } else {
            Err(Error::NotConverged { iterations, residual })
        }
    }
}

impl<T> core::fmt::Debug for Monitor<'_, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Monitor").field("convergence", &self.convergence).finish_non_exhaustive()
    }
}
