use hotelling_matrix::Random;
use hotelling_matrix::vector::dot;
use hotelling_web::{FIGURES, Live, Photograph};

/// The figure's numbers after these moves of its controls.
fn after(name: &str, moves: &[(usize, f64)]) -> Vec<f64> {
    let mut live = Live::new(name).unwrap();
    moves.iter().for_each(|&(index, value)| live.set(index, value).unwrap());
    live.numbers().to_vec()
}

#[test]
fn the_variance_and_the_error_along_an_axis_are_the_columns_variances() {
    let numbers = after("turning-line", &[(0, 0.0)]);
    assert!((numbers[0] - 50.0 / 7.0).abs() < 1e-12 && (numbers[1] - 4.0).abs() < 1e-12);
}

#[test]
fn a_dragged_point_lands_under_the_pointer() {
    for name in ["turning-line", "one-outlier"] {
        let mut live = Live::new(name).unwrap();
        live.drag(0, (0.7, 0.3)).unwrap();
        let handle = &live.view()["handles"][0]["place"];
        let place = [0, 1].map(|axis| handle[axis].as_f64().unwrap());
        assert!(
            (place[0] - 0.7).abs() < 1e-9 && (place[1] - 0.3).abs() < 1e-9,
            "{name}: {place:?}"
        );
    }
}

#[test]
fn the_ellipse_has_the_singular_values_of_its_columns() {
    let mut live = Live::new("ellipse").unwrap();
    for (columns, sigma, words) in [
        ([2.0, 0.0, 3.0, 2.0], [4.0, 1.0], "v₁ = (0.45, 0.89) towards u₁ = (0.89, 0.45)"),
        ([0.0, -3.0, 1.0, 0.0], [3.0, 1.0], "v₁ = (1.00, 0.00) towards u₁ = (0.00, −1.00)"),
        ([1.2, 1.6, -1.6, 1.2], [2.0, 2.0], "(1.2, 1.6) and (−1.6, 1.2) give σ₁ = 2.00"),
        ([0.9, 1.2, 1.2, 1.6], [2.5, 0.0], "rank 1"),
        ([0.0; 4], [0.0, 0.0], "rank 0"),
    ] {
        live.restore(&columns).unwrap();
        let caption = live.view()["caption"].to_string().replace('\u{a0}', " ");
        let found = live.numbers();
        assert!((0..2).all(|j| (found[j] - sigma[j]).abs() < 1e-12), "{found:?}");
        assert!(caption.contains(words), "{caption}");
    }
}

#[test]
fn the_steps_keep_the_norm_and_end_at_a_diagonal_matrix_under_either_shift() {
    for shift in [0.0, 1.0] {
        for step in [3.0, 4.0, 5.0, 9.0, 1e9] {
            let entries = after("eigen-steps", &[(1, shift), (0, step)]);
            let squares: f64 = entries.iter().map(|entry| entry * entry).sum();
            assert!((squares - 531.0).abs() < 1e-9, "{step}: {squares}");
            let count = entries.iter().filter(|&&entry| entry != 0.0).count();
            assert_eq!(
                count,
                if step == 3.0 {
                    13
                } else if step == 1e9 {
                    5
                } else {
                    15
                },
                "{step}"
            );
        }
    }
}

#[test]
fn both_counts_of_the_race_are_told_at_every_gap() {
    let mut live = Live::new("power-lanczos").unwrap();
    let mut counts = |gap: f64| {
        live.set(0, gap.log10()).unwrap();
        let caption = live.view()["caption"].to_string();
        Vec::from_iter(caption.split([' ', '.']).filter_map(|word| word.parse::<f64>().ok()))
    };
    // From 200 random starts, plain Lanczos in numpy took 46 to 81 products. Restarts add a few.
    assert!((46.0..=100.0).contains(&counts(0.01)[0]));
    for gap in [1.0, 0.1, 0.01, 0.001] {
        let value = |j: usize| if j == 0 { 1.0 } else { (200 - j) as f64 / 199.0 / (1.0 + gap) };
        let (mut x, mut products) = (Random::new(1).normal_matrix::<f64>(1, 200).into_vec(), 0.0);
        loop {
            let image = Vec::from_iter(x.iter().enumerate().map(|(j, entry)| value(j) * entry));
            products += 1.0;
            if 1.0 - dot(&x, &image) / dot(&x, &x) < 1e-10 {
                break;
            }
            x = image;
        }
        assert_eq!(counts(gap)[1], products, "{gap}");
    }
}

#[test]
fn less_noise_pulls_less() {
    let [low, high] = [0.05, 1.4].map(|noise| after("ppca-noise", &[(0, noise)])[1]);
    assert!(low < 0.002 && high > 0.2, "{low} {high}");
}

#[test]
fn the_penalty_leaves_the_three_temperatures() {
    let active = |penalty| {
        let loadings = after("sparse-penalty", &[(0, penalty)]);
        Vec::from_iter((0..8).filter(|&j| loadings[j] != 0.0))
    };
    assert_eq!((active(0.0).len(), active(1.2)), (8, vec![0, 1, 2]));
}

#[test]
fn a_far_point_tilts_pca_and_not_robust_pca() {
    for corner in [(0.0, 0.0), (1.0, 1.0), (0.55, 0.0), (0.55, 1.0)] {
        let mut live = Live::new("one-outlier").unwrap();
        live.drag(0, corner).unwrap();
        let tilts = live.numbers();
        assert!(tilts[0] > 25.0 && tilts[1] < 0.01, "{corner:?}: {tilts:?}");
    }
}

#[test]
fn descent_reaches_pca_with_a_short_step_and_diverges_with_a_long_one() {
    let [short, long] = [0.2, 0.6].map(|size| after("descent", &[(1, size), (0, 100.0)]));
    assert!(short[1] < 1e-3 && (short[2] - 0.5).abs() < 1e-9, "{short:?}");
    assert!(long[0] < 100.0 && long[2] > 1e3, "{long:?}");
}

#[test]
fn the_steps_of_a_descent_end_where_it_diverges() {
    let mut live = Live::new("descent").unwrap();
    [(0, 100.0), (1, 0.6)].into_iter().for_each(|(index, value)| live.set(index, value).unwrap());
    assert_eq!(live.view()["controls"][1]["max"].as_f64(), Some(live.numbers()[0]));
}

#[test]
fn every_control_works_at_both_its_ends_and_refuses_what_is_no_number() {
    for figure in &FIGURES {
        let mut live = Live::new(figure.name).unwrap();
        for control in live.view()["controls"].as_array().unwrap() {
            let Some(index) = control["index"].as_u64() else { continue };
            for value in [f64::MIN, f64::MAX] {
                live.set(index as usize, value).unwrap();
                assert!(!live.view().to_string().contains("NaN"), "{}", figure.name);
            }
            assert!(live.set(index as usize, f64::NAN).is_err());
        }
    }
}

#[test]
fn the_longest_code_rebuilds_a_small_photograph_exactly() {
    let (width, height) = (70, 20);
    let pixel = |index: usize| [(index * index % 251) as u8, (index % 256) as u8, 7, u8::MAX];
    let rgba: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    let photograph = Photograph::new(&rgba, width, height).unwrap();
    assert_eq!(photograph.longest_code(), 2);
    assert_eq!(photograph.rebuild(2).0, rgba);
    assert!(photograph.rebuild(0).1.contains("3 patches leaves 100.0%"));
    assert!(Photograph::new(&[0; 16], 2, 2).unwrap_err().to_string().contains("too small"));
}
