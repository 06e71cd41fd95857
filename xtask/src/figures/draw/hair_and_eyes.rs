//! The correspondence analysis of the colours of hair and eyes that Snee (1974) counted.

use super::*;

const HAIR: [&str; 4] = ["black", "brown", "red", "blond"];
const EYES: [&str; 4] = ["brown", "hazel", "green", "blue"];
const COUNTS: [[f64; 4]; 4] = [
    [68.0, 15.0, 5.0, 20.0],
    [119.0, 54.0, 29.0, 84.0],
    [26.0, 14.0, 14.0, 17.0],
    [7.0, 10.0, 16.0, 94.0],
];

pub fn draw(_: &Data) -> Result<Picture> {
    let counts = Matrix::from_rows(&COUNTS);
    let model = CategoricalPca::ca(EYES.len()).components(2).fit(&counts)?;
    let (rows, columns) = (model.transform(&counts)?, model.coordinates().transposed().to_matrix());

    let marks = |index: usize, key: &str, names: [&str; 4], places: &Matrix<f64>| {
        let dots = Mark::dots(points(places)).symbol(Symbol::series(index)).named(key);
        let labels = zip(points(places), names).map(|(at, name)| Mark::label(at, name));
        Vec::from_iter([dots].into_iter().chain(labels).map(|it| it.color(Color::series(index))))
    };
    let shares = model.explained_variance_ratio();
    let axis = |i: usize| Axis::linear(format!("PC{} ({:.0}% of χ²)", i + 1, 100.0 * shares[i]));
    let lines = [Mark::horizontal(0.0), Mark::vertical(0.0)];
    Ok(Chart::new(axis(0), axis(1))
        .size(600.0, 300.0)
        .equal_aspect()
        .marks(lines.map(|line| line.color(Color::GREY).size(1.0)))
        .marks(marks(0, "hair", HAIR, &rows))
        .marks(marks(1, "eyes", EYES, &columns))
        .draw())
}
