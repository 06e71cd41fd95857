//! A linear autoencoder finds PCA's subspace without an eigensolver.

use hotelling::Optimizer;

use super::*;

pub fn draw(data: &Data) -> Result<Picture> {
    let days = &data.weather.days;
    let pca = Pca::options().standardize(true).keep(Keep::Components(2)).fit(days)?;
    let mut chart = Chart::new(Axis::log("epoch"), Axis::log("largest principal angle (rad)"))
        .title("The span of a linear decoder turns into PCA's subspace")
        .note(format!("Two numbers for eight measurements. {}", data.weather.origin.caption()));

    let optimizers = [
        (Optimizer::GradientDescent, "gradient descent"),
        (Optimizer::Momentum, "momentum"),
        (Optimizer::Adam, "Adam"),
    ];
    for (index, (optimizer, name)) in optimizers.into_iter().enumerate() {
        let mut angles = Vec::new();
        let options = Autoencoder::options().components(2).standardize(true).optimizer(optimizer);
        let mut watched = options.observe(|step| {
            let angle = step
                .components
                .and_then(|rows| largest_angle(&rows.to_matrix(), pca.components()).ok());
            angles.push((step.iteration as f64, angle.unwrap_or(f64::NAN)));
            ControlFlow::Continue(())
        });
        watched.fit(days)?;
        // Epochs 2% apart are as many as the axis can show.
        angles.dedup_by(|later, kept| later.0 < 1.02 * kept.0);
        chart = chart.mark(Mark::line(angles).color(Color::series(index)).named(name));
    }
    Ok(chart.draw())
}
