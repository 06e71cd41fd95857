//! Power iteration and Lanczos race to the largest eigenvalue, with the gap that the reader sets.

use std::ops::ControlFlow;

use hotelling::eigen::{EigenError, LanczosOptions, power_iteration};
use hotelling_matrix::{Matrix, Operator, Random};
use hotelling_plot::{Axis, Chart, Color, Mark, number};

use super::control::Control;
use super::frame::{Figure, Frame, HEIGHT, WIDTH};
use crate::Result;

/// The one value is the logarithm of the gap.
pub const FIGURE: Figure = Figure {
    name: "power-lanczos",
    prompt: "Close the gap between the two largest eigenvalues, and see which method minds more.",
    start: &[-1.3],
    still: None,
    draw,
};

const ORDER: usize = 200;
/// The products that the chart shows. Lanczos is at the goal by then, whatever the gap.
const PRODUCTS: usize = 150;
/// The finishing line, and the error under which only rounding is left.
const GOAL: f64 = 1e-10;
const FLOOR: f64 = 1e-15;

fn draw(values: &[f64]) -> Result<Frame> {
    let gap = 10_f64.powf(values[0]);
    // λ₁ is 1, and the others are spread evenly from λ₂ down.
    let lower = (1..ORDER).map(|j| (ORDER - j) as f64 / (ORDER - 1) as f64 / (1.0 + gap));
    let spectrum: Vec<f64> = [1.0].into_iter().chain(lower).collect();
    let [power, lanczos] = errors(&spectrum)?;

    let line = |errors: &[f64]| {
        Mark::line((1..).map(f64::from).zip(errors.iter().copied()).take(PRODUCTS))
    };
    let x = Axis::whole("products with the matrix").range(0.0, PRODUCTS as f64);
    let race = Chart::new(x, Axis::log("error of λ₁").range(FLOOR / 3.0, 1.0))
        .size(WIDTH, HEIGHT)
        .title("The race")
        .mark(Mark::horizontal(GOAL).color(Color::GREY).dashed())
        .mark(line(&power).color(Color::RED).named("power iteration"))
        .mark(line(&lanczos).color(Color::BLUE).named("Lanczos"));
    let finish = lanczos.iter().position(|&error| error < GOAL).ok_or("Lanczos did not finish")?;
    let shown = format!("{}%", number(100.0 * gap));
    Ok(Frame {
        panels: vec![eigenvalues(&spectrum, &shown).draw(), race.draw()],
        caption: format!(
            "To reach ten digits from a random start, Lanczos needs {} products, and power iteration {}.",
            finish + 1,
            products_of_power_iteration(&spectrum)
        ),
        numbers: power.iter().take(8).chain(lanczos.iter().take(8)).copied().collect(),
        controls: vec![Control::Slider {
            label: "Gap",
            index: 0,
            min: -3.0,
            max: 0.0,
            step: 0.05,
            shown,
        }],
        plane: None,
    })
}

/// It states no cost, so each step of Lanczos is one product. On a sparse matrix it would be many.
struct Diagonal<'a>(&'a [f64]);

impl Operator<f64> for Diagonal<'_> {
    fn shape(&self) -> (usize, usize) {
        (ORDER, ORDER)
    }

    fn apply(&self, vectors: &Matrix<f64>) -> Matrix<f64> {
        Matrix::from_fn(vectors.rows(), ORDER, |i, j| self.0[j] * vectors[(i, j)])
    }
}

/// The error of each method after each product, for the diagonal matrix with this spectrum.
fn errors(spectrum: &[f64]) -> Result<[Vec<f64>; 2]> {
    let a = Diagonal(spectrum);
    let (mut power, mut lanczos) = (Vec::new(), Vec::new());
    let record = |errors: &mut Vec<f64>, guess: f64| {
        errors.push((1.0 - guess).max(FLOOR));
        let is_over = errors.len() == PRODUCTS || 1.0 - guess <= FLOOR;
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    power_iteration(&a, &start(), PRODUCTS, |pair| record(&mut power, pair.value))?;
    let options = LanczosOptions::largest(1).block_size(1);
    match options.decompose_observed(&a, |step| record(&mut lanczos, step.values[0])) {
        Ok(_) | Err(EigenError::Stopped) => Ok([power, lanczos]),
        Err(error) => Err(error.into()),
    }
}

fn start() -> Vec<f64> {
    Random::new(1).normal_matrix(1, ORDER).into_vec()
}

/// How many products power iteration needs for the goal.
///
/// Thousands of them would make the slider lag. But k products multiply each entry of the start
/// by λᵏ, and the error only falls, so bisection on k finds the same count.
fn products_of_power_iteration(spectrum: &[f64]) -> i32 {
    let start = start();
    let error_after = |k: i32| {
        let weights = start.iter().zip(spectrum).map(|(x, value)| (x * value.powi(k)).powi(2));
        let sums = |(error, all), (weight, value): (f64, &f64)| {
            (error + weight * (1.0 - value), all + weight)
        };
        let (error, all) = weights.zip(spectrum).fold((0.0, 0.0), sums);
        error / all
    };
    let (mut too_few, mut enough) = (0, i32::MAX / 2);
    while enough - too_few > 1 {
        let middle = (too_few + enough) / 2;
        if error_after(middle) < GOAL { enough = middle } else { too_few = middle }
    }
    // The Rayleigh quotient of that vector takes one more.
    enough + 1
}

fn eigenvalues(spectrum: &[f64], gap: &str) -> Chart {
    let dots: Vec<_> = (1..).map(f64::from).zip(spectrum.iter().copied()).take(20).collect();
    Chart::new(Axis::whole("j"), Axis::linear("λⱼ").range(0.4, 1.05))
        .size(WIDTH, HEIGHT)
        .title(format!("A gap of {gap}"))
        .mark(Mark::dots(dots[..1].to_vec()).color(Color::GREEN).size(5.0).named("wanted"))
        .mark(
            Mark::dots(dots[1..].to_vec())
                .color(Color::GREY)
                .named(format!("the next 19 of {ORDER}")),
        )
}
