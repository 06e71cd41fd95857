//! PCA of a table with gaps, from its pairwise correlations.

use hotelling::{Interpret, Pca, PcaOptions, Real};
use hotelling_io::Batch;

use super::limits::Fit;
use crate::error::Result;
use crate::fit::{Job, Remains};

/// The PCA of a table's pairwise correlations.
pub fn fit<T: Real>(job: &mut Job<'_>, options: &PcaOptions) -> Result<Fit<T>> {
    let rows = job.input.read::<T>()?;
    let moments = job.moments(&rows)?;
    let pca = options.observe(job.observer()).fit_moments(&moments);
    let pca = pca.map_err(|error| job.input.naming.explain(error))?;
    job.moments = Some(moments);
    Ok(Fit { pca, remains: Remains::Rows(rows), calibration: None })
}

/// Estimates each gap from the rest of its row, so that the row can be scored.
pub fn fill<T: Real>(job: &Job<'_>, pca: &Pca<T>, rows: &mut Batch<T>) -> Result<()> {
    let filled =
        pca.fill(&rows.view()).map_err(|error| job.input.naming.explain_in(rows, error))?;
    rows.values_mut().copy_from_slice(filled.as_slice());
    Ok(())
}
