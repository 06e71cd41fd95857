//! The options of PCA.

use alloc::boxed::Box;

use hotelling_matrix::Interrupt;

use crate::choose::Wanted;
use crate::frame::Frame;
use crate::options::SharedOptions;
use crate::solvers::Goal;
use crate::{Error, Keep, Pca, Solver, shared_setters};

/// The settings of a fit, from [`Pca::options`].
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct PcaOptions {
    pub(crate) shared: SharedOptions,
    pub(crate) keep: Keep,
    pub(crate) whiten: bool,
    pub(crate) solver: Solver,
    pub(crate) is_direct: bool,
}

impl Pca<f64> {
    /// The default options: centre, and keep every component. They serve `f32` and `f64` alike.
    pub fn options() -> PcaOptions {
        PcaOptions::default()
    }
}

impl PcaOptions {
    /// How many components to keep. The default is all.
    pub fn keep(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    /// Keeps exactly `count` components: short for `keep(Keep::Components(count))`.
    #[doc(alias = "n_components")]
    pub fn components(self, count: usize) -> Self {
        self.keep(Keep::Components(count))
    }

    shared_setters! {
        center,
        /// Without centring, the spread is the root mean square about zero.
        standardize,
        ddof,
        seed,
    }

    /// Whether to divide the scores by their standard deviations.
    pub fn whiten(self, whiten: bool) -> Self {
        Self { whiten, ..self }
    }

    /// Chooses the solver for a fit to rows.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Whether the automatic solver must do without an iteration, which ends at a residual of 10⁻⁹.
    /// That gives the last digits too, and can take far longer.
    pub fn direct(self, is_direct: bool) -> Self {
        Self { is_direct, ..self }
    }

    /// The plain PCA from which another model starts.
    pub(crate) fn sharing(shared: SharedOptions, count: usize) -> Self {
        Self { shared, ..Self::default() }.components(count)
    }

    pub(crate) fn wanted<'a>(&self, frame: &'a Frame) -> Result<Wanted<'a>, Error> {
        self.keep.check(frame.limit)?;
        Ok(Wanted { keep: self.keep, frame, seed: self.shared.seed })
    }

    pub(super) fn goal<'a>(
        &self,
        frame: &'a Frame,
        interrupt: Interrupt<'a>,
    ) -> Result<Goal<'a>, Error> {
        let wanted = self.wanted(frame)?;
        let rule = Box::new(move |values: &[f64]| wanted.count(values));
        Ok(Goal { frame, fixed: wanted.fixed(), rule, seed: self.shared.seed, interrupt })
    }
}
