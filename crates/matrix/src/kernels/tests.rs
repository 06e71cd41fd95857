//! Every kernel against its definition, at every SIMD level of this machine, on ragged sizes.

use alloc::vec;
use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::lanes::{Lanes, Simd, Vector, lanes, load};
use super::*;
use crate::{Matrix, Random, Real};

pub(crate) fn every_isa() -> Vec<Isa> {
    Isa::available().collect()
}

/// Small whole numbers, whose sums and products are exact in any order, with or without FMA.
pub(crate) fn whole<T: Real>(random: &mut Random, rows: usize, columns: usize) -> Matrix<T> {
    Matrix::from_fn(rows, columns, |_, _| {
        T::from_f64(f64::from((9.0 * random.uniform()) as i32 - 4))
    })
}

fn check_vectors<T: Real>(n: usize, seed: u64) {
    let vectors = whole::<T>(&mut Random::new(seed), 2, n);
    let (x, y, two) = (vectors.row(0), vectors.row(1), T::from_f64(2.0));
    let each = |f: &dyn Fn(T, T) -> T| Vec::from_iter(x.iter().zip(y).map(|(&x, &y)| f(x, y)));
    let dot: T = each(&|x, y| x * y).into_iter().sum();
    for isa in every_isa() {
        assert_eq!(T::dot(isa, x, y), dot);
        for (flaw, is_finite) in
            [(T::MAX.to_f64(), true), (f64::INFINITY, false), (f64::NAN, false)]
        {
            let mut x = x.to_vec();
            x[seed as usize % n] = T::from_f64(flaw);
            assert_eq!(T::is_all_finite(isa, &x), is_finite);
        }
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
        for upwards in [false, true] {
            let (mut entries, mut y) = (packed(&a), vec![T::ONE; n]);
            T::multiply_band(
                isa,
                &mut Band { entries: &mut entries, rows: 0..n, upwards },
                [v, w],
                x,
                &mut y,
            );
            assert_eq!((&entries, &y), (&packed(&updated), &product), "{isa:?}");
        }
    }
}

fn check_blocks<T: Real>() {
    let (random, n, b) = (&mut Random::new(2), 3 * SIDE, BANDWIDTH);
    let [half, both, x] = [(n, n), (2 * b, n), (n, b)].map(|(m, n)| whole::<T>(random, m, n));
    let (a, [v, w]) =
        (&half + half.transposed(), [0, b].map(|i| both.view().block(i..i + b, 0..n)));
    let updated = &a + v.transposed() * w + w.transposed() * v;
    let part = |a: &Matrix<T>, rows: Range<usize>, j: usize| {
        a.view().block(rows, j * SIDE..(j + 1) * SIDE).to_matrix().into_vec()
    };
    let places = || (0..3).flat_map(|i| (0..=i).map(move |j| (i * SIDE..(i + 1) * SIDE, j)));
    let packed = |a: &Matrix<T>| Vec::from_iter(places().flat_map(|(rows, j)| part(a, rows, j)));
    let update = Vec::from_iter((0..3).flat_map(|j| part(&both, 0..2 * b, j)));
    for isa in every_isa() {
        let (mut blocks, mut y) = (packed(&a), Matrix::zeros(n, b));
        for (share, first) in blocks.chunks_mut(4 * SIDE * SIDE).zip([0, 4]) {
            T::multiply_blocks(isa, share, first, &update, x.as_slice(), y.as_mut_slice());
        }
        assert_eq!((blocks, y), (packed(&updated), &updated * &x), "{isa:?}");
    }
}

#[test]
fn a_pass_over_blocks_equals_an_update_and_then_a_product() {
    check_blocks::<f32>();
    check_blocks::<f64>();
}

