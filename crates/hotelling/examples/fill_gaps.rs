//! Probabilistic PCA fills the gaps in a table of sensor readings from the cells that are there.
//!
//! `cargo run -p hotelling --example fill_gaps`

use hotelling::{Error, Matrix, ProbabilisticPca};

/// Six thermometers follow the day, each with its own gain, lag and jitter.
fn reading(hour: usize, sensor: usize) -> f64 {
    let (time, place) = (hour as f64, sensor as f64);
    let day = (std::f64::consts::TAU * (time - 0.8 * place) / 24.0).sin();
    15.0 + place + (4.0 + 0.5 * place) * day + 0.1 * (time * time + 7.0 * place * time).sin()
}

fn main() -> Result<(), Error> {
    let is_lost = |hour, sensor| (3 * hour + 5 * sensor) % 11 == 0;
    let x = Matrix::from_fn(96, 6, |hour, sensor| {
        if is_lost(hour, sensor) { f64::NAN } else { reading(hour, sensor) }
    });

    let model = ProbabilisticPca::options().components(2).fit(&x)?;
    let filled = model.fill(&x)?;
    println!("The noise has a standard deviation of {:.2}.", model.noise_variance().sqrt());
    for hour in 0..12 {
        for sensor in (0..6).filter(|&sensor| is_lost(hour, sensor)) {
            let (guess, truth) = (filled[(hour, sensor)], reading(hour, sensor));
            println!("hour {hour:2}, sensor {sensor}: filled with {guess:.2}, was {truth:.2}");
        }
    }
    Ok(())
}
