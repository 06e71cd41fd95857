//! The spread of each column, without a fit.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::Real;
use hotelling_matrix::sparse::with_sorted;

use crate::as_table::Stored;
use crate::frame::Preprocessing;
use crate::table::Table;
use crate::{AsTable, Error, PcaOptions, sparse_table};

impl PcaOptions {
    /// What standardising would divide each column by, or zero if it is constant: its standard
    /// deviation, or without centring its root mean square. It takes O(md) operations.
    ///
    /// # Errors
    /// If the table has too few rows, or a cell or a weight that a fit would refuse.
    pub fn deviations<T: Real, Kind>(&self, x: &impl AsTable<T, Kind>) -> Result<Vec<f64>, Error> {
        let scaled = Preprocessing { standardize: true, ..self.shared.preprocessing };
        let (frame, columns) = match x.stored() {
            Stored::Dense(x) => (Table::new(x).frame(scaled), x.columns()),
            Stored::Weighted(x, weights) => {
                (Table::with_weights(x, weights, |table| table.frame(scaled)), x.columns())
            }
            Stored::Sparse(x) => (with_sorted(x, |x| sparse_table::frame(x, scaled))?, x.columns()),
        };
        let mut deviations = vec![0.0; columns];
        match frame {
            Ok(frame) => frame.varying.iter().for_each(|&j| deviations[j] = frame.scale[j]),
            Err(Error::NoVariance) => {}
            Err(error) => return Err(error),
        }
        Ok(deviations)
    }
}
