//! The file that tells how each row stands to a plain PCA.

use hotelling::{Baseline, Interpret, Matrix, Pca, Real};
use hotelling_io::{OutputFile, Schema};

use crate::error::Result;
use crate::files::RowFile;
use crate::input::Rows;
use crate::words::numbered;

pub struct DiagnosticsFile<T> {
    file: RowFile<T>,
    pca: Pca<T>,
    baseline: Baseline,
}

impl<T: Real> DiagnosticsFile<T> {
    pub fn new(file: OutputFile, schema: &Schema, pca: &Pca<T>) -> Result<Self> {
        let k = pca.components().rows();
        let columns =
            [vec!["T2".into(), "Q".into()], numbered("cos2_PC", k), numbered("contribution_PC", k)];
        Ok(Self {
            file: RowFile::new(file, schema, &columns.concat())?,
            pca: pca.clone(),
            baseline: pca.baseline(),
        })
    }

    pub(super) fn write(&mut self, rows: Rows<'_, T>) -> Result<()> {
        let (pca, scores) = (&self.pca, rows.scores(&self.pca)?);
        let (t2, q) = (self.baseline.t2(&scores)?, rows.squared_residuals(pca)?);
        let (cosines, contributions) = match rows {
            Rows::Dense(x) => {
                (pca.row_squared_cosines(&x.view())?, pca.row_contributions(&x.view())?)
            }
            Rows::Sparse(x) => (
                pca.row_squared_cosines_sparse(&x.view())?,
                pca.row_contributions_sparse(&x.view())?,
            ),
        };
        let k = scores.columns();
        let weight = |i: usize| rows.labels().weights().map_or(T::ONE, |weights| weights[i]);
        let values = Matrix::from_fn(scores.rows(), 2 + 2 * k, |i, j| match j {
            0 => t2[i],
            1 => q[i],
            _ if j < 2 + k => cosines[(i, j - 2)],
            _ => weight(i) * contributions[(i, j - 2 - k)],
        });
        self.file.write(rows.labels(), &values)
    }

    pub(super) fn finish(self) -> Result<()> {
        self.file.finish()
    }
}
