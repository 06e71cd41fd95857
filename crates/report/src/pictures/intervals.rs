//! Each loading of the first components, with its interval.

use hotelling_analysis::Findings;
use hotelling_plot::{Axis, Chart, Color, Mark, Picture};

use super::columns::{distinct_names, mapped_features};
use super::layout::{Plot, WIDE, leading_and_axes};
use crate::loadings::meaning_of_loadings;

/// The most components, which stand side by side in pairs, and the pixels of one feature.
const PANELS: usize = 4;
const ROW_HEIGHT: f64 = 15.0;

pub fn plot(findings: &Findings) -> Option<Plot> {
    let (weights, [low, high]) = findings.shown_loadings().zip(findings.shown_intervals())?;
    let components = leading_and_axes(findings, PANELS);
    let features = mapped_features(findings, weights, &components);
    let (names, count) = (distinct_names(findings, &features), features.len() as f64);
    let height = |place: usize| count - place as f64;

    let panel = |&i: &usize| {
        let ticks = names.iter().enumerate().map(|(place, name)| (height(place), name.clone()));
        let x = Axis::linear(format!("loading on {}", findings.component_name(i))).including(0.0);
        let marks = features.iter().enumerate().flat_map(|(place, &j)| {
            let [low, own, high] = [&low.vectors, weights, &high.vectors].map(|it| it[(i, j)]);
            let color = if low > 0.0 || high < 0.0 { Color::BLUE } else { Color::GREY };
            let hint = format!("{}: {own:.3} ({low:.3} to {high:.3})", names[place]);
            [
                Mark::line([low, high].map(|end| (end, height(place)))).size(2.0).color(color),
                Mark::dots([(own, height(place))]).size(3.0).color(color).hints([hint]),
            ]
        });
        Chart::new(x, Axis::named("", ticks).range(0.3, count + 0.7))
            .size(WIDE / 2.0, ROW_HEIGHT * (count + 1.0).max(6.0))
            .mark(Mark::vertical(0.0).color(Color::GREY).size(1.0))
            .marks(marks)
            .draw()
    };
    let note = match features.len() < weights.columns() {
        true => format!("The {} columns that weigh most.", features.len()),
        false => String::new(),
    };
    let panels = Picture::grid(2, components.iter().map(panel));
    let heading =
        Picture::heading("Loadings, with their 95% intervals", &note, panels.width(), &[]);
    let caption = format!(
        "{} Each line is the range that another sample of as many rows might give. A grey one \
         includes zero, so even its sign is in doubt.",
        meaning_of_loadings(findings)
    );
    Some(Plot { name: "intervals", caption, picture: Picture::grid(1, [heading, panels]) })
}
