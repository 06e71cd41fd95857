//! The files that the program is timed on.

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use hotelling::{Matrix, MatrixView, Real};
use pulp::bytemuck::{Pod, cast_slice};
use tempfile::TempDir;

/// A temporary folder, whose paths are texts, as the program's arguments are.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().expect("a path in Unicode").into()
    }

    /// With a header, and six decimals. If `is_named`, each row begins with a name.
    pub fn csv(&self, name: &str, x: MatrixView<'_, f64>, is_named: bool) -> String {
        let mut file = BufWriter::new(File::create(self.path(name)).unwrap());
        let mut line = |name: String, cells: &mut dyn Iterator<Item = String>| {
            let cells = Vec::from_iter(is_named.then_some(name).into_iter().chain(cells));
            writeln!(file, "{}", cells.join(",")).unwrap();
        };
        line("name".into(), &mut (0..x.columns()).map(|j| format!("x{j}")));
        for i in 0..x.rows() {
            line(format!("r{i}"), &mut (0..x.columns()).map(|j| format!("{:.6}", x[(i, j)])));
        }
        file.flush().unwrap();
        self.path(name)
    }

    pub fn npy<T: Real + Pod>(&self, name: &str, x: &Matrix<T>) -> String {
        let (bytes, shape) = (size_of::<T>(), x.shape());
        let header =
            format!("{{'descr': '<f{bytes}', 'fortran_order': False, 'shape': {shape:?}}}");
        // The format's signature and version, and the header's length, which makes 128 bytes in all.
        let parts = [
            b"\x93NUMPY\x01\x00\x76\x00",
            format!("{header:117}\n").as_bytes(),
            cast_slice(x.as_slice()),
        ]
        .concat();
        fs::write(self.path(name), parts).unwrap();
        self.path(name)
    }
}
