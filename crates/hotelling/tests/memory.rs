//! What a fit allocates. The allocator counts for the whole process, so this test has one to itself.

use hotelling::eigen::FixedEigen;
use hotelling::monitor::BlockMoments;
use hotelling::prelude::*;
use hotelling_matrix::Random;
use hotelling_testkit::assert_close;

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

        let in_blocks = |rows: usize| {
            let mut blocks = BlockMoments::new(10);
            let batches = (0..rows).step_by(5000).map(|i| tall.view().block(i..i + 5000, 0..10));
            peak_of(|| batches.into_iter().try_for_each(|batch| blocks.push(&batch, None)).unwrap())
        };
        assert!(in_blocks(100_000) < in_blocks(25_000) * 11 / 10);

        let wide = Random::new(2).normal_matrix::<f64>(100, 5000);
        let options = Pca::options().keep(Keep::Components(3));
        assert!(peak_of(|| _ = options.fit(&wide).unwrap()) < 2_000_000);

        let (pca, mut code, mut row) = (options.fit(&tall).unwrap(), [0.0; 3], [0.0; 10]);
        let there_and_back = || {
            pca.linear_map().transform_row(tall.row(0), &mut code).unwrap();
            pca.linear_map().inverse_transform_row(&code, &mut row).unwrap();
        };
        assert_eq!(peak_of(there_and_back), 0);

        let tiny = [[5.0, 2.0, 0.0], [2.0, 2.0, 0.0], [0.0, 0.0, 7.0]];
        assert_eq!(peak_of(|| assert_eq!(FixedEigen::new(&tiny).unwrap().values()[0], 7.0)), 0);
        assert_eq!(peak_of(|| assert_eq!(FixedEigen::batch([tiny; 40]).flatten().count(), 40)), 0);

        let mut moments = Moments::new(10);
        moments.push_row(tall.row(0)).unwrap();
        let baselines = [pca.baseline(), hotelling::Baseline::of(&pca, &tall).unwrap()];
        let (mut q, mut t2) = (0.0, [0.0; 2]);
        let monitor = || {
            for x in tall.iter_rows().take(2000) {
                moments.forget(0.95).and_then(|()| moments.push_row(x)).unwrap();
            }
            moments.push(&tall.view().block(0..1, 0..10)).unwrap();
            q = pca.linear_map().squared_residual_of_row(tall.row(0), &code).unwrap();
            t2 = baselines.each_ref().map(|baseline| baseline.t2_of_row(&code).unwrap());
        };
        assert_eq!(peak_of(monitor), 0);
        let first = tall.view().block(0..1, 0..10);
        assert_close(&[q], &pca.squared_residuals(&first).unwrap(), 1e-12);
        assert_close(&t2, &[baselines[0].t2(&pca.transform(&first).unwrap()).unwrap()[0]; 2], 1e-9);
    });
}
