//! A line through a cloud of points: the variance along it and its error always add up.

use hotelling::prelude::*;
use hotelling_plot::{Axis, Chart, Color, Mark, Point, Symbol};

use super::control::Control;
use super::frame::{Figure, Frame, HEIGHT, Plane, WIDTH, line_through, plane, points, towards};
use crate::Result;

/// The values are the line's angle in degrees, and then the points.
pub const FIGURE: Figure = Figure {
    name: "turning-line",
    prompt: "Turn the line until its error is least. Then drag the black points.",
    start: &[75.0, -4.0, -1.0, -2.0, -3.0, -2.0, 1.0, 0.0, -2.0, 1.0, 2.0, 3.0, 0.0, 4.0, 3.0],
    still: None,
    draw,
};

const REACH: f64 = 6.0;

fn draw(values: &[f64]) -> Result<Frame> {
    let (angle, count) = (values[0], values.len() / 2);
    let cloud = Matrix::from_vec(values[1..].to_vec(), count, 2)?;
    let pca = Pca::options().ddof(0).fit(&cloud)?;
    let (u, variances, total) = (pca.components(), pca.explained_variance(), pca.total_variance());
    let best = f64::atan2(u[(0, 1)], u[(0, 0)]).to_degrees().rem_euclid(180.0);

    let variance_at = |degrees: f64| {
        let (sin, cos) = (degrees - best).to_radians().sin_cos();
        variances[0] * cos * cos + variances[1] * sin * sin
    };
    let (variance, error) = (variance_at(angle), (total - variance_at(angle)).max(0.0));
    let chart = projections(&cloud, &pca, angle);
    let curves = curves(variance_at, total, angle);
    Ok(Frame {
        panels: vec![chart.draw(), curves.draw()],
        caption: format!(
            "Along your line, the variance {variance:.2} and the error {error:.2} make {total:.2}. \
             The best line lies at {best:.0}°, with λ₁ = {:.2} and the error λ₂ = {:.2}.",
            variances[0], variances[1]
        ),
        numbers: vec![variance, error, best, variances[0], variances[1]],
        controls: vec![Control::Slider {
            label: "Angle of the line",
            index: 0,
            min: 0.0,
            max: 180.0,
            step: 1.0,
            shown: format!("{angle:.0}°"),
        }],
        plane: Some(Plane {
            chart,
            panel: 0,
            first: 1,
            names: (1..=count).map(|point| format!("Point {point}")).collect(),
            reach: REACH - 0.5,
            grid: None,
        }),
    })
}

fn projections(cloud: &Matrix<f64>, pca: &Pca<f64>, degrees: f64) -> Chart {
    let (mean, (sin, cos)) = ((pca.mean()[0], pca.mean()[1]), degrees.to_radians().sin_cos());
    let foot = |(x, y): Point| {
        let score = (x - mean.0) * cos + (y - mean.1) * sin;
        (mean.0 + score * cos, mean.1 + score * sin)
    };
    let error = |point: Point| {
        let (x, y) = foot(point);
        Mark::line([point, towards(point, (x - point.0, y - point.1), 1.0, REACH)])
            .color(Color::RED)
    };
    let axis = |(direction, variance): (Point, &f64)| {
        Mark::arrow(mean, towards(mean, direction, variance.sqrt(), REACH)).color(Color::GREEN)
    };
    plane(REACH)
        .title("The points, projected on a line")
        .mark(line_through(mean, (cos, sin), REACH).color(Color::BLUE).named("line"))
        .marks(points(cloud).map(error))
        .mark(Mark::line([]).color(Color::RED).named("error"))
        .marks(points(pca.components()).zip(pca.explained_variance()).map(axis))
        .mark(Mark::line([]).color(Color::GREEN).named("principal directions"))
        .mark(Mark::dots(points(cloud).map(foot)).color(Color::BLUE).symbol(Symbol::Diamond))
        .mark(Mark::dots(points(cloud)).size(5.0))
}

fn curves(variance_at: impl Fn(f64) -> f64, total: f64, angle: f64) -> Chart {
    let variance = |degrees: f64| (degrees, variance_at(degrees));
    let error = |degrees: f64| (degrees, total - variance_at(degrees));
    let angles = (0..=90).map(|step| 2.0 * f64::from(step));
    let ticks = [0.0, 45.0, 90.0, 135.0, 180.0].map(|degrees| (degrees, format!("{degrees}°")));
    Chart::new(Axis::named("angle of the line", ticks), Axis::linear("mean square").including(0.0))
        .size(WIDTH, HEIGHT)
        .title("What one gains, the other loses")
        .mark(Mark::vertical(angle).color(Color::GREY))
        .mark(Mark::line(angles.clone().map(variance)).color(Color::BLUE).named("variance"))
        .mark(Mark::line(angles.map(error)).color(Color::RED).named("error"))
        .mark(Mark::horizontal(total).dashed().named("their sum"))
        .mark(Mark::dots([variance(angle)]).color(Color::BLUE).size(5.0))
        .mark(Mark::dots([error(angle)]).color(Color::RED).size(5.0))
}
