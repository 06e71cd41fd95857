//! Each gradient against central differences of its loss.

use alloc::vec;

use hotelling_matrix::{Matrix, Random};
use hotelling_testkit::assert_near;

use crate::Decoder;
use crate::linear::Linear;
use crate::network::Network;
use crate::train::Trainable;

fn check(mut network: impl Trainable, random: &mut Random) {
    const H: f64 = 1e-5;
    let x: Matrix<f64> = random.normal_matrix(7, 4);
    // Away from the start, where small weights and zero biases could hide a wrong term.
    let count = network.gradient(&x).len();
    network.shift((random.normal_matrix(1, count) * 0.3).as_slice());
    let loss_at = |weight: usize, offset: f64| {
        let (mut moved, mut moves) = (network.clone(), vec![0.0; count]);
        moves[weight] = offset;
        moved.shift(&moves);
        moved.loss(&x)
    };
    let slopes = Matrix::from_fn(1, count, |_, i| (loss_at(i, H) - loss_at(i, -H)) / (2.0 * H));
    assert_near(&network.gradient(&x), slopes.as_slice(), 1e-7);
}

#[test]
fn the_linear_gradient_matches_finite_differences() {
    let mut random = Random::new(1);
    check(Linear::random((2, 4), &[0, 1, 2, 3], &mut random), &mut random);
}

#[test]
fn backpropagation_matches_finite_differences() {
    let mut random = Random::new(2);
    for decoder in [Decoder::Mirrored, Decoder::Linear] {
        check(Network::random(&[4, 5, 3, 2], decoder, &[0, 1, 2, 3], &mut random), &mut random);
    }
}
