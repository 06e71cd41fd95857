//! The blocked products against three loops, at every SIMD level of this machine, on ragged sizes.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::blocks::Blocks;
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
            Blocks::of_triangle::<T>(isa, m),
            (&mut rows[d / 3..], d / 3),
            Sum::Replace,
            (a, &[]),
        );
        blocked::add_triangular_product(
            Blocks::of_triangle::<T>(isa, m),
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
    for (m, k, n) in [(53, 300, 700), (5, 70, 1900), (53, 1100, 7)] {
        let (a, b) = (Matrix::<f64>::zeros(m, k), Matrix::zeros(k, n));
        for isa in every_isa() {
            let blocks = Blocks::of_product(isa, (&a).into(), (&b).into());
            assert!(
                blocks.depth < k && (blocks.rows < m || m < n) && (blocks.columns < n || n < m)
            );
            assert_eq!((blocks.depth <= 64, blocks.depth > 256), (m == 5, n == 7), "{isa:?}");
        }
        check_product::<f64>((m, k, n), [true, true], 1);
        check_product::<f32>((m, k, n), [n < m, m < n], 2);
    }
}

#[test]
fn a_triangle_is_right_across_blocks_of_columns() {
    let (m, d) = (256, 800);
    assert!(every_isa().into_iter().all(|isa| Blocks::of_triangle::<f64>(isa, m).columns < d));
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
    for (a, b) in [(a.view(), b.view()), (a.transposed(), a.view())] {
        assert_eq!(try_product(a, b, never), Ok(a * b));
        assert!(asked.take() > 4);
        assert_eq!((try_product(a, b, third), asked.take()), (Err(Stopped), 3));
    }
    let lower = |interrupt| try_lower_product((&a).into(), Work::LARGE, interrupt);
    assert_eq!(lower(never), lower(Interrupt::NEVER));
    assert!(asked.take() > 4);
    assert_eq!((lower(third), asked.take()), (Err(Stopped), 3));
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
