//! The figure of the QL iteration: its examples, its sizes, and entries as they are typed.

use hotelling_web::Live;

/// The places of the controls, and the indices of the values.
const EXAMPLES: usize = 2;
const SIZES: usize = 3;
const STEP: usize = 0;
const SHIFT: usize = 1;
const FIRST_ENTRY: usize = 3;

fn example(place: usize) -> Live {
    let mut live = Live::new("eigen-steps").unwrap();
    live.pick(EXAMPLES, place).unwrap();
    live
}

/// The caption and the picture of the matrix.
fn at(live: &mut Live, step: f64) -> String {
    live.set(STEP, step).unwrap();
    let view = live.view();
    format!("{} {}", view["caption"], view["panels"][0])
}

#[test]
fn the_chapters_example_shows_the_chapters_digits() {
    let mut live = example(1);
    for (step, expected) in [
        (0.0, &["needs no reflection"][..]),
        (1.0, &["Sweep 1, shift 6<", "a bulge of 1.2.", ">1.6<", ">−3<"]),
        (2.0, &[">5.690<", ">0.124<", ">1.310<", ">3.231<", "entry 1 is 5.689655172"]),
        (4.0, &["shift 5.693171220<", "entry 1 is 5.691919741", "2.9e−5"]),
        (7.0, &["λ = 5.691919741"]),
    ] {
        let shown = at(&mut live, step);
        expected.iter().for_each(|words| assert!(shown.contains(words), "{words} in {shown}"));
    }
}

#[test]
fn each_example_does_what_its_name_says() {
    let mut stall = example(2);
    assert!(at(&mut stall, 1e9).contains("The matrix is diagonal"));
    stall.set(SHIFT, 1.0).unwrap();
    assert!(at(&mut stall, 1e9).contains("300 sweeps were not enough"));
    assert!(at(&mut example(3), 1.0).contains("Rotating rows 1 and 2 leaves no bulge"));

    let mut differences = example(4);
    at(&mut differences, 1e9);
    let mut found = Vec::from_iter(differences.numbers().iter().copied().step_by(5));
    found.sort_by(f64::total_cmp);
    let expected = (1..=4).map(|k| 2.0 - 2.0 * (f64::from(k) * std::f64::consts::PI / 5.0).cos());
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-14), "{found:?}");
}

#[test]
fn a_matrix_of_any_size_and_scale_has_every_entry_written() {
    for (size, order) in (2..=6).enumerate() {
        for entry in ["-9999.125", "-1e100", "-1.5e-100", "-123456", "0"] {
            let mut live = example(0);
            live.pick(SIZES, size).unwrap();
            live.enter(FIRST_ENTRY + 1, entry).unwrap();
            assert_eq!(live.numbers().len(), order * order);
            for step in [0.0, 3.0, 1e9] {
                let shown = at(&mut live, step);
                let entries = live.numbers().iter().filter(|&&entry| entry != 0.0).count();
                assert_eq!(shown.matches("</text>").count(), 1 + entries, "{entry}: {shown}");
            }
        }
    }
}

#[test]
fn an_entry_is_taken_as_typed_and_rewinds_the_steps() {
    let mut live = example(1);
    for (text, value) in
        [("5000", 5000.0), ("1/2", 0.5), (" −2.5 ", -2.5), ("-1 / 3", -1.0 / 3.0), ("0e9", 0.0)]
    {
        live.set(STEP, 2.0).unwrap();
        live.enter(FIRST_ENTRY, text).unwrap();
        let view = live.view();
        assert_eq!(view["values"][FIRST_ENTRY], value, "{text}");
        assert_eq!(view["values"][STEP], 0.0);
        assert!(view["controls"][EXAMPLES]["chosen"].is_null());
    }
}

#[test]
fn any_other_entry_is_refused_with_its_reason_and_changes_nothing() {
    let mut live = example(1);
    let before = live.view();
    for (texts, reason) in [
        (&["x", "-", "1/", "1/2/3", "1 2", "inf", "NaN", "2^3", "50%"][..], "is not a number"),
        (&["1,5", "5,000"], "has a comma"),
        (&["", " "], "is empty"),
        (&["1/0", "0/0.0"], "divides by zero"),
        (&["1e101", "1e999", "1e-999", "1/1e999", "1e999/1e999"], "is out of range"),
    ] {
        for text in texts {
            let message = live.enter(FIRST_ENTRY, text).unwrap_err().to_string();
            assert!(message.contains(reason), "{text}: {message}");
        }
    }
    assert!(live.enter(SHIFT, "1").is_err());
    assert_eq!(live.view(), before);
}
