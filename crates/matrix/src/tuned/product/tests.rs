//! The blocked products against three loops, at every SIMD level of this machine, on ragged sizes.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::blocks::{Blocks, Side, Way};
use super::{add_product_by_three_loops, blocked, try_lower_product, try_product};
use crate::kernels::tests::{every_isa, whole};
use crate::kernels::{Isa, Sum};
use crate::parallel::Work;
use crate::{Centering, Interrupt, Matrix, MatrixView, Operand, Random, Real, Stopped};

/// A view of `a`, or the same matrix in the other order, given its transpose.
fn either<'a, T: Real>(
    a: &'a Matrix<T>,
    transpose: &'a Matrix<T>,
    order: bool,
) -> MatrixView<'a, T> {
    if order { a.view() } else { transpose.transposed() }
}

fn add_product<T: Real>(
    isa: Isa,
    out: &mut [&mut [T]],
    sum: Sum<T>,
    a: Operand<'_, T>,
    b: Operand<'_, T>,
) {
    blocked::add_product(Blocks::of_product(isa, a, b), out, sum, a, b);
}

fn check_product<T: Real>((m, k, n): (usize, usize, usize), orders: [bool; 2], seed: u64) {
    let random = &mut Random::new(seed);
    let (a, b, out) =
        (whole::<T>(random, m, k), whole::<T>(random, k, n), whole::<T>(random, m, n));
    let (at, bt) = (a.transposed().to_matrix(), b.transposed().to_matrix());
    let (alpha, mut expected) = (T::from_f64(-2.0), out.clone());
    add_product_by_three_loops((&mut expected).into(), alpha, a.view(), b.view());
    for isa in every_isa() {
        let (a, b, mut out) = (either(&a, &at, orders[0]), either(&b, &bt, orders[1]), out.clone());
        add_product(
            isa,
            &mut Vec::from_iter(out.iter_rows_mut()),
            Sum::Add(alpha),
            a.into(),
            b.into(),
        );
        assert_eq!(out, expected, "{isa:?}");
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
            Blocks::of_triangle::<T>(isa, (m, d)),
            (&mut rows[d / 3..], d / 3),
            Sum::Replace,
            (a, &[]),
        );
        blocked::add_triangular_product(
            Blocks::of_triangle::<T>(isa, (m, d)),
            (&mut rows[..d / 3], 0),
            Sum::Replace,
            (a, &[]),
        );
        assert_eq!(
            totals,
            Vec::from_iter((0..d).map(|j| z.iter_rows().map(|row| row[j]).sum::<T>()))
        );
        (0..d).for_each(|i| assert_eq!(lower.row(i)[..=i], expected.row(i)[..=i], "{isa:?}"));
        add_product(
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
        add_product(isa, &mut rows, Sum::Replace, a, a.transposed());
        assert_eq!(gram, expected_gram, "{isa:?}");

        let (squares, mut sums, mut peaks) =
            (crate::columns::squares(a), vec![0.0; d], vec![T::ZERO; d]);
        T::column_offsets(isa, table, mean, Some(weights), &mut sums, &mut peaks);
        let (centering, mut at_this_level) = (a.parts().1.unwrap(), vec![0.0; d]);
        T::column_squares(isa, x.view(), &centering, &mut at_this_level);
        assert_eq!((&at_this_level, &crate::columns::squares((&z).into())), (&squares, &squares));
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

#[test]
fn square_and_thin_products_are_right_across_blocks_of_every_side() {
    // The first has the usual blocks, the second shallow ones, and the third deep ones.
    for (m, k, n) in [(53, 300, 700), (5, 70, 1900), (53, 1100, 33)] {
        let (a, b) = (Matrix::<f64>::zeros(m, k), Matrix::zeros(k, n));
        for isa in every_isa() {
            let blocks = Blocks::of_product(isa, (&a).into(), (&b).into());
            assert!(
                blocks.depth < k && (blocks.rows < m || m < n) && (blocks.columns < n || n < m)
            );
            assert_eq!((blocks.depth <= 64, blocks.depth > 256), (m == 5, n == 33), "{isa:?}");
            assert_eq!(blocks.way, Way::Packed);
        }
        check_product::<f64>((m, k, n), [true, true], 1);
        check_product::<f32>((m, k, n), [n < m, m < n], 2);
    }
}

#[test]
fn a_thin_factor_meets_the_other_in_place_on_either_side_and_in_either_order() {
    // The shape, whether the large factor lies in rows, and whether the sums take several blocks.
    let cases = [
        ((31, 515, 523), true, true),
        ((31, 1700, 45), false, true),
        ((45, 1700, 31), true, true),
        ((523, 515, 31), false, true),
        ((32, 100, 1700), true, false),
        ((1, 513, 512), true, true),
        ((1, 513, 512), false, false),
        ((600, 600, 7), true, false),
        ((600, 600, 7), false, true),
    ];
    for ((m, k, n), order, is_cut) in cases {
        let (a, b) = (Matrix::<f64>::zeros(m, k), Matrix::zeros(k, n));
        let (at, bt) = (Matrix::zeros(k, m), Matrix::zeros(n, k));
        let (a, b) = (either(&a, &at, order).into(), either(&b, &bt, order).into());
        let blocks = Blocks::of_product(Isa::best(), a, b);
        assert_eq!(blocks.way, Way::Thin(if m < n { Side::Left } else { Side::Right }));
        assert_eq!(blocks.depth < k, is_cut);
        check_product::<f64>((m, k, n), [order, order], 1);
        check_product::<f32>((m, k, n), if m < n { [!order, order] } else { [order, !order] }, 2);
    }
}

fn check_thin_and_centered<T: Real>(order: bool, has_weights: bool) {
    let (random, (m, d)) = (&mut Random::new(4), (517, 531));
    let [x, columns, weights, left, right] =
        [(m, d), (3, d), (1, m), (5, m), (d, 5)].map(|(m, n)| whole::<T>(random, m, n));
    let [mean, remainder, column_factors] = [0, 1, 2].map(|i| columns.row(i));
    let (xt, row_factors) = (x.transposed().to_matrix(), has_weights.then(|| weights.row(0)));
    let centering = Centering { mean, remainder, column_factors, row_factors };
    let z = Operand::centered(either(&x, &xt, order), centering);
    for (a, b) in [(z, (&right).into()), ((&left).into(), z)] {
        let mut expected = Matrix::zeros(a.shape().0, b.shape().1);
        add_product_by_three_loops(
            (&mut expected).into(),
            T::ONE,
            a.to_matrix().view(),
            b.to_matrix().view(),
        );
        for isa in every_isa() {
            assert!(matches!(Blocks::of_product(isa, a, b).way, Way::Thin(_)));
            let mut out = Matrix::zeros(a.shape().0, b.shape().1);
            add_product(isa, &mut Vec::from_iter(out.iter_rows_mut()), Sum::Replace, a, b);
            assert_eq!(out, expected, "{isa:?}");
        }
    }
}

#[test]
fn a_table_is_centred_while_a_thin_factor_meets_it() {
    for (order, has_weights) in [(true, true), (true, false), (false, true), (false, false)] {
        check_thin_and_centered::<f32>(order, has_weights);
        check_thin_and_centered::<f64>(order, has_weights);
    }
}

#[test]
fn a_row_of_a_centred_table_gets_the_same_bits_alone_as_in_a_thin_product_with_others() {
    let random = &mut Random::new(5);
    let [x, b, columns] =
        [(40, 700), (700, 9), (3, 700)].map(|(m, n)| random.normal_matrix::<f64>(m, n));
    let [mean, remainder, column_factors] = [0, 1, 2].map(|i| columns.row(i));
    let z = Operand::centered(
        x.view(),
        Centering { mean, remainder, column_factors, row_factors: None },
    );
    let all = super::product(z, &b);
    (0..40)
        .for_each(|i| assert_eq!(super::product(z.block(i..i + 1, 0..700), &b).row(0), all.row(i)));
}

#[cfg(feature = "rayon")]
#[test]
fn thin_and_narrow_products_have_the_same_bits_in_a_pool_of_any_size() {
    let random = &mut Random::new(6);
    let [x, v] = [(1030, 1030), (1030, 13)].map(|(m, n)| random.normal_matrix::<f64>(m, n));
    let narrow = x.view().block(0..1030, 0..101);
    let pairs = [(x.view(), v.view()), (x.transposed(), v.view()), (v.transposed(), x.view())];
    for (a, b) in pairs {
        assert!(matches!(Blocks::of_product(Isa::best(), a.into(), b.into()).way, Way::Thin(_)));
    }
    assert_eq!(Blocks::of_triangle::<f64>(Isa::best(), narrow.shape()).way, Way::Narrow);
    let [one, five] = [1, 5].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            assert_eq!(Work::of([1030, 1030, 13]).if_worth_waking().threads(), threads);
            (pairs.map(|(a, b)| a * b), super::symmetric_product(narrow))
        })
    });
    assert_eq!(one, five);
}

