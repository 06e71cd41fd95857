//! Nesterov's momentum with adaptive restart (O'Donoghue and Candès 2015).
//!
//! An iteration that creeps in a steady direction is hastened by going on past each new point, by a
//! growing share of the last move. The share starts again from zero whenever that does harm.

/// The number of steps since the last restart.
#[derive(Debug, Default)]
pub(crate) struct Momentum(u32);

impl Momentum {
    /// n/(n + 3) after n steps, which is Nesterov's sequence in its simplest form.
    pub(crate) fn share(&self) -> f64 {
        f64::from(self.0) / (f64::from(self.0) + 3.0)
    }

    pub(crate) fn advance(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    pub(crate) fn restart(&mut self) {
        self.0 = 0;
    }
}
