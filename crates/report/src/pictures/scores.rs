//! The rows by their scores: in a plane, with the columns, in every plane, and over time.

use hotelling_analysis::dates;
use hotelling_analysis::words::level;
use hotelling_analysis::{Findings, Row, Sample};
use hotelling_plot::{Axis, Chart, Color, Mark, Picture, Point, number, shorten};

use super::columns::{arrows, arrows_note, plane};
use super::groups::ELLIPSE_SHARE;
use super::layout::{HEIGHT, PANEL_HEIGHT, Plot, STACK_MARGIN, WIDE, WIDTH, axis_label};
use super::rows::{self, Shown};
use super::supplements;
use super::time::time_axis;
use crate::loadings::meaning_of_loadings;

/// The most rows whose names are printed, and the most characters of one.
const MOST_NAMED: usize = 45;
const NAME_LENGTH: usize = 16;
/// The most rows in each panel of the grid, where hints would also swell the page.
const MOST_IN_PANEL: usize = 1000;

/// Where a row lies in the plane of two components.
fn in_plane([across, up]: [usize; 2]) -> impl Fn(&Row) -> Option<Point> + Copy {
    move |row| Some((*row.scores.get(across)?, *row.scores.get(up)?))
}

fn chart(findings: &Findings) -> Chart {
    let [x, y] = findings.axes().map(|index| Axis::linear(axis_label(findings, index)));
    Chart::new(x, y).equal_aspect().size(WIDTH, HEIGHT)
}

pub fn plot(findings: &Findings, shown: &Shown<'_>) -> Option<Plot> {
    if shown.score_count()? == 1 {
        let dots = shown.dots(0.75, |row| Some((row.number as f64, *row.scores.first()?)));
        let chart = Chart::new(Axis::whole("row"), Axis::linear(axis_label(findings, 0)));
        let last = shown.rows.iter().map(|row| row.number).max()?;
        let means = supplements::levels(findings, last as f64);
        let note = format!("{} {}", shown.sample_note(), means.note);
        let chart = chart.size(WIDTH, HEIGHT).title("Scores").note(note).marks(dots);
        let mut caption = "Each dot is a row's one score, in the order of the table.".to_owned();
        if !means.marks.is_empty() {
            caption += " A dashed line is the mean of a supplementary group.";
        }
        return Some(Plot { name: "scores", caption, picture: chart.marks(means.marks).draw() });
    }
    let place = in_plane(findings.axes());
    let ellipses = shown.groups.ellipses(&place);
    let mut caption =
        "Each dot is a row. Rows that lie close together are alike in what these two \
        scores capture."
            .to_owned();
    if !ellipses.is_empty() {
        caption += &format!(
            " An ellipse would hold {} of its group if that were Gaussian.",
            level(ELLIPSE_SHARE)
        );
    }
    // Red would pass for one of the groups' colours.
    let color = if shown.groups.groups.len() > 1 { Color::INK } else { Color::RED };
    let means = supplements::centroids(findings, color);
    let is_few = shown.rows.len() <= MOST_NAMED;
    let named = shown.rows.iter().filter(|row| is_few && row.label.is_some());
    let names = named
        .filter_map(|row| Some(Mark::label(place(row)?, shorten(&rows::name(row), NAME_LENGTH))));
    let names = Vec::from_iter(names);
    // Names need room, so the picture takes the width of the page.
    let (width, height) = if names.len() > 20 { (WIDE, 1.5 * HEIGHT) } else { (WIDTH, HEIGHT) };
    let chart = chart(findings).size(width, height).title("Scores");
    let chart = chart.note(format!("{} {}", shown.sample_note(), means.note)).marks(ellipses);
    let picture = chart.marks(shown.dots(0.75, place)).marks(means.marks).marks(names).draw();
    Some(Plot { name: "scores", caption, picture })
}

