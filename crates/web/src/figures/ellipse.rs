//! A 2 × 2 matrix takes the unit circle to an ellipse, whose half-axes are σ₁u₁ and σ₂u₂.

use std::f64::consts::TAU;

use hotelling::Matrix;
use hotelling::eigen::Svd;
use hotelling_plot::{Chart, Color, Mark, Point, fixed};

use super::digits::decimals;
use super::frame::{Figure, Frame, Plane, plane, points};
use crate::Result;

/// The values are the two columns of A, one after the other.
pub const FIGURE: Figure = Figure {
    name: "ellipse",
    prompt: "Drag the ringed points, which are the columns of A. Make a circle, and then a line.",
    start: &[2.0, 0.0, 3.0, 2.0],
    still: None,
    draw,
};

/// With entries up to this size, the ellipse stays within √2 times as much.
const LARGEST_ENTRY: f64 = 3.5;
const REACH: f64 = 5.0;
/// Columns in whole tenths can be copied to paper, and made exactly parallel.
const GRID: f64 = 10.0;
/// Singular values closer than this differ only by rounding.
const ROUNDING: f64 = 1e-12;
const COLORS: [Color; 2] = [Color::BLUE, Color::RED];

fn draw(values: &[f64]) -> Result<Frame> {
    let a = Matrix::from_fn(2, 2, |i, j| values[2 * j + i]);
    let svd = Svd::new(&a)?;
    let sigma = [0, 1].map(|j| svd.singular_values()[j]);
    let [u, v] = [svd.left_vectors(), svd.right_vectors()].map(|rows| Vec::from_iter(points(rows)));
    let times_a = |(x, y): Point| (a[(0, 0)] * x + a[(0, 1)] * y, a[(1, 0)] * x + a[(1, 1)] * y);
    let axes = [(1.0, 0.0), (0.0, 1.0)];
    let half_axes = [0, 1].map(|j| (sigma[j] * u[j].0, sigma[j] * u[j].1));

    let before = plane(1.5).title("The unit circle");
    let before = shape(before, circle(), ([v[0], v[1]], ["v₁", "v₂"]), (axes, ["e₁", "e₂"]));
    let after = plane(REACH).title("Its image under A = UΣVᵀ");
    let after = shape(
        after.mark(Mark::line(circle()).color(Color::GREY).size(1.0).dashed()),
        circle().map(times_a),
        (half_axes, ["σ₁u₁", "σ₂u₂"]),
        (axes.map(times_a), ["Ae₁", "Ae₂"]),
    );

    let [first, second] = axes.map(|axis| pair(times_a(axis), |entry| decimals(entry, 2)));
    let [v1, u1] = [v[0], u[0]].map(|vector| pair(vector, |entry| fixed(entry, 2)));
    let meaning = match sigma {
        [..ROUNDING, _] => "Every point goes to the origin, so A has rank 0.".to_owned(),
        [_, ..ROUNDING] => "The ellipse is flat, so A has rank 1.".to_owned(),
        [long, short] if long - short < ROUNDING => {
            "The image is a circle, so any direction can be v₁.".to_owned()
        }
        _ => format!("A turns v₁ = {v1} towards u₁ = {u1}."),
    };
    Ok(Frame {
        panels: vec![before.draw(), after.draw()],
        caption: format!(
            "The columns {first} and {second} give σ₁ = {:.2} and σ₂ = {:.2}. {meaning}",
            sigma[0], sigma[1]
        ),
        numbers: sigma.to_vec(),
        controls: Vec::new(),
        plane: Some(Plane {
            chart: after,
            panel: 1,
            first: 0,
            names: vec!["Column 1".into(), "Column 2".into()],
            reach: LARGEST_ENTRY,
            grid: Some(GRID),
        }),
    })
}

fn circle() -> impl Iterator<Item = Point> {
    (0..=120).map(|step| (TAU * f64::from(step) / 120.0).sin_cos())
}

/// Two points with their names.
type Named = ([Point; 2], [&'static str; 2]);

/// A closed curve, with two arrows from its centre and two dots on it.
fn shape(chart: Chart, curve: impl Iterator<Item = Point>, arrows: Named, dots: Named) -> Chart {
    let arrow = |j: usize| Mark::arrow((0.0, 0.0), arrows.0[j]).color(COLORS[j]).named(arrows.1[j]);
    chart
        .mark(Mark::line(curve).size(1.5))
        .marks([0, 1].map(arrow))
        .mark(Mark::dots(dots.0).size(5.0))
        .marks([0, 1].map(|j| Mark::label(dots.0[j], dots.1[j])))
}

/// A line does not break within it.
fn pair((x, y): Point, write: impl Fn(f64) -> String) -> String {
    format!("({},\u{a0}{})", write(x), write(y))
}
