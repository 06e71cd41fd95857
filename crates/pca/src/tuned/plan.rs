//! The choice of solver, from the table's shape and estimates of what each would cost.
//!
//! Times are in the multiply-adds of a large dense product. Their factors are in `crossovers.rs`.

use hotelling_eigen::Settings;

use crate::crossovers::{
    BLOCKS, DEFLATING, EIGENVALUES, EIGENVECTORS, MAX_STEPS, ORTHOGONALIZING, OTHER_PRODUCTS,
    OVERRUN, PATIENCE, READING, SINGLE_STEPS, SMALL_SIDE, SPARSE_BLOCK, SPARSE_STEPS, SQUARING,
    STARTING, STEPS, WIDEST_BLOCK,
};
use crate::error::check_order;

/// How the principal directions are computed. All but `Randomized` give the same answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Solver {
    /// The fastest for the table's shape. It goes back to the data if small variances need it.
    #[default]
    Auto,
    /// The d × d covariance matrix: md² + O(d³) operations. Variances under ε·λ₁ are lost.
    Covariance,
    /// The m × m matrix of inner products: m²d + O(m³) operations. Variances under ε·λ₁ are lost.
    Gram,
    /// The singular value decomposition: several times slower, and accurate down to ε²·λ₁.
    /// A sparse table gets that accuracy from the covariance or Gram solver, refined.
    Svd,
    /// Block Lanczos iteration for a given number of components: O(mdk) operations a step.
    /// It stops on residuals, and hands over to the others where they are cheaper.
    #[doc(alias = "lanczos", alias = "arpack")]
    Krylov,
    /// A fixed number of sweeps from a random start. **It need not converge**: see
    /// [`Pca::convergence`](crate::Pca::convergence) for its residual.
    Randomized,
}

impl Solver {
    /// Whether it finds only the eigenvalues that are kept.
    pub(crate) fn is_partial(self) -> bool {
        matches!(self, Self::Krylov | Self::Randomized)
    }
}

/// How a table is to be fitted.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Plan {
    /// What to try first.
    pub(crate) iteration: Option<Iteration>,
    /// What does the work if there is no iteration, or it gives up.
    pub(crate) direct: Direct,
    /// Whether to go on if the kept variances prove too small for that.
    pub(crate) refines: bool,
}

/// A solver that needs only products with C.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Iteration {
    Krylov(Budget),
    Randomized,
}

/// What the plan allows an iteration.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) settings: Settings,
    pub(crate) max_steps: usize,
    /// The steps that take as long as the direct solver. Infinite if it is to go on regardless.
    pub(crate) even_steps: f64,
    /// Whether the table is too large for a direct solver to take over.
    pub(crate) is_last_resort: bool,
    /// Whether the table is so dear to multiply that forming the components each step is no burden.
    pub(crate) shows_components: bool,
}

/// A solver that finds every eigenvalue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direct {
    Covariance,
    Gram,
    Svd,
}

impl Direct {
    /// The side of a table that it sums over, and the order of the matrix that is left.
    pub(crate) fn sides(self, (m, d): (usize, usize)) -> (usize, usize) {
        match self {
            Self::Covariance => (m, d),
            Self::Gram => (d, m),
            Self::Svd => (m.max(d), m.min(d)),
        }
    }
}

impl Plan {
    /// For a dense table in numbers of this `epsilon`, of which `count` pairs may be asked for.
    pub(crate) fn dense(
        solver: Solver,
        (m, d): (usize, usize),
        count: Option<usize>,
        epsilon: f64,
    ) -> Self {
        let is_single = epsilon > f64::EPSILON;
        // A vector register holds twice as many `f32`s, and so does a cache line.
        let (cells, order) = (m as f64 * d as f64 * if is_single { 0.5 } else { 1.0 }, m.min(d));
        let krylov = count.and_then(|count| {
            let block = BLOCKS.iter().find(|(most, _)| count <= *most);
            let block = block.map_or(WIDEST_BLOCK, |&(_, block)| block);
            let squaring = cells * (SQUARING * order as f64 + READING);
            let product = 2.0 * cells * thin_product(block) + STARTING;
            let costs = Costs {
                shape: (m, d),
                squaring: check_order(order).map_or(f64::INFINITY, |()| squaring),
                product,
                extras: OTHER_PRODUCTS * product,
                typical_steps: if is_single { SINGLE_STEPS } else { STEPS },
            };
            let budget = costs.budget(solver, Settings::new(count, block, epsilon))?;
            Some(Budget { shows_components: true, ..budget })
        });
        Self::new(solver, (m, d), krylov)
    }

    /// The same for a sparse table that takes `cost` to multiply one vector, always in `f64`.
    pub(crate) fn sparse(
        solver: Solver,
        (m, d): (usize, usize),
        count: Option<usize>,
        epsilon: f64,
        cost: f64,
    ) -> Self {
        let krylov = count.and_then(|count| {
            let squaring =
                if m.min(d) <= SMALL_SIDE { 2.0 * cost * m.min(d) as f64 } else { f64::INFINITY };
            let costs = Costs {
                shape: (m, d),
                squaring,
                product: 2.0 * cost * SPARSE_BLOCK as f64,
                extras: 0.0,
                typical_steps: SPARSE_STEPS,
            };
            costs.budget(solver, Settings::new(count, SPARSE_BLOCK, epsilon))
        });
        // An SVD would need the dense table, and refining reaches the same digits.
        match solver {
            Solver::Svd => Self::new(Solver::Auto, (m, d), None),
            _ => Self::new(solver, (m, d), krylov),
        }
    }

