//! The program on a table of categories.

use std::fs::File;
use std::io::{BufWriter, Write};

use serde_json::Value;

use crate::data::factors_and_noise;
use crate::files::Folder;
use crate::memory::MEBIBYTE;
use crate::python::Inputs;
use crate::race::Race;
use crate::{Job, job};

pub fn jobs() -> Vec<Job> {
    vec![job("program-mca", mca)]
}

/// Each column is cut into ten classes, half a deviation wide.
fn mca() -> Value {
    let (folder, x) = (Folder::new(), factors_and_noise::<f64>(1_000_000, 20));
    let path = &folder.path("answers.csv");
    let spread = |j: usize| (x.column(j).iter().map(|it| it * it).sum::<f64>() / 1e6).sqrt();
    let spreads = Vec::from_iter((0..x.columns()).map(spread));
    let mut file = BufWriter::new(File::create(path).unwrap());
    let header = Vec::from_iter((0..x.columns()).map(|j| format!("q{j}")));
    writeln!(file, "{}", header.join(",")).unwrap();
    for row in x.iter_rows() {
        let class = |(value, spread): (&f64, &f64)| (2.0 * value / spread + 5.0).clamp(0.0, 9.0);
        let cells = row.iter().zip(&spreads).map(|it| format!("level{}", class(it) as u8));
        writeln!(file, "{}", Vec::from_iter(cells).join(",")).unwrap();
    }
    file.flush().unwrap();
    // prince's solver is randomized.
    Race::new("the program's MCA of a CSV, 1,000,000 x 20 with 10 categories each, k = 5", 1e-2)
        .enter_program("Hotelling", &["mca", path, "-k", "5", "--json"])
        .memory_limit("at any number of rows", 200 * MEBIBYTE)
        .against("pandas and prince, once imported", 5.0)
        .enter_python("categories.mca_of_csv", &Inputs::new().value("path", &**path).value("k", 5))
        .run()
}
