//! The choice of solver, from the table's shape and estimates of what each would cost.
//!
//! Times are in the multiply-adds of a large dense product. Their factors are measured.

use hotelling_eigen::Settings;

use super::Solver;
use super::krylov::Budget;
use crate::error::check_order;

/// The time of a dense table's square matrix, for each cell and each row of that matrix.
const SQUARING: f64 = 0.55;
/// The time of the eigenvalues and a few eigenvectors of a matrix of order n, over n³.
const EIGENVALUES: f64 = 1.5;
/// The same for the small matrices within an iteration, which run further from full speed.
const SMALL_EIGENVALUES: f64 = 3.0;
/// Reading a dense table from memory takes as long as multiplying it by this many more vectors.
const READING: f64 = 16.0;
/// Keeping a vector orthogonal to another takes this long for each entry, in thin products.
const ORTHOGONALIZING: f64 = 10.0;

/// The steps that a spectrum with a moderate decay takes, in blocks that hold all wanted pairs.
const TYPICAL_STEPS: usize = 8;
/// Unasked, an iteration may risk this share of the time of a direct solver.
const RISK: f64 = 0.5;
/// Asked for by name, it gets all of that time, or else this: a tenth of a second.
const PATIENCE: f64 = 4e9;
/// The cap on steps where no direct solver can take over.
const MAX_STEPS: usize = 20_000;

/// A dense block has this many rows beyond the k wanted, rounded up to whole tiles of the product,
const SPARE_ROWS: usize = 2;
const TILE_ROWS: usize = 12;
/// but no more than this, from which on the product runs at full speed.
const WIDEST_BLOCK: usize = 48;
/// A sparse product takes this many vectors at once.
const SPARSE_BLOCK: usize = 8;
/// Up to this order, or 128 MiB, a square matrix is small beside what a sparse table stands for.
const SMALL_SIDE: usize = 4096;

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

/// A solver that needs only products with Q.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Iteration {
    Krylov(Budget),
    Randomized,
}

/// A solver that finds every eigenvalue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direct {
    Covariance,
    Gram,
    Svd,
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
    /// Multiplying one block by Q.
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
