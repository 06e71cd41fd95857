//! Loadings as lines, for features that have an order: wavelengths, maturities, hours of the day.

use hotelling_analysis::dates::is_series;
use hotelling_analysis::{Findings, Sample};
use hotelling_plot::{Axis, Chart, Color, Mark, shorten};

use super::layout::{Plot, WIDE, WIDE_HEIGHT, axis_label, leading_and_axes};
use crate::loadings::meaning_of_loadings;

const USUAL_LINES: usize = 3;
const FEWEST_FEATURES: usize = 5;
/// Loadings are smooth if neighbours differ by under this share of what two at random would.
const ROUGHNESS: f64 = 0.1;
/// More points than this to a line would lie within one pixel.
pub const MOST_POINTS: usize = 4000;
const TICKS: usize = 8;

pub fn plot(findings: &Findings) -> Option<Plot> {
    let loadings =
        findings.shown_loadings().filter(|matrix| matrix.columns() >= FEWEST_FEATURES)?;
    let (axis, places) = along(findings.features(), is_smooth(loadings.row(0)))?;
    let shown = leading_and_axes(findings, USUAL_LINES);

    let stride = places.len().div_ceil(MOST_POINTS);
    let lines = shown.iter().enumerate().map(|(index, &component)| {
        let points = places.iter().copied().zip(loadings.row(component).iter().copied());
        let line = Mark::line(points.step_by(stride)).size(1.75).color(Color::series(index));
        line.named(axis_label(findings, component))
    });
    let picture = Chart::new(axis, Axis::linear("loading"))
        .title("Loadings along the features")
        .size(WIDE, WIDE_HEIGHT)
        .mark(Mark::horizontal(0.0).color(Color::GREY))
        .marks(lines)
        .draw();
    let caption = "The features have an order, so each component is a curve: the shape that a row \
        has more or less of, according to its score.";
    let caption = format!("{caption} {}", meaning_of_loadings(findings));
    Some(Plot { name: "curves", caption, picture })
}

/// The axis of the features and their places on it, if they have an order.
pub fn along(names: &[String], is_smooth: bool) -> Option<(Axis, Vec<f64>)> {
    let parts = names.iter().map(|name| split_at_number(name)).collect::<Option<Vec<_>>>();
    let parts = parts.unwrap_or_default();
    let numbers = Vec::from_iter(parts.iter().map(|&(_, number, _)| number));
    if let Some(&(before, first, after)) = parts.first()
        && parts.iter().all(|part| (part.0, part.2) == (before, after))
        && is_series(&numbers)
    {
        // Q1, Q2, Q3 only count their columns, also where one of them has been left out.
        let counts = first <= 2.0
            && numbers.iter().all(|&n| n.fract() == 0.0 && n <= 1.5 * names.len() as f64);
        let unit = if after.is_empty() { before } else { after };
        return (!counts || is_smooth)
            .then(|| (Axis::linear(unit.trim_matches([' ', '_', '.'])), numbers));
    }
    let terms = parts.iter().map(|&(_, number, unit)| Some(number * days_in(unit)?));
    let is_term_structure = terms
        .collect::<Option<Vec<f64>>>()
        .is_some_and(|days| !days.is_empty() && is_series(&days));
    let ticks = names
        .iter()
        .enumerate()
        .step_by(names.len().div_ceil(TICKS + 5 * usize::from(is_term_structure)));
    let axis = Axis::named("", ticks.map(|(j, name)| (j as f64, shorten(name, 12))));
    (is_term_structure || is_smooth).then(|| (axis, (0..names.len()).map(|j| j as f64).collect()))
}

/// What stands before a name's first number, that number, and what stands after it.
pub fn split_at_number(name: &str) -> Option<(&str, f64, &str)> {
    let (before, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let digits = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
    let (number, after) = rest.split_at(rest[..digits].trim_end_matches('.').len());
    Some((before, number.parse().ok()?, after))
}

/// The length of a unit of maturity, as in "3 Mo" and "10Y". A bare number counts years, as in DGS10.
fn days_in(unit: &str) -> Option<f64> {
    match unit.trim_matches([' ', '_', '-', '.']).to_lowercase().trim_end_matches('s') {
        "d" | "day" => Some(1.0),
        "w" | "wk" | "week" => Some(7.0),
        "m" | "mo" | "month" => Some(30.4),
        "" | "y" | "yr" | "year" => Some(365.0),
        _ => None,
    }
}

/// Von Neumann's ratio: independent neighbours differ by twice the variance in the mean square.
/// Few values can be smooth by accident.
pub fn is_smooth(values: &[f64]) -> bool {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let spread: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    let steps: f64 = values.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum();
    values.len() >= Sample::FEWEST_IN_CURVE && steps < ROUGHNESS * 2.0 * spread
}

#[test]
fn wavelengths_and_maturities_have_an_order_and_numbered_items_have_none() {
    let places = |names: &str| {
        let names = Vec::from_iter(names.split(',').map(String::from));
        along(&names, false).map(|(_, places)| places)
    };
    assert_eq!(places("900 nm,902.5 nm,910 nm"), Some(vec![900.0, 902.5, 910.0]));
    assert_eq!(places("3 Mo,6 Mo,1 Yr,10 Yr"), Some(vec![0.0, 1.0, 2.0, 3.0]));
    for names in ["Q1,Q2,Q3,Q5", "A1,A2,C1,C2", "height,mass,age", "t5,t3,t9"] {
        assert_eq!(places(names), None, "{names}");
    }
}
