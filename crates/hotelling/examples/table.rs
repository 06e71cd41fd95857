//! PCA of a small table: how much each component explains, and where each row lands.
//!
//! `cargo run -p hotelling --example table`

use hotelling::prelude::*;

const NAMES: [&str; 8] =
    ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"];

/// The distance from the Sun in au, the diameter in km, the density in kg/m³ and the day in hours.
const PLANETS: [[f64; 4]; 8] = [
    [0.39, 4_879.0, 5_430.0, 4_222.6],
    [0.72, 12_104.0, 5_240.0, 2_802.0],
    [1.00, 12_756.0, 5_510.0, 24.0],
    [1.52, 6_792.0, 3_930.0, 24.7],
    [5.20, 142_984.0, 1_330.0, 9.9],
    [9.57, 120_536.0, 690.0, 10.7],
    [19.2, 51_118.0, 1_270.0, 17.2],
    [30.2, 49_528.0, 1_640.0, 16.1],
];

fn main() -> Result<(), hotelling::Error> {
    let x = Matrix::from_rows(&PLANETS);
    // The columns have different units, so each is divided by its standard deviation.
    let pca = Pca::options().standardize(true).keep(Keep::Variance(0.8)).fit(&x)?;
    println!("Shares of the variance: {:.3?}\n", pca.explained_variance_ratio());
    println!("Components, over distance, diameter, density and day:\n{:.3}\n", pca.components());

    let (scores, residuals) = (pca.transform(&x)?, pca.squared_residuals(&x)?);
    for ((name, scores), residual) in NAMES.iter().zip(scores.iter_rows()).zip(residuals) {
        println!("{name:8} scores {scores:5.2?}, squared residual {residual:.2}");
    }
    Ok(())
}
