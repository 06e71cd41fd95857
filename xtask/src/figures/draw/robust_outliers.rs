//! Plain and robust PCA on a table of low rank with some grossly wrong cells.

use super::*;

const ROWS: usize = 60;
const COLUMNS: usize = 40;
const RANK: usize = 2;
/// Only some cells are drawn, which keeps the file small.
const EVERY: usize = 7;

pub fn draw(_: &Data) -> Result<Picture> {
    let mut random = Random::new(1);
    let basis = random.normal_matrix::<f64>(RANK, COLUMNS);
    let clean = &random.normal_matrix::<f64>(ROWS, RANK) * &basis;
    let table = Matrix::from_fn(ROWS, COLUMNS, |i, j| {
        let is_wrong = random.uniform() < 0.05;
        clean[(i, j)] + if is_wrong { 10.0 * random.normal::<f64>() } else { 0.0 }
    });
    let plain = Pca::options().keep(Keep::Components(RANK)).fit(&table)?;
    let rebuilt = plain.inverse_transform(&plain.transform(&table)?)?;
    let robust = RobustPca::options().components(RANK).fit(&table)?;

    let panel = |title: &str, found: &Matrix<f64>, components: &Matrix<f64>, color| {
        let degrees = largest_angle(components, &basis)?.to_degrees();
        let cells = zip(clean.as_slice(), found.as_slice()).step_by(EVERY).map(|(&x, &y)| (x, y));
        let [x, y] = ["true value of a cell", "rebuilt value"]
            .map(|name| Axis::whole(name).including(-8.0).including(8.0));
        let note = format!(
            "A {ROWS} × {COLUMNS} table of rank {RANK}, with about 5% of its cells wrong. Every {EVERY}th cell is shown."
        );
        let chart = Chart::new(x, y).title(format!("{title}: subspace off by {degrees:.1}°"));
        let diagonal = Mark::line([(-8.0, -8.0), (8.0, 8.0)]).color(Color::GREY).size(1.0);
        let dots = Mark::dots(cells).color(color).size(2.5).opacity(0.6);
        anyhow::Ok(
            chart.note(note).size(420.0, 340.0).equal_aspect().marks([diagonal, dots]).draw(),
        )
    };
    let panels = [
        panel("Plain PCA", &rebuilt, plain.components(), Color::RED)?,
        panel("Robust PCA", robust.low_rank(), robust.model()?.components(), Color::BLUE)?,
    ];
    Ok(Picture::grid(2, panels))
}
