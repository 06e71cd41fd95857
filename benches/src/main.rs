//! Races Hotelling against its peers at one job. `cargo xtask bench` calls it for each in turn.
//!
//! Without an argument it lists the jobs. With a job's name it prints that job's record as JSON,
//! which is `null` if the job cannot run here. With `sweep`, it prints one for each cell of the sweep.
//! To add jobs, write a module like `pca.rs`, its Python peers in `peers/`, and a line in `jobs`.

mod bootstrap;
mod categories;
mod counts;
mod data;
mod eigen;
mod files;
mod known;
mod maps;
mod memory;
mod package;
mod pca;
mod products;
mod program;
mod python;
mod race;
mod sparse;
mod sweep;
mod tiny;
mod turn;
mod variants;

use serde_json::Value;

/// A job's name, and the function that runs its race.
type Job = (String, Box<dyn Fn() -> Value>);

fn job(name: impl ToString, run: impl Fn() -> Value + 'static) -> Job {
    (name.to_string(), Box::new(run))
}

/// In the order in which they run.
fn jobs() -> impl Iterator<Item = Job> {
    let modules = [
        products::jobs,   // Products and covariance
        eigen::jobs,      // Dense eigenpairs and the SVD
        tiny::jobs,       // Many 3 × 3 eigenproblems
        pca::jobs,        // Plain PCA
        maps::jobs,       // Scores, and rows from scores
        sparse::jobs,     // Sparse tables and matrices
        variants::jobs,   // The other models
        bootstrap::jobs,  // Intervals
        program::jobs,    // The program, from a file
        categories::jobs, // The program on categories
        package::jobs,    // The Python package
    ];
    modules.into_iter().flat_map(|jobs| jobs())
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let Some(name) = arguments.next() else {
        return jobs().for_each(|(name, _)| println!("{name}"));
    };
    if name == "sweep" {
        return sweep::run(&Vec::from_iter(arguments));
    }
    let (_, run) = jobs().find(|(known, _)| *known == name).expect("a listed job");
    println!("{}", run());
}