/// Gabriel's (1971) biplot in the form that keeps the distances between rows.
pub fn biplot(findings: &Findings, shown: &Shown<'_>) -> Option<Plot> {
    let place = in_plane(findings.axes());
    let loadings = plane(findings.shown_loadings()?, findings.axes())?;
    let scores: Vec<Point> = shown.rows.iter().filter_map(|row| place(row)).collect();
    // Arrows as long as the cloud is wide, rounded so that the stated factor is the exact one.
    let factor = 0.9 * reach(&scores)? / reach(&loadings)?;
    let factor: f64 = format!("{factor:.1e}").parse().ok()?;
    let tips: Vec<Point> = loadings.iter().map(|(x, y)| (factor * x, factor * y)).collect();

    let note = format!(
        "Dots are scores; arrows are loadings × {}. {} {}",
        number(factor),
        arrows_note(findings, &tips),
        shown.sample_note()
    );
    let marks = shown.dots(0.4, place).into_iter().chain(arrows(findings, &tips));
    let picture = chart(findings).title("Biplot").note(note).marks(marks).draw();
    let caption = "Each arrow is a column. A row that lies far along an arrow tends to be high in \
        that column.";
    let geometry = match findings.keeps_distances {
        true => "Both axes have the same scale, so distances and angles are true.",
        false => "Distances between these scores are not those between the rows.",
    };
    let caption = format!("{caption} {geometry} {}", meaning_of_loadings(findings));
    Some(Plot { name: "biplot", caption, picture })
}

/// The largest distance of a point from the origin, unless that is zero.
fn reach(points: &[Point]) -> Option<f64> {
    points.iter().map(|(x, y)| x.hypot(*y)).filter(|length| length.is_normal()).reduce(f64::max)
}

/// Every pair of the first few components.
pub fn grid(findings: &Findings, shown: &Shown<'_>) -> Option<Plot> {
    const COLUMNS: usize = 3;
    let count = shown.score_count().filter(|&count| count > 2)?.min(Sample::LEADING_SCORES);
    let stride = shown.rows.len().div_ceil(MOST_IN_PANEL);
    let panel = |axes: [usize; 2]| {
        let [x, y] = axes.map(|index| Axis::linear(findings.component_name(index)));
        let dots = shown.groups.groups.iter().map(|group| {
            let points = group.rows.iter().step_by(stride).filter_map(|row| in_plane(axes)(row));
            group.dots(points).size(shown.radius() - 0.5).opacity(0.7)
        });
        Chart::new(x, y).size(WIDE / COLUMNS as f64, 230.0).marks(dots).draw()
    };
    let pairs = (1..count).flat_map(|up| (0..up).map(move |across| [across, up]));
    let note = if stride > 1 || shown.is_sample() { "A sample of the rows is shown." } else { "" };
    let heading = Picture::heading("Scores in each plane", note, WIDE, &shown.dots(1.0, |_| None));
    let picture = Picture::grid(1, [heading, Picture::grid(COLUMNS, pairs.map(panel))]);
    let caption =
        format!("Each pair of the first {count} components, for what the first plane hides.");
    Some(Plot { name: "pairs", caption, picture })
}

/// The leading scores against the rows' dates.
pub fn over_time(findings: &Findings, shown: &Shown<'_>) -> Option<Plot> {
    let rows = Vec::from_iter(findings.sample.spread.iter().filter(|row| row.date.is_some()));
    let seconds =
        dates::seconds(&Vec::from_iter(rows.iter().filter_map(|row| row.date.as_deref())))?;
    seconds.iter().find(|&&second| second != seconds[0])?;
    // One line needs one row for each moment, in order.
    let is_series = dates::is_series(&seconds);
    let second_of =
        |row: &Row| Some(seconds[rows.binary_search_by_key(&row.number, |row| row.number).ok()?]);

    let count = shown.score_count()?;
    let components = findings.axes.map_or_else(|| (0..count.min(3)).collect(), Vec::from);
    let panels = components.into_iter().map(|component| {
        let place = |row: &Row| Some((second_of(row)?, *row.scores.get(component)?));
        let line = Mark::line(rows.iter().filter(|_| is_series).filter_map(|row| place(row)));
        let is_plain = is_series && shown.groups.groups.len() == 1;
        let dots = shown.groups.groups.iter().filter(|_| !is_plain).map(|group| {
            let points = group.rows.iter().filter_map(|row| place(row));
            group.dots(points).size(2.0).opacity(0.75)
        });
        Chart::new(time_axis("", &seconds), Axis::linear(findings.component_name(component)))
            .size(WIDE, PANEL_HEIGHT)
            .left_margin(STACK_MARGIN)
            .mark(line.size(1.25).color(if is_plain { Color::BLUE } else { Color::GREY }))
            .marks(dots)
            .draw()
    });
    let heading = Picture::heading(
        "Scores over time",
        &shown.sample_note(),
        WIDE,
        &shown.dots(1.0, |_| None),
    );
    let picture = Picture::grid(1, [heading].into_iter().chain(panels));
    let caption = "Each row's scores at its date. A trend, a season or a break shows here.";
    Some(Plot { name: "time", caption: caption.to_owned(), picture })
}
