use hotelling_matrix::Random;
use hotelling_pca::Error;
use hotelling_relatives::Patches;
use hotelling_testkit::{assert_near, seeded};
use proptest::prelude::*;

fn grey(width: usize, height: usize) -> [usize; 3] {
    [width, height, 1]
}

#[test]
fn one_number_keeps_the_larger_of_two_independent_patterns() {
    // Patches of 2 x 1 pixels: (±2, 0) and (0, ±1) about a mean of (5, 5).
    let image = [7.0, 5.0, 3.0, 5.0, 5.0, 6.0, 5.0, 4.0];
    let compressed = Patches::cut(&image, grey(8, 1), 2).unwrap().compress(1).unwrap();
    assert_near(&[compressed.unexplained()], &[0.2], 1e-15);
    assert_near(&compressed.rebuild(), &[7.0, 5.0, 3.0, 5.0, 5.0, 5.0, 5.0, 5.0], 1e-14);
}

#[test]
fn an_overhanging_patch_repeats_the_edge() {
    // Filled with its edge, the last patch equals the first, and nothing is left to code.
    let patches = Patches::cut(&[3.0, 3.0, 3.0, 8.0, 8.0, 8.0], grey(3, 2), 2).unwrap();
    assert_eq!(patches.count(), 2);
    assert_eq!(patches.compress(4).unwrap().code_length(), 0);
}

#[test]
fn an_image_smaller_than_a_patch_comes_back_whole() {
    let image = [0.1_f32, 0.9, 0.4];
    let compressed = Patches::cut(&image, grey(3, 1), usize::MAX).unwrap().compress(15).unwrap();
    assert_eq!((compressed.rebuild(), compressed.unexplained()), (image.to_vec(), 0.0));
}

#[test]
fn bad_input_is_an_error() {
    let is_invalid = |error: Option<Error>| matches!(error, Some(Error::InvalidOption { .. }));
    assert!(is_invalid(Patches::cut(&[0.0; 4], grey(2, 2), 0).err()));
    let misfit = |values: &[f64], shape| Patches::cut(values, shape, 1).unwrap_err();
    assert_eq!(misfit(&[0.0; 5], grey(2, 2)), Error::ImageShape { values: 5 });
    assert_eq!(misfit(&[0.0; 4], grey(usize::MAX, 2)), Error::ImageShape { values: 4 });
    assert_eq!(misfit(&[], grey(0, 2)), Error::ImageShape { values: 0 });
    assert!(is_invalid(Patches::cut(&[0.0; 4], grey(2, 2), 1).unwrap().compress(0).err()));
    let error = Patches::cut(&[0.0, 0.0, f64::NAN, 0.0], grey(2, 2), 1).unwrap_err();
    assert_eq!(error, Error::NotFinite { row: 1, column: 0 });
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_code_of_full_length_rebuilds_an_image_of_any_size(
        width in 1..14_usize, height in 1..14_usize, channels in 1..4_usize, side in 1..7_usize, seed: u64,
    ) {
        let image = Random::new(seed).normal_matrix::<f64>(height, width * channels).into_vec();
        let patches = Patches::cut(&image, [width, height, channels], side).unwrap();
        prop_assert_eq!(patches.count(), width.div_ceil(side) * height.div_ceil(side));
        let compressed = patches.compress(usize::MAX).unwrap();
        assert_near(&compressed.rebuild(), &image, 1e-12);
        prop_assert!(compressed.unexplained() < 1e-14);
    }
}

#[test]
fn a_shortened_code_is_the_shorter_fit() {
    let shape = [11, 7, 3];
    let image: Vec<f64> = (0..231).map(|index| f64::from(index * index % 97)).collect();
    let patches = Patches::cut(&image, shape, 3).unwrap();
    let (long, short) = (patches.compress(5).unwrap(), patches.compress(2).unwrap());
    let cut = long.shortened(2);
    assert!((cut.unexplained() - short.unexplained()).abs() < 1e-12);
    assert!(cut.rebuild().iter().zip(short.rebuild()).all(|(a, b)| (a - b).abs() < 1e-10));
    assert!((long.shortened(0).unexplained() - 1.0).abs() < 1e-12);
    assert_eq!(long.shortened(9), long);
}
