//! The eigensolver on the reader's matrix: each reflection, and then each move of the bulge.

mod matrices;
mod stages;

use hotelling::eigen::Shift;
use hotelling_matrix::vector::norm;
use hotelling_plot::{Axis, Chart, Color, HeatMap, Mark, Shading};

use super::control::Control;
use super::digits::any_size;
use super::frame::{Figure, Frame, HEIGHT, WIDTH};
use crate::Result;
use matrices::{SHIFT, START, STEP};
use stages::{Stage, name_of_coupling, stages};

/// `matrices.rs` describes the values.
pub const FIGURE: Figure = Figure {
    name: "eigen-steps",
    prompt: "Step forward, and follow the bulge. Then take the shift away, or change the matrix.",
    start: &START,
    still: Some(5.0),
    draw,
};

fn draw(values: &[f64]) -> Result<Frame> {
    let a = matrices::matrix(values)?;
    let stages = stages(&a, if values[SHIFT] == 0.0 { Shift::Wilkinson } else { Shift::Zero })?;
    let (last, step) = (stages.len() - 1, (values[STEP] as usize).min(stages.len() - 1));
    let Stage { matrix, title, words, marked } = &stages[step];

    let size = norm(a.as_slice());
    let map = HeatMap::new(matrix.clone())
        .title(title)
        .shading(Shading::FullAt(0.6 * size))
        .cell_text(cell_text)
        .size(WIDTH, (380.0 / a.rows() as f64).floor().min(76.0))
        .outline(marked.iter().flat_map(|&(i, j)| [(i, j), (j, i)]));
    Ok(Frame {
        panels: vec![map.draw(), history(&stages, step, size).draw()],
        caption: format!("Step {step} of {last}. {words}"),
        numbers: matrix.as_slice().iter().map(|entry| entry.abs()).collect(),
        controls: vec![
            Control::Steps { label: "Step", index: STEP, max: last, rate: 2 + last as u32 / 50 },
            Control::Choice { label: "Shift", index: SHIFT, options: &["Wilkinson's", "none"] },
            matrices::examples(values),
            matrices::sizes(values),
            matrices::entries(values),
        ],
        plane: None,
    })
}

/// An exponent of two digits leaves room for only one more, or neighbours would touch.
fn cell_text(entry: f64) -> String {
    any_size(entry, if (1e-9..1e10).contains(&entry.abs()) { 3 } else { 2 })
}

/// Each entry beside the diagonal over all the steps, in a matrix whose norm is `size`.
fn history(stages: &[Stage], step: usize, size: f64) -> Chart {
    // Far enough under the matrix's rounding to show that an entry has passed it.
    let least = 1e-19 * if size > 0.0 { size } else { 1.0 };
    let entry = |i: usize| {
        let sizes = stages.iter().map(|stage| stage.matrix[(i, i + 1)].abs());
        let sizes = sizes.map(|size| if size > 0.0 { size.max(least) } else { f64::NAN });
        let line = Mark::line((0..).map(f64::from).zip(sizes));
        line.color(Color::series(i)).named(name_of_coupling(i))
    };
    Chart::new(Axis::whole("step"), Axis::log("magnitude").including(least))
        .size(WIDTH, HEIGHT)
        .title("The entries beside the diagonal")
        .mark(Mark::vertical(step as f64).color(Color::GREY))
        .marks((0..stages[0].matrix.rows() - 1).map(entry))
}
