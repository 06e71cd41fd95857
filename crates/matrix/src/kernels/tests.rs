//! Every kernel against its definition, at every SIMD level of this machine, on ragged sizes.

use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::product::{Sum, add_product_by_three_loops, blocked};
use crate::{Centering, Matrix, Random, Real};

fn every_isa() -> Vec<Isa> {
    let best = Isa::best().0;
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let narrower = [
        best.as_sse2().map(Simd::level),
        best.as_sse4_2().map(Simd::level),
        best.as_avx2().map(Simd::level),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let narrower = [Some(dispatch!(best, simd => Simd::level(simd)))];
    narrower.into_iter().flatten().chain([best]).map(Isa).collect()
}

/// Small whole numbers, whose sums and products are exact in any order, with or without FMA.
fn whole<T: Real>(random: &mut Random, rows: usize, columns: usize) -> Matrix<T> {
    Matrix::from_fn(rows, columns, |_, _| {
        T::from_f64(f64::from((9.0 * random.uniform()) as i32 - 4))
    })
}

/// A view of `a`, or the same matrix in the other order, given its transpose.
fn either<'a, T: Real>(
    a: &'a Matrix<T>,
    transpose: &'a Matrix<T>,
    order: bool,
) -> MatrixView<'a, T> {
    if order { a.view() } else { transpose.transposed() }
}

fn check_product<T: Real>((m, k, n): (usize, usize, usize), orders: [bool; 2], seed: u64) {
    let random = &mut Random::new(seed);
    let (a, b, c) = (whole::<T>(random, m, k), whole::<T>(random, k, n), whole::<T>(random, m, n));
    let (at, bt) = (a.transposed().to_matrix(), b.transposed().to_matrix());
    let (alpha, mut expected) = (T::from_f64(-2.0), c.clone());
    add_product_by_three_loops((&mut expected).into(), alpha, a.view(), b.view());
    for isa in every_isa() {
        let (a, b, mut c) = (either(&a, &at, orders[0]), either(&b, &bt, orders[1]), c.clone());
        blocked::add_product(
            isa,
            &mut Vec::from_iter(c.iter_rows_mut()),
            Sum::Add(alpha),
            a.into(),
            b.into(),
        );
        assert_eq!(c, expected, "{isa:?}");
    }
}

fn check_centered<T: Real>((m, d): (usize, usize), order: bool, seed: u64) {
    let random = &mut Random::new(seed);
    let (x, columns, weights) =
        (whole::<T>(random, m, d), whole::<T>(random, 3, d), whole::<T>(random, 1, m));
    let [mean, remainder, column_factors] = [0, 1, 2].map(|i| columns.row(i));
    let weights = weights.row(0);
    let z = Matrix::from_fn(m, d, |i, j| {
        (x[(i, j)] - mean[j] - remainder[j]) * column_factors[j] * weights[i]
    });
    let mut expected = Matrix::zeros(d, d);
    add_product_by_three_loops((&mut expected).into(), T::ONE, z.transposed(), z.view());
    let mut expected_gram = Matrix::zeros(m, m);
    add_product_by_three_loops((&mut expected_gram).into(), T::ONE, z.view(), z.transposed());
    let xt = x.transposed().to_matrix();
    let table = either(&x, &xt, order);
    let a = Operand::centered(
        table,
        Centering { mean, remainder, column_factors, row_factors: Some(weights) },
    );
    assert_eq!(a.to_matrix(), z);
    for isa in every_isa() {
        let (mut lower, mut general) = (Matrix::zeros(d, d), Matrix::zeros(d, d));
        let mut rows =
            Vec::from_iter(lower.iter_rows_mut().enumerate().map(|(i, row)| &mut row[..=i]));
        let totals = blocked::add_triangular_product(
            isa,
            (&mut rows[d / 3..], d / 3),
            Sum::Replace,
            None,
            a,
        );
        blocked::add_triangular_product(isa, (&mut rows[..d / 3], 0), Sum::Replace, Some(a), a);
        assert_eq!(
            totals,
            Vec::from_iter((0..d).map(|j| z.iter_rows().map(|row| row[j]).sum::<T>()))
        );
        (0..d).for_each(|i| assert_eq!(lower.row(i)[..=i], expected.row(i)[..=i], "{isa:?}"));
        blocked::add_product(
            isa,
            &mut Vec::from_iter(general.iter_rows_mut()),
            Sum::Replace,
            a.transposed(),
            a,
        );
        assert_eq!(general, expected, "{isa:?}");
        // The other way round, the means run down the panels and not across them.
        let mut gram = Matrix::zeros(m, m);
        let mut rows = Vec::from_iter(gram.iter_rows_mut());
        blocked::add_product(isa, &mut rows, Sum::Replace, a, a.transposed());
        assert_eq!(gram, expected_gram, "{isa:?}");

        let (squares, mut sums, mut peaks) =
            (crate::columns::squares(a), vec![0.0; d], vec![T::ZERO; d]);
        T::column_offsets(isa, table, mean, Some(weights), &mut sums, &mut peaks);
        for j in 0..d {
            let offsets = (0..m).map(|i| x[(i, j)] - mean[j]);
            assert_eq!(squares[j], expected[(j, j)].to_f64());
            assert_eq!(
                sums[j],
                offsets.clone().zip(weights).map(|(x, &w)| x * w).sum::<T>().to_f64()
            );
            assert_eq!(peaks[j], offsets.map(T::abs).fold(T::ZERO, T::max));
        }
    }
}

