//! A stack of layers, forwards and backwards.
//!
//! A layer maps the rows A to A·Wᵀ + b, and every layer but the last of its stack then takes the
//! tanh. Given Δ, the derivative of the loss by a layer's A·Wᵀ + b, the chain rule gives
//!
//! ```text
//! ∂f/∂W = Δᵀ·A        ∂f/∂b = the sum of the rows of Δ        ∂f/∂A = Δ·W
//! ```
//!
//! and since tanh′ = 1 − tanh², the Δ of the layer before is ∂f/∂A times 1 − A², cell by cell.
//! That is backpropagation. It costs twice as much as the forward pass.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::add_multiple;
use hotelling_matrix::{Matrix, Random, Real};

/// An affine map.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Layer<T> {
    /// W: a row for each output.
    pub(crate) weights: Matrix<T>,
    /// b: one for each output, or none at all.
    pub(crate) biases: Vec<T>,
}

impl<T: Real> Layer<T> {
    pub(crate) fn cast<U: Real>(&self) -> Layer<U> {
        let biases = self.biases.iter().map(|bias| U::from_f64(bias.to_f64())).collect();
        Layer { weights: self.weights.cast(), biases }
    }

    fn apply(&self, input: &Matrix<T>) -> Matrix<T> {
        let mut output = input * self.weights.transposed();
        if !self.biases.is_empty() {
            output.iter_rows_mut().for_each(|row| add_multiple(row, T::ONE, &self.biases));
        }
        output
    }
}

/// Layers of the given widths, whose weights keep the variance as it is (LeCun and others 1998).
pub(crate) fn random_stack(widths: &[usize], random: &mut Random) -> Vec<Layer<f64>> {
    let layer = |pair: &[usize]| Layer {
        weights: random.normal_matrix(pair[1], pair[0]) * (1.0 / Real::sqrt(pair[0] as f64)),
        biases: vec![0.0; pair[1]],
    };
    widths.windows(2).map(layer).collect()
}

/// What each layer was given, and what the last one made.
pub(crate) fn forward<T: Real>(stack: &[Layer<T>], x: Matrix<T>) -> (Vec<Matrix<T>>, Matrix<T>) {
    let (mut inputs, mut signal) = (Vec::with_capacity(stack.len()), x);
    for (depth, layer) in stack.iter().enumerate() {
        if depth > 0 {
            signal.as_mut_slice().iter_mut().for_each(|cell| *cell = cell.tanh());
        }
        let output = layer.apply(&signal);
        inputs.push(core::mem::replace(&mut signal, output));
    }
    (inputs, signal)
}

/// From the derivative by the stack's output, those by its layers and by its input.
pub(crate) fn backward(
    stack: &[Layer<f64>],
    inputs: &[Matrix<f64>],
    mut delta: Matrix<f64>,
) -> (Vec<Layer<f64>>, Matrix<f64>) {
    let mut gradients = Vec::with_capacity(stack.len());
    for (depth, (layer, input)) in stack.iter().zip(inputs).enumerate().rev() {
        let mut biases = vec![0.0; layer.biases.len()];
        if !biases.is_empty() {
            delta.iter_rows().for_each(|row| add_multiple(&mut biases, 1.0, row));
        }
        gradients.push(Layer { weights: delta.transposed() * input, biases });
        delta = delta * &layer.weights;
        if depth > 0 {
            let cells = delta.as_mut_slice().iter_mut().zip(input.as_slice());
            cells.for_each(|(delta, a)| *delta *= 1.0 - a * a);
        }
    }
    gradients.reverse();
    (gradients, delta)
}
