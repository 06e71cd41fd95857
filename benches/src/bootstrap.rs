//! The bootstrap of a survey, against a loop over scikit-learn.

use hotelling::Bootstrap;
use hotelling::prelude::*;
use serde_json::Value;

use crate::data::factors_and_noise;
use crate::python::Inputs;
use crate::race::Race;
use crate::{Job, job};

const RESAMPLES: usize = 1000;
const COMPONENTS: usize = 5;

pub fn jobs() -> Vec<Job> {
    vec![job("bootstrap", race)]
}

/// The two draw other rows, so the ends of the first variance's interval agree only roughly.
fn race() -> Value {
    let x = factors_and_noise::<f64>(2800, 25);
    let intervals = || {
        let pca = Pca::options().components(COMPONENTS).fit(&x).unwrap();
        Bootstrap::new(RESAMPLES).intervals(&pca, &x, None).unwrap()
    };
    let inputs = Inputs::new().matrix("x", &x).value("k", COMPONENTS).value("count", RESAMPLES);
    Race::new("1,000 resamples of 2,800 x 25, k = 5", 0.02)
        .enter("Hotelling", intervals, |it| {
            it.components.iter().map(|end| end.variances[0]).collect()
        })
        .against("a loop over scikit-learn", 10.0)
        .enter_python("resampling.loop", &inputs)
        .run()
}
