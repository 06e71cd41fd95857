//! The penguins of "Reading a PCA", which several figures share.

use super::*;

pub const FEATURES: [&str; 4] = ["bill length", "bill depth", "flipper", "mass"];
const SPECIES: [&str; 3] = ["Adelie", "Chinstrap", "Gentoo"];

pub struct Penguins {
    /// The 342 that were measured.
    pub table: Matrix<f64>,
    species: Vec<&'static str>,
}

impl Penguins {
    pub fn read() -> Result<Self> {
        let (mut rows, mut species) = (Vec::<Vec<f64>>::new(), Vec::new());
        for line in include_str!("../../../../docs/data/penguins.csv").lines().skip(1) {
            let cells = Vec::from_iter(line.split(','));
            if let Ok(row) = cells[2..6].iter().map(|cell| cell.parse()).collect() {
                rows.push(row);
                species.push(cells[0]);
            }
        }
        Ok(Self { table: Matrix::try_from_rows(&rows)?, species })
    }

    /// The first two of each penguin's `scores`, with a colour and a symbol for each species.
    pub fn dots(&self, scores: &Matrix<f64>) -> [Mark; 3] {
        std::array::from_fn(|index| {
            let own = zip(points(scores), &self.species).filter(|(_, s)| **s == SPECIES[index]);
            Mark::dots(own.map(|(point, _)| point))
                .color(Color::series(index))
                .symbol(Symbol::series(index))
                .size(2.5)
                .opacity(0.6)
                .named(SPECIES[index])
        })
    }
}

/// An arrow for each feature, to `stretch` times its first two loadings, and its name.
pub fn arrows(loadings: &Matrix<f64>, stretch: f64) -> impl Iterator<Item = Mark> {
    FEATURES.into_iter().enumerate().flat_map(move |(j, name)| {
        let tip = (stretch * loadings[(0, j)], stretch * loadings[(1, j)]);
        [Mark::arrow((0.0, 0.0), tip), Mark::label(tip, name)]
    })
}
