//! Power, inverse and Rayleigh-quotient iteration on the chapter's example.

use hotelling::eigen::{power_iteration, rayleigh_quotient_iteration};

use super::*;

const START: [f64; 2] = [2.0, 1.0];
const SHIFT: f64 = 2.8;

pub fn draw(_: &Data) -> Result<Picture> {
    let a = Matrix::from_rows(&[[2.0, 1.0], [1.0, 2.0]]);
    let inverse = SymmetricEigen::new(&a)?.matrix_function(|value| 1.0 / (value - SHIFT))?;
    let tangent = |x: &[f64]| ((x[0] - x[1]) / (x[0] + x[1])).abs();
    let mut curves = [(); 3].map(|()| vec![(0.0, tangent(&START))]);
    for steps in 1..=10 {
        let power = |a| power_iteration(a, &START, steps, |_| ControlFlow::Continue(()));
        let rayleigh =
            rayleigh_quotient_iteration(&a, &START, steps, |_| ControlFlow::Continue(()));
        for (curve, pair) in zip(&mut curves, [power(&a)?, power(&inverse)?, rayleigh?]) {
            // Once a vector has converged, its error is only rounding.
            if pair.iterations == steps && tangent(&pair.vector) > f64::EPSILON {
                curve.push((steps as f64, tangent(&pair.vector)));
            }
        }
    }
    Ok(Chart::new(Axis::whole("step"), Axis::log("error of the vector, |tan φ|"))
        .title("A fixed factor makes a straight line")
        .size(420.0, 260.0)
        .marks(dotted_line(&curves[0], 0, Some("power")))
        .marks(dotted_line(&curves[1], 1, Some("inverse, shift 2.8")))
        .marks(dotted_line(&curves[2], 2, Some("Rayleigh")))
        .draw())
}
