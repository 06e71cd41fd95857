//! The paper's Figure 2: the error that each code length leaves.

use super::*;

pub fn draw(data: &Data) -> Result<Picture> {
    let weather = &data.weather;
    let by_length = standardized_pca(&weather.days)?.error_by_code_length();
    let errors: Vec<Point> = zip((0..).map(f64::from), by_length).skip(1).collect();
    let values =
        errors.iter().map(|&(length, error)| Mark::label((length, error), format!("{error:.3}")));

    let y = Axis::linear("mean squared error (standardised units)").including(5.0);
    let note = "The eight measurements are scaled to variance 1.";
    Ok(Chart::new(Axis::whole("code length").including(8.3), y)
        .title("The reconstruction error is the sum of the dropped eigenvalues")
        .note(format!("{note} {}", weather.origin.caption()))
        .marks(dotted_line(&errors, 0, None))
        .marks(values)
        .draw())
}
