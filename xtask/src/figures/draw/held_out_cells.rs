//! The error of each k on held-out rows and on held-out cells, of a table with three components.

use super::*;

const ROWS: usize = 100;
const COLUMNS: usize = 20;
const MOST: usize = 10;

pub fn draw(_: &Data) -> Result<Picture> {
    let mut random = Random::new(1);
    let pattern = 0.6 * &random.normal_matrix::<f64>(3, COLUMNS);
    let [fitted, new] = [(); 2].map(|()| {
        random.normal_matrix::<f64>(ROWS, 3) * &pattern + &random.normal_matrix(ROWS, COLUMNS)
    });
    let cells = numbered(Pca::options().cross_validate(&fitted)?.errors[1..=MOST].to_vec());
    let error = |k| Pca::options().components(k).fit(&fitted)?.reconstruction_error(&new);
    let rows = numbered((1..=MOST).map(error).collect::<Result<Vec<_>, _>>()?);
    Ok(Chart::new(Axis::whole("components, k"), Axis::linear("error of a row").including(0.0))
        .title("Only held-out cells have a best k")
        .note(format!("{ROWS} rows of {COLUMNS} columns: three components and noise."))
        .size(420.0, 240.0)
        .marks(dotted_line(&cells, 0, Some("held-out cells")))
        .marks(dotted_line(&rows, 1, Some("held-out rows")))
        .draw())
}
