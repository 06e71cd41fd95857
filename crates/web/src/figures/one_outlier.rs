//! Points on a line, of which the reader drags one away: PCA tilts, and robust PCA holds.

use hotelling::prelude::*;
use hotelling_plot::{Color, HeatMap, Mark, Shading};

use super::frame::{Figure, Frame, Plane, WIDTH, degrees_between, line_through, plane, points};
use crate::Result;

/// The values are the first two features of the point that can be dragged.
pub const FIGURE: Figure = Figure {
    name: "one-outlier",
    prompt: "Drag the ringed point as far from the others as you can.",
    start: &[2.0, 8.0],
    still: None,
    draw,
};

const ROWS: usize = 14;
const DRAGGED: usize = ROWS - 1;
/// The line of the true points. Two features alone could not tell a wrong cell from a right one.
const DIRECTION: [f64; 8] = [1.0, 0.4, 0.6, -0.6, 0.6, -0.6, 0.6, -0.6];
const REACH: f64 = 10.0;

fn draw(values: &[f64]) -> Result<Frame> {
    let along = |i: usize| 6.0 * i as f64 / (ROWS - 1) as f64 - 3.0;
    let mut x = Matrix::from_fn(ROWS, DIRECTION.len(), |i, j| along(i) * DIRECTION[j]);
    x.row_mut(DRAGGED)[..2].copy_from_slice(values);
    let plain = Pca::options().keep(Keep::Components(1)).fit(&x)?;
    let parts = RobustPca::options().components(1).fit(&x)?;
    let robust = parts.model()?.pca();

    let direction = |pca: &Pca<f64>| (pca.components()[(0, 0)], pca.components()[(0, 1)]);
    let line = |pca: &Pca<f64>| line_through((pca.mean()[0], pca.mean()[1]), direction(pca), REACH);
    let tilts =
        [&plain, robust].map(|pca| degrees_between(direction(pca), (DIRECTION[0], DIRECTION[1])));
    let repaired = parts.low_rank().row(DRAGGED);
    let chart = plane(REACH)
        .title("The first two of eight features")
        .mark(line(&plain).color(Color::RED).named("PCA"))
        .mark(line(robust).color(Color::BLUE).named("robust PCA"))
        .mark(Mark::line([(values[0], values[1]), (repaired[0], repaired[1])]).size(1.0).dashed())
        .mark(Mark::dots(points(&x)).size(3.5));
    let faults = HeatMap::new(parts.outliers().clone())
        .title("S: the cells that robust PCA blames")
        .shading(Shading::FullAt(REACH))
        .size(WIDTH, 27.0);
    Ok(Frame {
        panels: vec![chart.draw(), faults.draw()],
        caption: format!(
            "In this plane PCA's line is tilted by {:.1}°, and robust PCA's by {:.1}°. The dashes \
             lead to the point's place in L.",
            tilts[0], tilts[1]
        ),
        numbers: vec![tilts[0], tilts[1], repaired[0], repaired[1]],
        controls: Vec::new(),
        plane: Some(Plane {
            chart,
            panel: 0,
            first: 0,
            names: vec!["The outlier".into()],
            reach: REACH - 0.5,
            grid: None,
        }),
    })
}
