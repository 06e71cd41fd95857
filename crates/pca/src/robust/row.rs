//! The steps for S and U of `pursuit.rs`, which treat each cell on its own.

/// What is the same for every row.
#[derive(Clone, Copy)]
pub(super) struct RowStep {
    /// ℓτ.
    pub(super) bound: f64,
    /// How far L is moved on, as a share of its distance from X − S.
    pub(super) relaxation: f64,
}

/// A row's ‖x − l‖₁, and the squares of its two residuals.
#[derive(Default)]
pub(super) struct Sums {
    pub(super) misfit: f64,
    pub(super) primal: f64,
    pub(super) dual: f64,
}

impl Sums {
    pub(super) fn squares(&self) -> f64 {
        self.primal + self.dual
    }
}

impl RowStep {
    /// Moves a row of U and of the target X − S + U, given those of X and of the new L. The squares
    /// of the primal residual are also added up `by_column`.
    pub(super) fn take(
        self,
        x: &[f64],
        l: &[f64],
        u: &mut [f64],
        target: &mut [f64],
        by_column: &mut [f64],
    ) -> Sums {
        let (Self { bound, relaxation }, mut sums) = (self, Sums::default());
        let moving = u.iter_mut().zip(target).zip(by_column);
        for ((&x, &l), ((u, target), of_column)) in x.iter().zip(l).zip(moving) {
            let error = |l: f64| if x.is_nan() { 0.0 } else { x - l };
            let next_u = |l: f64| (error(l) + *u).clamp(-bound, bound);
            // The residuals are those of the plain step. X − S is the target less U.
            let (u_step, s_step) = (next_u(l) - *u, *target - next_u(l) - l);
            let relaxed = l + relaxation * (l - (*target - *u));
            let clipped = next_u(relaxed);
            (*u, *target) = (clipped, relaxed + (clipped - *u) + clipped);
            sums.misfit += error(l).abs();
            sums.primal += u_step * u_step;
            sums.dual += s_step * s_step;
            *of_column += u_step * u_step;
        }
        sums
    }
}
