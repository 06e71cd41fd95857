//! The error of two components on the penguins that were fitted, and on the others.

use super::penguins::Penguins;
use super::*;

const DRAWS: usize = 500;

pub fn draw(_: &Data) -> Result<Picture> {
    // One set of units for all the draws, so that their errors can be compared.
    let table = Penguins::read()?.table;
    let z = Pca::options().standardize(true).fit(&table)?.transform(&table)?;
    let (mut random, mut order) = (Random::new(1), Vec::from_iter(0..z.rows()));
    let (mut fitted, mut new) = (Vec::new(), Vec::new());
    for m in [5, 10, 20, 40, 80, 160] {
        let mut errors = [0.0; 2];
        for _ in 0..DRAWS {
            random.shuffle(&mut order);
            let parts = [&order[..m], &order[m..]]
                .map(|rows| Matrix::from_fn(rows.len(), z.columns(), |i, j| z[(rows[i], j)]));
            let pca = Pca::options().components(2).fit(&parts[0])?;
            for (error, part) in zip(&mut errors, &parts) {
                *error += pca.reconstruction_error(part)? / DRAWS as f64;
            }
        }
        fitted.push((m as f64, errors[0]));
        new.push((m as f64, errors[1]));
    }
    let value = |&point: &Point| Mark::label(point, format!("{:.2}", point.1));
    Ok(Chart::new(Axis::linear("penguins fitted"), Axis::linear("error, k = 2").including(0.0))
        .title("A fit flatters the rows that it has seen")
        .note(format!("Each point is the mean of {DRAWS} random draws."))
        .size(420.0, 240.0)
        .marks(dotted_line(&fitted, 0, Some("on those penguins")))
        .marks(dotted_line(&new, 1, Some("on the others")))
        .marks([&fitted[1], &new[1]].map(value))
        .draw())
}