#[test]
fn a_narrow_table_has_its_own_way_to_a_triangle() {
    for (seed, shape) in (0..).zip([(4500, 1), (4201, 7), (257, 100), (300, 128), (999, 45)]) {
        assert_eq!(Blocks::of_triangle::<f64>(Isa::best(), shape).way, Way::Narrow);
        for (order, has_weights) in [(true, true), (true, false), (false, true), (false, false)] {
            check_triangle::<f64>(shape, (order, has_weights), seed);
            check_triangle::<f32>(shape, (order, has_weights), seed);
        }
    }
}

/// The table is part of a wider one, whose other columns must not show.
fn check_triangle<T: Real>((m, d): (usize, usize), (order, has_weights): (bool, bool), seed: u64) {
    let random = &mut Random::new(seed);
    let [mut x, columns, weights] =
        [(m, d + 1), (2, d), (1, m)].map(|(m, n)| whole::<T>(random, m, n));
    x.iter_rows_mut().for_each(|row| row[d] = T::from_f64(f64::NAN));
    let (xt, column_factors) = (x.transposed().to_matrix(), &vec![-T::ONE; d]);
    let (mean, remainder, row_factors) =
        (columns.row(0), columns.row(1), has_weights.then(|| weights.row(0)));
    let table = either(&x, &xt, order).block(0..m, 0..d);
    let a = Operand::centered(table, Centering { mean, remainder, column_factors, row_factors });
    let (z, mut expected) = (a.to_matrix(), Matrix::zeros(d, d));
    add_product_by_three_loops((&mut expected).into(), T::ONE, z.transposed(), z.view());
    for isa in every_isa() {
        let (blocks, mut lower) = (Blocks::of_triangle::<T>(isa, (m, d)), Matrix::zeros(d, d));
        let mut rows =
            Vec::from_iter(lower.iter_rows_mut().enumerate().map(|(i, row)| &mut row[..=i]));
        let (upper, rest) = rows.split_at_mut(d / 3);
        blocked::add_triangular_product(blocks, (upper, 0), Sum::Replace, (a, &[]));
        let sums = blocked::add_triangular_product(blocks, (rest, d / 3), Sum::Replace, (a, &[]));
        assert_eq!(sums, Vec::from_iter((0..d).map(|j| z.column(j).into_iter().sum::<T>())));
        (0..d).for_each(|i| assert_eq!(lower.row(i)[..=i], expected.row(i)[..=i], "{isa:?}"));
    }
}

