//! Fits a model, saves it as JSON, loads it again and scores a new row.
//!
//! `cargo run -p hotelling --features serde --example save_and_load`

use std::{env, fs, process};

use hotelling::prelude::*;
use hotelling::saved::SavedModel;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let x = Matrix::from_rows(&[[1.62, 58.0], [1.75, 71.0], [1.88, 90.0], [1.70, 75.0]]);
    let pca = Pca::options().standardize(true).keep(Keep::Components(1)).fit(&x)?;
    let path = env::temp_dir().join(format!("hotelling-model-{}.json", process::id()));
    fs::write(&path, SavedModel::new(pca, ["height", "weight"])?.to_json())?;

    // The program that loads the file need not know which kind of model it holds.
    let saved = SavedModel::<f64>::from_json(fs::read(&path)?)?;
    let scores = saved.model().transform(&Matrix::from_rows(&[[1.80, 80.0]]))?;
    println!("{:?} of 1.80 and 80 give the score {scores:.3}", saved.features());
    println!("which stands for {:.2}", saved.model().inverse_transform(&scores)?);
    Ok(fs::remove_file(path)?)
}