    fn new(solver: Solver, (m, d): (usize, usize), krylov: Option<Budget>) -> Self {
        let smaller = if d <= m { Direct::Covariance } else { Direct::Gram };
        let (iteration, direct, refines) = match solver {
            Solver::Auto | Solver::Krylov => (krylov.map(Iteration::Krylov), smaller, true),
            Solver::Randomized => (Some(Iteration::Randomized), smaller, false),
            Solver::Covariance => (None, Direct::Covariance, false),
            Solver::Gram => (None, Direct::Gram, false),
            Solver::Svd => (None, Direct::Svd, false),
        };
        Self { iteration, direct, refines }
    }
}

/// The times that depend on how the table is stored.
#[derive(Debug, Clone, Copy)]
struct Costs {
    shape: (usize, usize),
    /// Forming the smaller square matrix: infinite if it is too large.
    squaring: f64,
    /// Multiplying one block by C.
    product: f64,
    /// What an iteration needs besides its steps: the columns' spreads, and a sketch of the rest.
    extras: f64,
    /// The steps that a moderate decay of the spectrum takes: some, and more for each block of pairs.
    typical_steps: (f64, f64),
}

impl Costs {
    /// What Lanczos may spend, if it has room and is worth a try.
    fn budget(self, solver: Solver, usual: Settings) -> Option<Budget> {
        let Settings { count, block, .. } = usual;
        let (m, d) = self.shape;
        let settings = Settings { capacity: usual.capacity.min(d / 2), ..usual };
        if settings.capacity < 2 * (count + block) {
            return None;
        }
        let direct = self.squaring + eigenpairs(m.min(d), count);
        let steps_within = |time: f64| {
            let spent = (1..=MAX_STEPS).scan(self.extras, |spent, step| {
                *spent += self.step(settings, settings.capacity.min(step * block));
                Some(*spent)
            });
            spent.take_while(|&spent| spent <= time).count()
        };
        let typical = self.typical_steps.0 + self.typical_steps.1 * count as f64 / block as f64;
        let (max_steps, even_steps) = match (solver, steps_within(direct)) {
            (Solver::Krylov, _) => (steps_within(direct.max(PATIENCE)), f64::INFINITY),
            (_, MAX_STEPS) => (MAX_STEPS, f64::INFINITY),
            (_, steps) if (steps as f64) < typical => return None,
            (_, steps) => (steps_within(OVERRUN * direct), steps as f64),
        };
        let is_last_resort = check_order(m.min(d)).is_err();
        let budget =
            Budget { settings, max_steps, even_steps, is_last_resort, shows_components: false };
        (max_steps > 0).then_some(budget)
    }

    /// The product, the work on a basis of this `size` and within the block, and the Ritz pairs.
    fn step(self, Settings { count, block, .. }: Settings, size: usize) -> f64 {
        let entries = self.shape.1 as f64 * block as f64 * (size + 4 * block) as f64;
        self.product
            + ORTHOGONALIZING * entries
            + if size < count { 0.0 } else { eigenpairs(size, count) }
    }
}

/// Whether scoring a table on `width` vectors takes less than deflating its covariance matrix would.
pub(crate) fn is_pass_cheap((m, d): (usize, usize), width: usize) -> bool {
    m as f64 * d as f64 * thin_product(width) <= DEFLATING * eigenpairs(d, width)
}

/// The time for each cell of a dense table to multiply `width` vectors. A few wait for memory.
fn thin_product(width: usize) -> f64 {
    (width as f64 + READING / 4.0).max(READING)
}

/// The time of all eigenvalues and `count` eigenvectors of a symmetric matrix.
fn eigenpairs(order: usize, count: usize) -> f64 {
    let (n, (cubic, quadratic)) = (order as f64, EIGENVALUES);
    n * n * (cubic * n + quadratic + EIGENVECTORS * count as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(solver: Solver, shape: (usize, usize), count: usize) -> Option<Budget> {
        match Plan::dense(solver, shape, Some(count), f64::EPSILON).iteration {
            Some(Iteration::Krylov(budget)) => Some(budget),
            _ => None,
        }
    }

    #[test]
    fn an_iteration_is_tried_where_it_may_be_sooner_and_goes_on_if_nothing_can_take_over() {
        let unasked = budget(Solver::Auto, (4000, 2000), 20).unwrap();
        assert!(unasked.max_steps > 16 && unasked.even_steps < unasked.max_steps as f64);
        for (solver, shape) in [(Solver::Krylov, (4000, 2000)), (Solver::Auto, (30_000, 30_000))] {
            assert_eq!(budget(solver, shape, 20).unwrap().even_steps, f64::INFINITY);
        }
        assert!(budget(Solver::Auto, (200_000, 100), 10).is_none());
    }
}
