//! Gradient descent on a linear autoencoder, with a step size that nothing corrects.
//!
//! The library shortens a step that proves too long, so this figure takes the gradient of lab 12.

use hotelling::prelude::*;
use hotelling_plot::{Axis, Chart, Color, Mark, Point, number};
use labs::lab12_gradient::{gradient, loss};

use super::control::Control;
use super::frame::{
    Figure, Frame, HEIGHT, WIDTH, degrees_between, line_through, plane, points, towards,
};
use crate::Result;

/// The values are the number of steps taken, and the step size.
pub const FIGURE: Figure = Figure {
    name: "descent",
    prompt: "Press play. Then raise the step size past 0.25, and past 0.5.",
    start: &[0.0, 0.1],
    still: Some(20.0),
    draw,
};

/// The chapter's example, with the eigenvalues 2 and 0.5, and a start near its saddle.
const POINTS: [[f64; 2]; 4] = [[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
const START: [[f64; 2]; 1] = [[0.1, 0.7]];
const STEPS: usize = 100;
/// A loss above this never comes back.
const DIVERGED: f64 = 1e3;
const REACH: f64 = 2.5;

/// The weights and the loss after some steps.
struct State {
    encoder: Point,
    decoder: Point,
    loss: f64,
}

fn descend(step_size: f64) -> Vec<State> {
    let z = labs::matrix::Matrix::from_rows(&POINTS);
    let [mut w, mut r] = [START; 2].map(|rows| labs::matrix::Matrix::from_rows(&rows));
    let mut states: Vec<State> = Vec::new();
    while states.len() <= STEPS && states.last().is_none_or(|state| state.loss < DIVERGED) {
        let [encoder, decoder] = [&w, &r].map(|row| (row[(0, 0)], row[(0, 1)]));
        states.push(State { encoder, decoder, loss: loss(&z, &w, &r) });
        let (by_w, by_r) = gradient(&z, &w, &r);
        (w, r) = (w.plus_multiple(-step_size, &by_w), r.plus_multiple(-step_size, &by_r));
    }
    states
}

fn draw(values: &[f64]) -> Result<Frame> {
    let cloud = Matrix::from_rows(&POINTS);
    let pca = Pca::options().ddof(0).fit(&cloud)?;
    let (best, least) = (pca.components().row(0), pca.error_by_code_length()[1]);
    let states = descend(values[1]);
    let step = (values[0] as usize).min(states.len() - 1);
    let State { encoder, decoder, loss } = states[step];
    let angle = degrees_between(decoder, (best[0], best[1]));

    let origin = (0.0, 0.0);
    let arrow = |weights: Point| Mark::arrow(origin, towards(origin, weights, 1.0, REACH));
    let weights = plane(REACH)
        .title(format!("After step {step}"))
        .mark(
            line_through(origin, (best[0], best[1]), REACH)
                .color(Color::GREY)
                .dashed()
                .named("PCA"),
        )
        .mark(line_through(origin, decoder, REACH).color(Color::BLUE).size(1.0))
        .mark(arrow(encoder).color(Color::RED).named("encoder"))
        .mark(arrow(decoder).color(Color::BLUE).named("decoder"))
        .mark(Mark::dots(points(&cloud)).size(5.0));
    let caption = match loss {
        DIVERGED.. => {
            format!("Descent has diverged: after step {step} the loss is {}.", number(loss))
        }
        _ => format!(
            "The decoder lies {angle:.1}° from PCA's line. The loss is {loss:.4}, and PCA's is {least:.4}."
        ),
    };
    let shown = format!("{:.2}", values[1]);
    Ok(Frame {
        panels: vec![weights.draw(), losses(&states[..=step], least).draw()],
        caption,
        numbers: vec![step as f64, angle, loss],
        controls: vec![
            Control::Slider {
                label: "Step size η",
                index: 1,
                min: 0.01,
                max: 0.6,
                step: 0.01,
                shown,
            },
            Control::Steps { label: "Steps", index: 0, max: states.len() - 1, rate: 15 },
        ],
        plane: None,
    })
}

fn losses(states: &[State], least: f64) -> Chart {
    let losses = states.iter().map(|state| state.loss.min(DIVERGED));
    let curve: Vec<Point> = (0..).map(f64::from).zip(losses).collect();
    Chart::new(
        Axis::whole("step").range(-2.0, STEPS as f64 + 2.0),
        Axis::log("loss").including(5.0),
    )
    .size(WIDTH, HEIGHT)
    .title("The loss")
    .mark(Mark::horizontal(least).color(Color::GREY).dashed().named("PCA"))
    .mark(Mark::dots(curve.last().copied()).color(Color::BLUE))
    .mark(Mark::line(curve).color(Color::BLUE).named("autoencoder"))
}
