//! The rows in the plane of the first two components, alone and with the columns.

use super::columns::{arrows, arrows_note, plane};
use super::rows::Shown;
use super::{HEIGHT, Plot, Report, Row, WIDTH};
use crate::{Axis, Chart, Point, text};

fn first_two(row: &Row) -> Option<Point> {
    Some((*row.scores.first()?, *row.scores.get(1)?))
}

fn chart(report: &Report) -> Chart {
    let [x, y] = [0, 1].map(|index| Axis::linear(report.axis_label(index)));
    Chart::new(x, y).equal_aspect().size(WIDTH, HEIGHT)
}

pub fn plot(report: &Report, shown: &Shown<'_>) -> Option<Plot> {
    let (chart, caption) = match shown.rows.iter().map(|row| row.scores.len()).max()? {
        0 => return None,
        1 => {
            let dots = shown.dots(0.75, |row| Some((row.number as f64, *row.scores.first()?)));
            let chart = Chart::new(Axis::whole("row"), Axis::linear(report.axis_label(0)));
            let caption = "Each dot is a row's one score, in the order of the table.";
            (chart.size(WIDTH, HEIGHT).marks(dots), caption)
        }
        _ => {
            let caption = "Each dot is a row. Rows that lie close together are alike in what \
                these two scores capture.";
            (chart(report).marks(shown.dots(0.75, first_two)), caption)
        }
    };
    let picture = chart.title("Scores").note(shown.sample_note()).draw();
    Some(Plot { name: "scores", caption: caption.to_owned(), picture })
}

/// Gabriel's (1971) biplot in the form that keeps the distances between rows.
pub fn biplot(report: &Report, shown: &Shown<'_>) -> Option<Plot> {
    let loadings = plane(report.loadings.as_ref()?)?;
    let scores: Vec<Point> = shown.rows.iter().filter_map(|row| first_two(row)).collect();
    // Arrows as long as the cloud is wide, rounded so that the stated factor is the exact one.
    let factor = 0.9 * reach(&scores)? / reach(&loadings)?;
    let factor: f64 = format!("{factor:.1e}").parse().ok()?;
    let tips: Vec<Point> = loadings.iter().map(|(x, y)| (factor * x, factor * y)).collect();

    let note = format!(
        "Dots are scores; arrows are loadings × {}. {} {}",
        text::number(factor),
        arrows_note(report, &tips),
        shown.sample_note()
    );
    let marks = shown.dots(0.4, first_two).into_iter().chain(arrows(report, &tips));
    let picture = chart(report).title("Biplot").note(note).marks(marks).draw();
    let caption = "Each arrow is a column. A row that lies far along an arrow tends to be high in \
        that column. Both axes have the same scale, so distances and angles are true.";
    Some(Plot { name: "biplot", caption: caption.to_owned(), picture })
}

/// The largest distance of a point from the origin, unless that is zero.
fn reach(points: &[Point]) -> Option<f64> {
    points.iter().map(|(x, y)| x.hypot(*y)).filter(|length| length.is_normal()).reduce(f64::max)
}
