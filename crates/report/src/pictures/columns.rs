//! The pictures of the columns: arrows, the correlation circle and the map of loadings.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use hotelling::Matrix;
use hotelling_analysis::Findings;
use hotelling_analysis::words::counted;
use hotelling_plot::{Axis, Chart, Color, HeatMap, Mark, Point, shorten};

use super::layout::{
    HEIGHT, Plot, WIDTH, feature_name, largest_first, leading_and_axes, without_shared_ends,
};
use super::supplements;
use crate::components::count_of;
use crate::loadings::{meaning_of_loadings, sorted_features};

/// As many arrows as can be named legibly, and as many characters in one name and in all.
const MOST_ARROWS: usize = 15;
const ARROW_NAME_LENGTH: usize = 20;
const ALL_NAMES_LENGTH: usize = 160;
/// The most further columns that the circle shows as dots.
const MOST_DOTS: usize = 1000;
/// The most rows of a map that shows every column, the rows of one that has to choose, and its
/// most components.
const WHOLE_MAP_ROWS: usize = 64;
const CHOSEN_MAP_ROWS: usize = 24;
const MAP_COLUMNS: usize = 6;

/// Each column's entries in two rows of `matrix`, if it has those.
pub fn plane(matrix: &Matrix<f64>, [across, up]: [usize; 2]) -> Option<Vec<Point>> {
    let point = |j| (matrix[(across, j)], matrix[(up, j)]);
    (matrix.rows() > across.max(up)).then(|| (0..matrix.columns()).map(point).collect())
}

/// The columns that have an arrow, longest first. A constant or unused column has none.
fn longest_first(tips: &[Point]) -> Vec<usize> {
    let length = |j: usize| tips[j].0.hypot(tips[j].1);
    largest_first(tips.len(), &length).into_iter().filter(|&j| length(j) > 0.0).collect()
}

/// The columns whose arrows are drawn, and the rest.
fn drawn_and_other(findings: &Findings, tips: &[Point]) -> (Vec<usize>, Vec<usize>) {
    let mut drawn = longest_first(tips);
    let mut characters = 0;
    let has_room = |&&j: &&usize| {
        characters += feature_name(findings, j).chars().count().min(ARROW_NAME_LENGTH);
        characters <= ALL_NAMES_LENGTH
    };
    let count = drawn.iter().take(MOST_ARROWS).take_while(has_room).count();
    let others = drawn.split_off(count);
    (drawn, others)
}

/// Named arrows from the origin to the farthest of the columns' `tips`.
pub fn arrows(findings: &Findings, tips: &[Point]) -> Vec<Mark> {
    let drawn = drawn_and_other(findings, tips).0;
    let arrow = |(&j, name): (&usize, String)| {
        let label = Mark::label(tips[j], shorten(&name, ARROW_NAME_LENGTH));
        [Mark::arrow((0.0, 0.0), tips[j]).size(1.25).hints([feature_name(findings, j)]), label]
    };
    drawn.iter().zip(distinct_names(findings, &drawn)).flat_map(arrow).collect()
}

pub fn distinct_names(findings: &Findings, columns: &[usize]) -> Vec<String> {
    let name = |&j: &usize| findings.weighted_names()[j].clone();
    without_shared_ends(columns.iter().map(name).collect(), ARROW_NAME_LENGTH)
}

/// A sentence that says so if some arrows are left out, and otherwise nothing.
pub fn arrows_note(findings: &Findings, tips: &[Point]) -> String {
    let (drawn, others) = drawn_and_other(findings, tips);
    if others.is_empty() {
        return String::new();
    }
    format!(
        "The {} longest of {} are drawn.",
        drawn.len(),
        counted(drawn.len() + others.len(), "arrow")
    )
}