/// The second difference of order 5 has the eigenvalues 2 − √3, 1, 2, 3 and 2 + √3.
#[test]
fn negative_pivots_count_the_eigenvalues_below_a_point_even_if_one_is_zero() {
    let points: [f64; POINTS] = core::array::from_fn(|j| (j as f64 + 1.0) / 4.0);
    let expected = [0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5].map(|count| count as f32);
    for isa in every_isa() {
        let (mut double, mut single) = (points, points.map(|x| x as f32));
        f64::count_negative_pivots(isa, &[2.0; 5], &[0.0, 1.0, 1.0, 1.0, 1.0], &mut double);
        f32::count_negative_pivots(isa, &[2.0; 5], &[0.0, 1.0, 1.0, 1.0, 1.0], &mut single);
        assert_eq!((double.map(|x| x as f32), single), (expected, expected), "{isa:?}");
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

fn check_lanes<S: Simd, T: Lanes + core::fmt::Debug>(simd: S) {
    let values = whole::<f64>(&mut Random::new(1), 3, lanes::<S, T>());
    let rows = [0, 1, 2].map(|i| Vec::from_iter(values.row(i).iter().map(|&x| T::from_f64(x))));
    let [x, y, z] = [0, 1, 2].map(|i| load(simd, &rows[i], 0));
    let check = |found: Vector<S, T>, formula: fn(T, T, T) -> T| {
        let expected = (0..values.columns()).map(|j| formula(rows[0][j], rows[1][j], rows[2][j]));
        assert_eq!(found.as_slice(), Vec::from_iter(expected), "{simd:?}");
    };
    check(-x + y * z - T::ONE, |x, y, z| -x + y * z - T::ONE);
    check(x / (y * y + T::ONE), |x, y, _| x / (y * y + T::ONE));
    check(x.mul_add(y, z), |x, y, z| x * y + z);
    check(x.neg_mul_add(y, z), |x, y, z| z - x * y);
    check(x.abs().sqrt().copysign(y), |x, y, _| x.abs().sqrt().copysign(y));
    check(x.max(y).min(z), |x, y, z| x.max(y).min(z));
    check(x.less_than(y).select(z, x), |x, y, z| if x < y { z } else { x });
}

#[test]
fn each_lane_of_a_vector_computes_what_one_number_would() {
    for isa in every_isa() {
        isa::dispatch!(isa, simd => check_lanes::<_, f32>(simd));
        isa::dispatch!(isa, simd => check_lanes::<_, f64>(simd));
    }
}

#[test]
fn a_level_is_chosen_by_its_name_and_any_other_name_gives_the_widest() {
    let names = Vec::from_iter(Isa::available().map(Isa::name));
    names.iter().for_each(|&name| assert_eq!(Isa::named_or_widest(Some(name)).name(), name));
    for name in [None, Some("avx1024")] {
        assert_eq!(Some(&Isa::named_or_widest(name).name()), names.last());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1933), failure_persistence: None, ..Default::default()
    })]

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

#[test]
fn the_decay_keeps_its_digits_at_every_size() {
    let ends = [0.0, 1e-30, 37.9, 38.1, 1e30, f64::INFINITY];
    let t = Vec::from_iter((-300..50).map(|n| f64::from(1.1f32.powi(n))).chain(ends));
    for isa in every_isa() {
        let (mut double, mut single) = (t.clone(), Vec::from_iter(t.iter().map(|&t| t as f32)));
        f64::decay_less_one(isa, &mut double);
        f32::decay_less_one(isa, &mut single);
        for ((t, double), single) in t.iter().zip(double).zip(single) {
            let exact = f64::exp_m1(-t);
            assert!((double - exact).abs() <= -6.0 * f64::EPSILON * exact, "{t}");
            assert!((f64::from(single) - exact).abs() <= -6.0 * f64::from(f32::EPSILON) * exact);
        }
    }
}

#[test]
fn a_block_and_its_mirror_image_are_multiplied_together() {
    let random = &mut Random::new(3);
    let [block, x_rows, x_columns] =
        [(7, 5), (7, PANEL), (5, PANEL)].map(|(m, n)| whole::<f64>(random, m, n));
    for isa in every_isa() {
        let (mut y_rows, mut y_columns) = (x_rows.clone(), x_columns.clone());
        let x = [&x_rows, &x_columns].map(|x| x.as_slice().as_chunks().0);
        let y = [&mut y_rows, &mut y_columns].map(|y| y.as_mut_slice().as_chunks_mut().0);
        f64::add_mirrored_product(isa, block.as_slice(), x, y);
        assert_eq!(y_rows, &block * &x_columns + &x_rows);
        assert_eq!(y_columns, block.transposed() * &x_rows + &x_columns);
    }
}
