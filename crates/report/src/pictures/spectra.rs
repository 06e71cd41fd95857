//! Tables whose rows are curves, such as spectra: the rows themselves, and each component alike.

use hotelling::RowStep;
use hotelling_analysis::words::{listed, thousands};
use hotelling_analysis::{Findings, Sample};
use hotelling_plot::{Axis, Chart, Color, Mark, Picture, Point};

use super::curves::{MOST_POINTS, along, is_smooth, split_at_number};
use super::layout::{Plot, STACK_MARGIN, WIDE, WIDE_HEIGHT, axis_label, leading_and_axes};
use super::rows::Shown;
use crate::components::count_of;
use crate::loadings::meaning_of_loadings;

/// The points of all the lines of one picture, which keeps it near a megabyte.
const ALL_POINTS: usize = 80_000;
/// The most components that are drawn, and the most if nobody has chosen their number.
const MOST_PANELS: usize = 60;
const USUAL_PANELS: usize = 6;
const PANEL_HEIGHT: f64 = 170.0;

/// Where the features of such a table lie.
pub struct Spectra<'a> {
    findings: &'a Findings,
    axis: Axis,
    places: Vec<f64>,
}

impl<'a> Spectra<'a> {
    /// If the steps, the shapes or names such as "900 nm" show that the rows are curves.
    pub fn of(findings: &'a Findings) -> Option<Self> {
        let names = Some(findings.features()).filter(|it| it.len() >= Sample::FEWEST_IN_CURVE)?;
        let is_spectral = |step: &RowStep| matches!(step, RowStep::Msc | RowStep::Savgol { .. });
        let (rows, loadings) = (&findings.sample.curves, findings.shown_loadings());
        let is_certain = findings.steps.iter().any(is_spectral)
            || 2 * rows.iter().filter(|(_, cells)| is_smooth(cells)).count() > rows.len()
            || loadings.and_then(|it| it.iter_rows().next()).is_some_and(is_smooth);
        let is_measured = split_at_number(&names[0]).is_some_and(|(before, ..)| before.is_empty());
        let is_likely = is_certain || is_measured || findings.steps.contains(&RowStep::Snv);
        let (axis, places) = along(names, is_certain).filter(|_| is_likely)?;
        Some(Self { findings, axis, places })
    }

    /// One of so many `lines`.
    fn line(&self, values: &[f64], lines: usize) -> Mark {
        let stride = self.places.len().div_ceil(MOST_POINTS.min(ALL_POINTS / lines));
        let points = self.places.iter().copied().zip(values.iter().copied());
        if stride == 1 {
            return Mark::line(points);
        }
        // Each stretch keeps its lowest and its highest point, so that no narrow peak is lost.
        let extremes = |stretch: &[Point]| {
            let by_value = |a: &&Point, b: &&Point| a.1.total_cmp(&b.1);
            let ends = [stretch.iter().min_by(by_value), stretch.iter().max_by(by_value)];
            Vec::from_iter(ends.into_iter().flatten().copied())
        };
        Mark::line(Vec::from_iter(points).chunks(2 * stride).flat_map(extremes))
    }

    pub fn rows(&self, shown: &Shown<'_>) -> Option<Plot> {
        let Self { findings, axis, .. } = self;
        let curves = Some(&findings.sample.curves).filter(|curves| !curves.is_empty())?;
        let mut lines = Vec::new();
        for group in &shown.groups.groups {
            let own = curves.iter().filter(|it| group.rows.iter().any(|row| row.number == it.0));
            for (index, (_, cells)) in own.enumerate() {
                let line = self.line(cells, curves.len()).size(0.75).color(group.color);
                lines.push(group.name.iter().filter(|_| index == 0).fold(line, Mark::named));
            }
        }
        let mut note = String::new();
        if !findings.steps.is_empty() {
            let steps = Vec::from_iter(findings.steps.iter().map(RowStep::to_string));
            note += &format!("After {}. ", listed(&steps));
        }
        if let Some(rows) = findings.rows.filter(|&rows| rows > curves.len() as u64) {
            note +=
                &format!("A sample of {} of the {} rows is shown.", curves.len(), thousands(rows));
        }
        let chart = Chart::new(axis.clone(), Axis::linear("value")).size(WIDE, WIDE_HEIGHT);
        let chart = chart.title("The rows as curves").note(note).left_margin(STACK_MARGIN);
        let picture = chart.marks(lines).marks(shown.groups.scale.clone()).draw();
        let caption = "Each line is a row, such as a spectrum. The components describe how these \
            lines differ from each other.";
        Some(Plot { name: "spectra", caption: caption.to_owned(), picture })
    }

    /// Each in a panel of its own, since more than three such lines hide each other.
    pub fn components(&self) -> Option<Plot> {
        let Self { findings, axis, places } = self;
        let loadings = findings.shown_loadings().filter(|matrix| matrix.rows() > 0)?;
        let all = findings.rows.map_or(places.len(), |rows| places.len().min(rows as usize - 1));
        let most = if findings.kept < all { MOST_PANELS } else { USUAL_PANELS };
        let drawn = leading_and_axes(findings, most);
        let columns = match drawn.len() {
            ..=4 => 1,
            5..=20 => 2,
            _ => 3,
        };
        let panel = |&component: &usize| {
            let line = self.line(loadings.row(component), drawn.len()).size(1.5).color(Color::BLUE);
            Chart::new(axis.clone(), Axis::linear("loading"))
                .note(axis_label(findings, component))
                .size(WIDE / columns as f64, PANEL_HEIGHT)
                .left_margin(STACK_MARGIN)
                .mark(Mark::horizontal(0.0).color(Color::GREY))
                .mark(line)
                .draw()
        };
        let note = match drawn.len() < findings.kept {
            true => format!("{} of {}.", drawn.len(), count_of(findings, findings.kept)),
            false => String::new(),
        };
        let heading = Picture::heading("Loadings along the features", &note, WIDE, &[]);
        let picture = Picture::grid(1, [heading, Picture::grid(columns, drawn.iter().map(panel))]);
        let caption = "Each curve is a shape that a row has more or less of, according to its score. \
            One that is jagged all along is mostly noise.";
        let caption = format!("{caption} {}", meaning_of_loadings(findings));
        Some(Plot { name: "curves", caption, picture })
    }
}
