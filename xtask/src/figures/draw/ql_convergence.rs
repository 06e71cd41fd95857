//! The fall of the first off-diagonal entry under QL, with and without a shift.

use hotelling::eigen::{EigenError, Event, Shift};

use super::*;

const SWEEPS: usize = 12;

pub fn draw(_: &Data) -> Result<Picture> {
    let (shifted, plain) = (first_entries(Shift::Wilkinson)?, first_entries(Shift::Zero)?);
    let value = |&point: &Point| Mark::label(point, format!("{:.0e}", point.1).replace('-', "−"));
    Ok(Chart::new(Axis::whole("sweep"), Axis::log("first off-diagonal entry, |e₁|"))
        .title("With a shift, each QL sweep about triples the number of zeros")
        .note("The tridiagonal form of a 5 × 5 matrix, until its first eigenvalue comes loose.")
        .marks(dotted_line(&shifted, 0, Some("Wilkinson's shift: cubic")))
        .marks(dotted_line(&plain, 1, Some("no shift: linear")))
        .mark(Mark::horizontal(f64::EPSILON).color(Color::GREY).dashed().named("ε"))
        .marks(shifted.iter().map(value))
        .draw())
}

fn first_entries(shift: Shift) -> Result<Vec<Point>> {
    let mut entries = Vec::new();
    let outcome =
        SymmetricEigen::options().shift(shift).decompose_observed(&symmetric_example(), |event| {
            match event {
                Event::Sweep { tridiagonal, .. } if entries.len() < SWEEPS => {
                    entries.push((entries.len() as f64 + 1.0, tridiagonal.off_diagonal()[0].abs()));
                }
                Event::Reflection { .. } => {}
                _ => return ControlFlow::Break(()),
            }
            ControlFlow::Continue(())
        });
    match outcome {
        Ok(_) | Err(EigenError::Stopped) => Ok(entries),
        Err(error) => Err(error.into()),
    }
}