fn check_vectors<T: Real>(n: usize, seed: u64) {
    let vectors = whole::<T>(&mut Random::new(seed), 2, n);
    let (x, y, two) = (vectors.row(0), vectors.row(1), T::from_f64(2.0));
    let each = |f: &dyn Fn(T, T) -> T| Vec::from_iter(x.iter().zip(y).map(|(&x, &y)| f(x, y)));
    let dot: T = each(&|x, y| x * y).into_iter().sum();
    for isa in every_isa() {
        assert_eq!(T::dot(isa, x, y), dot);
        assert_eq!(
            T::largest_magnitude(isa, x),
            x.iter().fold(T::ZERO, |peak, x| peak.max(x.abs()))
        );
        let (mut first, mut second) = (x.to_vec(), y.to_vec());
        T::rotate(isa, &mut first, &mut second, two, T::ONE);
        assert_eq!((first, second), (each(&|x, y| two * x + y), each(&|x, y| two * y - x)));
        let mut reflected = vectors.clone();
        T::reflect_rows(isa, BlockMut::of(&mut reflected, 1..2, 0..n), x, two);
        assert_eq!(reflected.row(1), each(&|x, y| y - two * dot * x));
        // Poles at ±2 from the point keep the quotients exact.
        let poles = each(&|x, _| two.copysign(x) + two);
        let sum: T = each(&|x, y| y / two.copysign(x)).into_iter().sum();
        let slope: T = each(&|_, y| y / (two * two)).into_iter().sum();
        assert_eq!(T::pole_sums(isa, &poles, y, T::ONE, T::ONE), (sum, slope));
    }
}

fn check_rank_two<T: Real>(blocks: usize, seed: u64) {
    let (random, block) = (&mut Random::new(seed), diagonal_block::<T>());
    let n = blocks * block;
    let (half, vectors) = (whole::<T>(random, n, n), whole::<T>(random, 3, n));
    let [v, w, x] = [0, 1, 2].map(|i| vectors.row(i));
    let a = &half + half.transposed();
    let updated = Matrix::from_fn(n, n, |i, j| a[(i, j)] - v[i] * w[j] - w[i] * v[j]);
    let packed = |a: &Matrix<T>| {
        Vec::from_iter((0..n).flat_map(|i| a.row(i)[..(i / block + 1) * block].to_vec()))
    };
    let product = Vec::from_iter(
        updated.iter_rows().map(|row| row.iter().zip(x).map(|(&a, &x)| a * x).sum::<T>()),
    );
    for isa in every_isa() {
        let (mut entries, mut y) = (packed(&a), vec![T::ONE; n]);
        // The second pass finds the update already made.
        for (update, upwards) in [(Some([v, w]), false), (None, true)] {
            T::multiply_band(
                isa,
                &mut Band { entries: &mut entries, rows: 0..n, upwards },
                update,
                x,
                &mut y,
            );
            assert_eq!((&entries, &y), (&packed(&updated), &product), "{isa:?}");
        }
    }
}

fn check_rotations<T: Real>(rows: &[usize], seed: u64) {
    let strip = whole::<T>(&mut Random::new(seed), 6, strip_width::<T>());
    let (cos, sin) = (T::from_f64(2.0), -T::ONE);
    let queue = Vec::from_iter(rows.iter().map(|&row| QueuedRotation { row, cos, sin }));
    let mut expected = strip.clone();
    for (&i, j) in rows.iter().flat_map(|i| (0..strip.columns()).map(move |j| (i, j))) {
        let (x, y) = (expected[(i, j)], expected[(i + 1, j)]);
        (expected[(i, j)], expected[(i + 1, j)]) = (cos * x + sin * y, cos * y - sin * x);
    }
    for isa in every_isa() {
        let mut strip = strip.clone();
        T::apply_rotations(isa, strip.as_mut_slice(), &queue);
        assert_eq!(strip, expected, "{isa:?}");
        // This reflector exchanges the first two rows, and changes their signs.
        T::apply_reflectors(isa, strip.as_mut_slice(), &[(&[T::ONE; 2], T::ONE)]);
        let mirrored = |i, j| if i < 2 { -expected[(1 - i, j)] } else { expected[(i, j)] };
        assert_eq!(strip, Matrix::from_fn(6, strip.columns(), mirrored), "{isa:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1933), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn the_blocked_product_equals_three_loops(shape in (1..60usize, 1..300usize, 1..310usize), orders: [bool; 2], seed: u64) {
        check_product::<f32>(shape, orders, seed);
        check_product::<f64>(shape, orders, seed);
    }

    #[test]
    fn centering_while_packing_equals_centering_first(shape in (1..280usize, 3..160usize), order: bool, seed: u64) {
        check_centered::<f32>(shape, order, seed);
        check_centered::<f64>(shape, order, seed);
    }

    #[test]
    fn vector_kernels_equal_their_definitions(n in 1..150usize, seed: u64) {
        check_vectors::<f32>(n, seed);
        check_vectors::<f64>(n, seed);
    }

    #[test]
    fn the_fused_pass_equals_an_update_and_then_a_product(blocks in 1..5usize, seed: u64) {
        check_rank_two::<f32>(blocks, seed);
        check_rank_two::<f64>(blocks, seed);
    }

    #[test]
    fn queued_rotations_equal_rotations_one_by_one(rows in prop::collection::vec(0..5usize, 0..12), seed: u64) {
        check_rotations::<f32>(&rows, seed);
        check_rotations::<f64>(&rows, seed);
    }
}
