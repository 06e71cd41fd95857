//! The choice of solver, from the table's shape and estimates of what each would cost.
//!
//! Times are in the multiply-adds of a large dense product. Their factors are in `crossovers.rs`.

use hotelling_eigen::Settings;

use crate::crossovers::{
    EIGENVALUES, MAX_STEPS, ORTHOGONALIZING, PATIENCE, READING, RISK, SMALL_EIGENVALUES,
    SMALL_SIDE, SPARE_ROWS, SPARSE_BLOCK, SQUARING, TILE_ROWS, TYPICAL_STEPS, WIDEST_BLOCK,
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
        let (order, cells) = (m.min(d), m as f64 * d as f64);
        let krylov = count.and_then(|count| {
            let block = (count + SPARE_ROWS).next_multiple_of(TILE_ROWS).min(WIDEST_BLOCK);
            let squaring =
                check_order(order).map_or(f64::INFINITY, |()| SQUARING * cells * order as f64);
            let costs =
                Costs { shape: (m, d), squaring, product: 2.0 * cells * (block as f64 + READING) };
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
            let costs =
                Costs { shape: (m, d), squaring, product: 2.0 * cost * SPARSE_BLOCK as f64 };
            costs.budget(
                solver,
                Settings { epsilon: f64::EPSILON, ..Settings::new(count, SPARSE_BLOCK, epsilon) },
            )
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
        let order = m.min(d) as f64;
        let direct = self.squaring + EIGENVALUES * order * order * order;
        let (time, needed) = match solver {
            Solver::Krylov => (direct.max(PATIENCE), 1),
            _ => (RISK * direct, TYPICAL_STEPS * (count + SPARE_ROWS).div_ceil(block)),
        };
        let spent = (1..=MAX_STEPS).scan(0.0, |spent, step| {
            *spent += self.step(block, settings.capacity.min(step * block));
            Some(*spent)
        });
        let max_steps = spent.take_while(|&spent| spent <= time).count();
        let is_last_resort = check_order(m.min(d)).is_err();
        let budget = Budget { settings, max_steps, is_last_resort, shows_components: false };
        (max_steps >= needed).then_some(budget)
    }

    /// The product, the work on a basis of this `size` and within the block, and the Ritz pairs.
    fn step(self, block: usize, size: usize) -> f64 {
        let (d, block, size) = (self.shape.1 as f64, block as f64, size as f64);
        self.product
            + ORTHOGONALIZING * d * block * (size + 4.0 * block)
            + SMALL_EIGENVALUES * size * size * size
    }
}
