//! What a fit allocates. The allocator counts for the whole process, so this test has one to itself.

use hotelling::prelude::*;
use hotelling_matrix::Random;

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// The most bytes that `job` holds at once.
fn peak_of(job: impl FnOnce()) -> usize {
    ALLOCATOR.reset_peak_usage();
    let before = ALLOCATOR.current_usage();
    job();
    ALLOCATOR.peak_usage() - before
}

#[test]
fn fits_copy_no_table_and_one_row_allocates_nothing() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| {
        let mut tall = Random::new(1).normal_matrix::<f64>(200_000, 10);
        assert!(peak_of(|| _ = Pca::options().fit(&tall).unwrap()) < 100_000);
        // A repeated column sends the solver back to the data, a batch at a time.
        tall.iter_rows_mut().for_each(|row| row[1] = row[0]);
        assert!(peak_of(|| assert_eq!(Pca::options().fit(&tall).unwrap().rank(), 9)) < 1_000_000);

        let wide = Random::new(2).normal_matrix::<f64>(100, 5000);
        let options = Pca::options().keep(Keep::Components(3));
        assert!(peak_of(|| _ = options.fit(&wide).unwrap()) < 2_000_000);

        let (pca, mut code, mut row) = (options.fit(&tall).unwrap(), [0.0; 3], [0.0; 10]);
        let there_and_back = || {
            pca.linear_map().transform_row(tall.row(0), &mut code).unwrap();
            pca.linear_map().inverse_transform_row(&code, &mut row).unwrap();
        };
        assert_eq!(peak_of(there_and_back), 0);
    });
}
