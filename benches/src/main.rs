//! Times Hotelling and its Rust peers on one job. `cargo xtask bench` calls it for each in turn.
//!
//! Without arguments it lists the jobs. With a job and a folder, it leaves in that folder the
//! job's data and `job.json`, from which `peers.py` and the report take over.

mod data;
mod eigen;
mod pca;
mod products;
mod race;
mod variants;

use race::Race;

/// A job's name, and the function that runs its contenders.
type Job = (String, Box<dyn Fn(&mut Race)>);

fn job(name: impl ToString, run: impl Fn(&mut Race) + 'static) -> Job {
    (name.to_string(), Box::new(run))
}

fn main() {
    let jobs: Vec<Job> = [eigen::jobs(), products::jobs(), pca::jobs(), variants::jobs()]
        .into_iter()
        .flatten()
        .collect();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, folder] = arguments.as_slice() else {
        return jobs.iter().for_each(|(name, _)| println!("{name}"));
    };
    let (_, run) = jobs.iter().find(|(known, _)| known == name).expect("a listed job");
    let mut race = Race::new(folder.into());
    run(&mut race);
    race.finish();
}
