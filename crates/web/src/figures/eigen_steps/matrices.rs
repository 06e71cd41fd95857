//! The reader's matrix among the figure's values, and the controls that change it.
//!
//! The values are the step, the choice of shift, the order, and the lower triangle row by row.
//! There is room for the largest order, so a matrix that shrinks and grows again is whole.

use std::ops::RangeInclusive;

use hotelling::Matrix;

use crate::Result;
use crate::figures::control::{Control, Preset};

pub const STEP: usize = 0;
pub const SHIFT: usize = 1;
const ORDER: usize = 2;
const ENTRIES: usize = 3;
/// The cells of a larger matrix would be too narrow for three decimals.
const ORDERS: RangeInclusive<usize> = 2..=6;

/// Each name, order and lower triangle.
const EXAMPLES: [(&str, usize, &[f64]); 5] = [
    ("a full matrix", 5, &[8., 3., 9., 1., 3., 7., 3., -2., 1., 10., 1., 2., -2., 4., 11.]),
    ("the chapter's example", 3, &[5., 2., 2., 0., 3., 10.]),
    ("a stall without a shift", 2, &[0., 1., 0.]),
    ("a matrix that splits", 4, &[5., 2., 2., 0., 0., 9., 0., 0., 3., 1.]),
    ("second differences", 4, &[2., -1., 2., 0., -1., 2., 0., 0., -1., 2.]),
];

pub const START: [f64; COUNT] = example(0, 0.0);
const COUNT: usize = ENTRIES + *ORDERS.end() * (*ORDERS.end() + 1) / 2;

/// The values at an example's first step.
const fn example(place: usize, shift: f64) -> [f64; COUNT] {
    let ((_, order, triangle), mut values) = (EXAMPLES[place], [0.0; COUNT]);
    (values[SHIFT], values[ORDER]) = (shift, order as f64);
    values.split_at_mut(ENTRIES).1.split_at_mut(triangle.len()).0.copy_from_slice(triangle);
    values
}

fn index(i: usize, j: usize) -> usize {
    ENTRIES + i.max(j) * (i.max(j) + 1) / 2 + i.min(j)
}

pub fn matrix(values: &[f64]) -> Result<Matrix<f64>> {
    let order = ORDERS.into_iter().find(|&order| order as f64 == values[ORDER]);
    let order = order.ok_or("no such size")?;
    Ok(Matrix::from_fn(order, order, |i, j| values[index(i, j)]))
}

pub fn examples(values: &[f64]) -> Control {
    let preset = |(place, (name, ..)): (usize, (&str, _, _))| Preset {
        name: name.into(),
        values: example(place, values[SHIFT]).into(),
    };
    let is_shown = |(_, order, triangle): &(_, usize, &[f64])| {
        *order as f64 == values[ORDER] && values[ENTRIES..].starts_with(triangle)
    };
    let options = EXAMPLES.into_iter().enumerate().map(preset).collect();
    Control::Presets { label: "Matrix", options, chosen: EXAMPLES.iter().position(is_shown) }
}

pub fn sizes(values: &[f64]) -> Control {
    let preset = |order: usize| {
        let mut values = values.to_vec();
        (values[STEP], values[ORDER]) = (0.0, order as f64);
        Preset { name: format!("{order} × {order}"), values }
    };
    let chosen = ORDERS.into_iter().position(|order| order as f64 == values[ORDER]);
    Control::Presets { label: "Size", options: ORDERS.map(preset).collect(), chosen }
}

pub fn entries(values: &[f64]) -> Control {
    let order = values[ORDER] as usize;
    let indices = (0..order).map(|i| (0..order).map(|j| index(i, j)).collect()).collect();
    Control::Matrix { label: "Type a symmetric matrix", indices }
}
