//! The sizes at which one way of doing a job takes over from another, and the costs that the choice
//! of a solver rests on.

// The plain files.

/// Up to this many cells, a table is fitted by `pca.rs`. Either way takes microseconds.
pub(crate) const PLAIN_PCA_CELLS: usize = 100;
/// Up to this many cells, EM takes its steps by `em.rs`,
pub(crate) const PLAIN_EM_CELLS: usize = 40;
/// while σ² is at least this share of the variance, so that forming M costs at most three digits.
pub(crate) const PLAIN_EM_NOISE: f64 = 1e-3;

// Passes over a table.

/// A run of a long sum is at most this long, which `f32` can still add up,
pub(crate) const LONGEST_RUN: usize = 8192;
/// and a sum is cut only from this length on, where two threads gain by it.
pub(crate) const SHORTEST_CUT: usize = 1024;
/// Beyond this order, the square results of the runs are too large to hold many at once.
pub(crate) const LARGE_ORDER: usize = 1024;
/// Packing a cell takes as long as this many multiply-adds.
pub(crate) const PACKING_COST: usize = 16;
/// From this many rows on, it pays to take the moments in one pass.
pub(crate) const FEWEST_FOR_ONE_PASS: usize = 1024;
/// The SVD's runs are this many times as long as they are wide, so that merging them costs little,
pub(crate) const SVD_RUN_PER_COLUMN: usize = 8;
/// and a narrow table's are this long, so that they are worth a thread.
pub(crate) const SHORTEST_SVD_RUN: usize = 1024;
/// A second pass gives a thread this many rows at once, and so never copies a whole tall table.
pub(crate) const SECOND_PASS_ROWS: usize = 4096;
/// There, deflation is quicker than an SVD if it has to find at most one in this many components.
pub(crate) const FEW_COMPONENTS: usize = 8;
/// A block of rows and its residuals stay in the second-level cache.
pub(crate) const BLOCK_CELLS: usize = 1 << 16;
/// Fewer rows in it make slow products, and more leave a short table to one thread.
pub(crate) const BLOCK_ROWS: (usize, usize) = (64, 1024);
/// Rows are rebuilt 2k at a time, which repays packing the decoder, but this many are enough for that.
pub(crate) const TALLEST_BAND: usize = 256;
/// Writing a cell to fresh memory takes as long as this many multiply-adds.
pub(crate) const WRITING: usize = 32;

// Stopping a direct solver.

/// From this many multiply-adds on, or a few milliseconds, an observer is asked whether to go on.
pub(crate) const WORTH_ASKING: f64 = 1e8;
/// A thread may be left alone with a run for this many of an interrupt's slices.
pub(crate) const SLICES_ALONE: usize = 3;
/// Deflation multiplies this many rows at once, and can be stopped in between.
pub(crate) const DEFLATED_ROWS: usize = 384;

// The choice of a solver. Times are measured, in the multiply-adds of a large dense product.

/// The time of a dense table's square matrix, for each cell and each row of that matrix.
pub(crate) const SQUARING: f64 = 0.58;
/// The time of the eigenvalues of a matrix of order n, as multiples of n³ and of n²,
pub(crate) const EIGENVALUES: (f64, f64) = (1.5, 1200.0);
/// and that of each eigenvector, over n².
pub(crate) const EIGENVECTORS: f64 = 2.0;
/// Deflating a covariance matrix takes as long as this many such decompositions.
pub(crate) const DEFLATING: f64 = 3.0;
/// Reading a dense table from memory takes as long as multiplying it by this many vectors.
pub(crate) const READING: f64 = 30.0;
/// Keeping a vector orthogonal to another takes this long for each entry, in thin products.
pub(crate) const ORTHOGONALIZING: f64 = 10.0;
/// A dense product with C takes this long besides, to wake the threads and to pack the block.
pub(crate) const STARTING: f64 = 1.5e7;
/// The columns' spreads, and the sketch of the dropped variances, take as long as so many products.
pub(crate) const OTHER_PRODUCTS: f64 = 4.0;

/// Variances that fall as 1/j take this many steps, and this many more for each block of pairs.
pub(crate) const STEPS: (f64, f64) = (8.0, 3.3);
/// The same for the looser tolerance of `f32`,
pub(crate) const SINGLE_STEPS: (f64, f64) = (6.0, 2.7);
/// and what the flatter spectra of sparse tables are allowed.
pub(crate) const SPARSE_STEPS: (f64, f64) = (12.0, 16.0);
/// Unasked, an iteration gets this share of the time of a direct solver before it is judged,
pub(crate) const TRIAL: f64 = 0.1;
/// and may take this multiple of that time while the end seems near.
pub(crate) const OVERRUN: f64 = 1.5;
/// Asked for by name, it gets the direct solver's time, or else this: a tenth of a second.
pub(crate) const PATIENCE: f64 = 4e9;
/// The cap on steps where no direct solver can take over.
pub(crate) const MAX_STEPS: usize = 20_000;

/// Up to each k, a dense block has so many rows. Narrow blocks need fewer products in all, but each
/// reads the table. For 80 pairs of a 4000 x 2000 table, 24 rows gain 1.5 over 12,
pub(crate) const BLOCKS: [(usize, usize); 2] = [(16, 8), (64, 12)];
/// and for 128 pairs of 20,000 x 3,072 in `f32`, they gain 1.4 over 48.
pub(crate) const WIDEST_BLOCK: usize = 24;
/// A sparse product takes this many vectors at once.
pub(crate) const SPARSE_BLOCK: usize = 8;
/// Up to this order, or 128 MiB, a square matrix is small beside what a sparse table stands for.
pub(crate) const SMALL_SIDE: usize = 4096;
