//! Fitting a table that stays sparse.

use hotelling::{Keep, Pca, PcaOptions, Real};
use hotelling_io::limits::DENSIFIED_CELLS;

use crate::Setting;
use crate::error::Result;
use crate::fit::{Job, Remains};
use crate::words::thousands;

/// The number of components that is suggested. It is the custom for single cells.
const USUAL_COMPONENTS: usize = 50;

/// `None` if the table is dense, or must become so for its preparation or its weights.
pub fn fit<T: Real>(
    job: &mut Job<'_>,
    options: &PcaOptions,
    keep: Keep,
) -> Result<Option<(Pca<T>, Remains<T>)>> {
    if job.settings.table.read.weights.is_some() {
        return Ok(None);
    }
    let Some(table) = job.input.read_sparse::<T>()? else { return Ok(None) };
    let (rows, columns) = table.view().shape();
    let all = rows.min(columns);
    if keep == Keep::All && all as u64 * columns as u64 > DENSIFIED_CELLS {
        return Err(job.input.naming.error(message![
            format!("all {} components of this sparse table ", thousands(all)),
            "would be a dense one that is too large; keep a few, such as with ",
            Setting::Components.to(USUAL_COMPONENTS.min(all - 1)),
        ]));
    }
    let pca = options.observe(job.observer()).fit(&table.view());
    let pca = pca.map_err(|error| job.input.naming.explain_in(table.labels(), error))?;
    Ok(Some((pca, Remains::Sparse(Box::new(table)))))
}
