use hotelling_matrix::Matrix;
use hotelling_plot::{Axis, Chart, Color, HeatMap, Mark, violin};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::svg;

fn chart() -> Chart {
    Chart::new(Axis::linear("x"), Axis::linear("y"))
}

#[test]
fn equal_aspect_keeps_a_unit_equally_long_on_both_axes() {
    let corner = Mark::dots([(0.0, 0.0), (10.0, 0.0), (0.0, 1.0)]);
    let dots = svg::dots(&chart().equal_aspect().mark(corner).draw());
    let (across, up) = ((dots[1].0 - dots[0].0) / 10.0, dots[0].1 - dots[2].1);
    assert!(up > 10.0 && (across - up).abs() < 0.5, "{across} against {up}");
}

#[test]
fn a_dot_lies_over_the_tick_of_its_value_in_any_unit() {
    for (unit, name) in [(1.0, "4"), (1e-30, "4e−30"), (1e200, "4e200"), (0.01, "0.04")] {
        let dots = Mark::dots([(4.0 * unit, 0.0), (0.0, 0.0), (9.0 * unit, 0.0)]);
        let picture = chart().mark(dots).draw();
        let tick = svg::placed_texts(&picture).into_iter().find(|(text, _)| text == name);
        assert_eq!(tick.map(|(_, at)| at.0), Some(svg::dots(&picture)[0].0), "{name}");
    }
}

#[test]
fn a_logarithmic_axis_spaces_decades_evenly_far_below_rounding() {
    let points = [(0.0, 1.0), (1.0, 1e-20), (2.0, 1e-40), (3.0, 0.0)];
    let picture = Chart::new(Axis::whole("x"), Axis::log("y")).mark(Mark::dots(points)).draw();
    let dots = svg::dots(&picture);
    assert_eq!(dots.len(), 3);
    assert!((dots[0].1 + dots[2].1 - 2.0 * dots[1].1).abs() <= 0.5 && dots[0].1 < dots[1].1);
    assert!(svg::texts(&picture).contains(&"10⁻²⁰".to_owned()));
}

#[test]
fn markup_and_dollar_signs_stay_text() {
    for name in ["<b>&amp;\"'", "$5 to $10", r"a\$b$\alpha$", r"\\$"] {
        let picture =
            chart().mark(Mark::dots([(0.0, 0.0)]).named(name).hints([name.into()])).draw();
        assert!(svg::texts(&picture).contains(&name.to_owned()), "{name}");
        assert_eq!(svg::hints(&picture), [name]);
    }
}

#[test]
fn labels_of_one_point_do_not_overlap() {
    let labels = (0..10).map(|_| Mark::label((0.0, 0.0), "0000000000"));
    let texts = svg::placed_texts(&chart().marks(labels).draw());
    let places: Vec<_> =
        texts.iter().filter(|(text, _)| text.len() == 10).map(|(_, at)| at).collect();
    assert_eq!(places.len(), 10);
    for (index, a) in places.iter().enumerate() {
        // Ten digits of DejaVu Sans at 13 pixels are 83 wide.
        assert!(
            places[..index].iter().all(|b| (a.0 - b.0).abs() > 83.0 || (a.1 - b.1).abs() > 13.0)
        );
    }
}

#[test]
fn no_label_covers_an_arrow_of_a_tight_fan() {
    let tips = (0..12).map(|i| (1.0 - 0.06 * f64::from(i), 0.03 * f64::from(i % 5)));
    let named =
        tips.clone().flat_map(|tip| [Mark::arrow((0.0, 0.0), tip), Mark::label(tip, "0000000000")]);
    let chart = chart().equal_aspect().marks(named);
    let mut labels = svg::placed_texts(&chart.draw());
    labels.retain(|(text, _)| text.len() == 10);
    assert!(labels.len() >= 10, "{labels:?}");
    for (tip, step) in
        tips.flat_map(|tip| (0..=500).map(move |step| (tip, f64::from(step) / 500.0)))
    {
        let (x, y) = chart.pixel_of((step * tip.0, step * tip.1)).unwrap();
        // A label is 83 pixels wide, and its digits rise 10 above their baseline.
        assert!(
            labels
                .iter()
                .all(|(_, at)| (x - at.0).abs() > 41.5 || !(at.1 - 10.0..at.1).contains(&y))
        );
    }
}

#[test]
fn the_point_at_a_dots_pixel_is_the_dots_own() {
    let points = [(3.0, 100.0), (-5.0, 0.1), (8.0, 1e4)];
    let chart = Chart::new(Axis::linear("x"), Axis::log("y")).title("t").mark(Mark::dots(points));
    let (drawn, told) = (svg::dots(&chart.draw())[0], chart.pixel_of(points[0]).unwrap());
    assert!((drawn.0 - told.0).hypot(drawn.1 - told.1) < 0.2);
    let (x, y) = chart.point_at(drawn);
    assert!((x - 3.0).abs() < 0.01 && (y / 100.0 - 1.0).abs() < 0.01, "{x}, {y}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_numbers_and_names_give_well_formed_finite_svg(
        points in prop::collection::vec((prop::num::f64::ANY, prop::num::f64::ANY), 0..6),
        name in "[\\x00-\\x40\\u{fffe}é中]{0,30}",
        logarithmic: bool,
    ) {
        let y = if logarithmic { Axis::log(&name) } else { Axis::linear(&name) };
        let values: Vec<f64> = points.iter().map(|point| point.1).collect();
        let picture = Chart::new(Axis::whole(&name), y)
            .title(&name)
            .equal_aspect()
            .marks([Mark::line(points.clone()), Mark::dots(points.clone()).named(&name)])
            .marks(points.iter().flat_map(|&at| [Mark::arrow((0.0, 0.0), at), Mark::label(at, &name)]))
            .marks(violin(&values, Color::BLUE))
            .draw();
        prop_assert!(svg::dots(&picture).iter().all(|dot| (0.0..=720.0).contains(&dot.0)));
        prop_assert!(!picture.to_svg().contains("NaN") && !picture.to_svg().contains("inf"));
    }
}

#[test]
fn a_narrowed_chart_keeps_its_long_names_whole_and_its_angles_true() {
    let name = "a name that is too long for one line of a narrow chart";
    let corner = Mark::dots([(0.0, 0.0), (10.0, 0.0), (0.0, 1.0)]);
    let picture = Chart::new(Axis::linear(name), Axis::linear("y"))
        .equal_aspect()
        .marks([corner, Mark::line([]).named(name)])
        .draw()
        .narrowed(360.0);
    assert_eq!(svg::texts(&picture).join(" ").matches(name).count(), 2);
    let dots = svg::dots(&picture);
    assert!(((dots[1].0 - dots[0].0) / 10.0 - (dots[0].1 - dots[2].1)).abs() < 0.5);
    assert!(svg::placed_texts(&picture).iter().all(|(_, at)| at.0 < 360.0));
}

#[test]
fn a_narrowed_heat_map_shows_every_number_once() {
    let values = Matrix::from_fn(2, 13, |i, j| -0.01 * (13 * i + j + 1) as f64);
    let wide = HeatMap::new(values).names(["a", "b"], (1..=13).map(|j| format!("X{j}"))).draw();
    let narrow = wide.narrowed(360.0);
    let sorted = |picture| {
        let mut texts = svg::texts(picture);
        texts.retain(|text| text.len() > 1);
        texts.sort();
        texts
    };
    assert_eq!((narrow.width(), sorted(&narrow).len()), (360.0, 39));
    assert_eq!(sorted(&narrow), sorted(&wide));
}
