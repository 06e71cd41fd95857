//! Lanczos's method for large operators and many pairs.
//!
//! `iteration.rs` adds blocks and thick restarts to the plain recurrence, and `filter.rs` makes it
//! fast where products are cheap.

mod basis;
mod filter;
mod iteration;
mod settings;
mod task;

use hotelling_matrix::Real;

use filter::Filter;
pub(crate) use filter::STEP_COST;
pub use iteration::Lanczos;
pub use settings::Settings;
pub(crate) use task::{Estimate, Task};

use crate::EigenError;

/// Iterates to the end. Where products have a low `cost`, it tries a filter after the first steps.
#[inline(never)]
pub(crate) fn solve<T: Real>(
    mut task: Task<'_, T>,
    cost: Option<f64>,
) -> Result<Estimate<T>, EigenError> {
    let (mut lanczos, mut cost) =
        (task.begin()?, cost.filter(|&cost| filter::may_pay(cost, task.order)));
    loop {
        lanczos.step(task.multiply)?;
        if (task.report)(lanczos.values(), lanczos.residual()).is_break() || lanczos.is_done() {
            return Ok(((lanczos.values(), lanczos.vectors()), lanczos.is_done()));
        }
        if let Some(cost) = cost.take_if(|_| filter::has_surveyed(&lanczos))
            && let Some(filter) = Filter::new(&lanczos, cost, task.order)?
        {
            drop(lanczos);
            match filter.run(&mut task)? {
                Some(estimate) => return Ok(estimate),
                None => lanczos = task.begin()?,
            }
        }
    }
}