pub fn correlation_circle(findings: &Findings) -> Option<Plot> {
    let extra = supplements::arrows(findings);
    let own = findings.correlations.as_ref().and_then(|all| plane(all, findings.axes()));
    let tips = own.or_else(|| (!extra.marks.is_empty()).then(Vec::new))?;
    let has_extra = !extra.marks.is_empty();
    let circle = (0..=120).map(|step| (TAU * f64::from(step) / 120.0).sin_cos());
    let (_, others) = drawn_and_other(findings, &tips);
    let stride = others.len().div_ceil(MOST_DOTS).max(1);
    let dotted = others.iter().step_by(stride);
    let dots = Mark::dots(dotted.clone().map(|&j| tips[j]))
        .hints(dotted.map(|&j| feature_name(findings, j)));
    let dots_note = match (others.len(), stride) {
        (0, _) => "",
        (_, 1) => "Dots are the other columns.",
        _ => "Dots are a sample of the other columns.",
    };

    let label = |index| format!("correlation with {}", findings.component_name(index));
    let [x, y] = findings.axes().map(|index| Axis::linear(label(index)));
    let picture = Chart::new(x, y)
        .title("Correlation circle")
        .note(format!("{} {dots_note} {}", arrows_note(findings, &tips), extra.note))
        .size(WIDTH, HEIGHT)
        .equal_aspect()
        .mark(Mark::line(circle).color(Color::GREY).size(1.0))
        .mark(dots.color(Color::BLUE).size(2.0).opacity(0.5))
        .marks(extra.marks)
        .marks(arrows(findings, &tips))
        .draw();
    let noun = findings.noun();
    let mut caption = if tips.is_empty() {
        "Each arrow shows a column's correlations with two scores.".to_owned()
    } else if findings.is_oblique() {
        format!(
            "Each arrow shows a column's correlations with two {noun}s. Those correlate with each \
             other, so the arrows differ from the loadings, and may pass the circle."
        )
    } else {
        format!(
            "A column whose arrow nears the circle is well described by these two {noun}s. Two such \
             columns rise together if their arrows agree, and are unrelated if they stand at a \
             right angle."
        )
    };
    if has_extra {
        caption += " A dashed arrow is a supplementary column, which had no part in the fit.";
    }
    Some(Plot { name: "correlations", caption, picture })
}

pub fn heat_map(findings: &Findings) -> Option<Plot> {
    let loadings = findings.shown_loadings().filter(|matrix| !matrix.as_slice().is_empty())?;
    let components = leading_and_axes(findings, MAP_COLUMNS);
    let features = mapped_features(findings, loadings, &components);

    let mut note = String::new();
    if components.len() < loadings.rows() {
        note += &format!("{} of {}. ", components.len(), count_of(findings, loadings.rows()));
    }
    if features.len() < loadings.columns() {
        let all = counted(loadings.columns(), "column");
        note += &format!("The {} of {all} that weigh most in them.", features.len());
    }
    let values = Matrix::from_fn(features.len(), components.len(), |i, j| {
        loadings[(components[j], features[i])]
    });
    let picture = HeatMap::new(values)
        .title("Loadings")
        .note(note)
        .names(
            distinct_names(findings, &features),
            components.iter().map(|&index| findings.component_name(index)),
        )
        .size(WIDTH, (HEIGHT / features.len() as f64).clamp(17.0, 60.0).round())
        .draw();
    let caption = format!(
        "{} Blue is positive, orange is negative and a dot is exactly zero. Turning all the signs of \
         a {} changes nothing.",
        meaning_of_loadings(findings),
        findings.noun()
    );
    Some(Plot { name: "loadings", caption, picture })
}

/// The columns that a picture of these `components` has room for, in its order.
pub fn mapped_features(
    findings: &Findings,
    loadings: &Matrix<f64>,
    components: &[usize],
) -> Vec<usize> {
    let mut features: Vec<usize> = match loadings.columns() {
        count @ ..=WHOLE_MAP_ROWS => (0..count).collect(),
        _ => heaviest_columns(loadings, components),
    };
    if findings.loadings.is_some() {
        let chosen = BTreeSet::from_iter(features);
        features = sorted_features(findings, loadings);
        features.retain(|j| chosen.contains(j));
    }
    features
}

/// The columns for the map, in the table's order. The components take turns to name their
/// heaviest, so that each is represented.
fn heaviest_columns(loadings: &Matrix<f64>, components: &[usize]) -> Vec<usize> {
    let ranking = |&i: &usize| largest_first(loadings.columns(), &|j| loadings[(i, j)].abs());
    let rankings: Vec<Vec<usize>> = components.iter().map(ranking).collect();
    let mut chosen = BTreeSet::new();
    for j in (0..loadings.columns()).flat_map(|rank| rankings.iter().map(move |order| order[rank]))
    {
        chosen.insert(j);
        if chosen.len() == CHOSEN_MAP_ROWS {
            break;
        }
    }
    chosen.into_iter().collect()
}