#[test]
fn a_triangle_is_right_across_blocks_of_columns() {
    let (m, d) = (256, 800);
    assert!(every_isa().into_iter().all(|isa| Blocks::of_triangle::<f64>(isa, (m, d)).columns < d));
    check_centered::<f64>((m, d), true, 1);
}

#[test]
fn a_block_of_one_row_or_one_column_is_centred_in_either_order() {
    for (shape, order) in
        [(1, 60), (60, 1)].into_iter().flat_map(|shape| [(shape, true), (shape, false)])
    {
        check_centered::<f64>(shape, order, 1);
    }
}

#[test]
fn slices_change_no_bit_of_a_product_and_each_can_be_the_last() {
    let asked = core::cell::Cell::new(0);
    let break_at = |last: usize| {
        asked.set(asked.get() + 1);
        if asked.get() == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let (never, third) = (|| break_at(0), || break_at(3));
    let [never, third] = [Interrupt::by(&never), Interrupt::by(&third)].map(|i| i.every(1e5));
    let random = &mut Random::new(1);
    let (a, b) = (random.normal_matrix::<f64>(1100, 70), random.normal_matrix::<f64>(70, 90));
    let (thin, large) = (random.normal_matrix(3, 2600), random.normal_matrix(2600, 520));
    for (a, b) in [(a.view(), b.view()), (a.transposed(), a.view()), (thin.view(), large.view())] {
        assert_eq!(try_product(a, b, never), Ok(a * b));
        assert!(asked.take() > 4);
        assert_eq!((try_product(a, b, third), asked.take()), (Err(Stopped), 3));
    }
    // The first is packed, and the second is narrow.
    for a in [random.normal_matrix::<f64>(1300, 210), random.normal_matrix(21_000, 9)] {
        let lower = |interrupt| try_lower_product((&a).into(), Work::LARGE, interrupt);
        assert_eq!(lower(never), lower(Interrupt::NEVER));
        assert!(asked.take() > 4);
        assert_eq!((lower(third), asked.take()), (Err(Stopped), 3));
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
}
