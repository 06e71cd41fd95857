//! What the columns' covariances tell besides the model: near-exact dependencies, and whether the
//! columns have enough in common for loadings to be read. Both take O(d³) operations.

use hotelling::{Adequacy, Dependencies, Moments, Real};

use super::Remains;
use crate::findings::Findings;
use crate::input::push;
use crate::settings::Detail;

/// The most columns that are examined, and the most that a mere summary is worth it for.
pub const MOST_COLUMNS: usize = 2500;
const SUMMARY_COLUMNS: usize = 500;

pub fn examine<T: Real>(remains: Remains<T>, detail: Detail, findings: &mut Findings) {
    let columns = findings.features().len();
    let wants_adequacy = findings.loadings.is_some();
    let wants_dependencies = match detail {
        Detail::Report => true,
        Detail::Summary => columns <= SUMMARY_COLUMNS,
        Detail::Numbers => false,
    };
    // With no more rows than columns, any column follows from the others.
    let is_wide = findings.rows.is_some_and(|rows| rows <= columns as u64);
    if columns > MOST_COLUMNS || is_wide || !(wants_adequacy || wants_dependencies) {
        return;
    }
    let moments = match remains {
        Remains::Moments(moments) => moments,
        Remains::Rows(all) => {
            let mut moments = Moments::new(columns);
            // Rows with gaps have no moments.
            let Ok(()) = push(&mut moments, &all, None) else { return };
            moments
        }
        // Its covariance matrix may cost far more than the fit did.
        Remains::Sparse(_) | Remains::Nothing => return,
        Remains::Covariance(matrix) => {
            if wants_adequacy && let Ok(Some(adequacy)) = Adequacy::of_covariance(&matrix) {
                findings.set_adequacy(&adequacy);
            }
            return;
        }
    };
    if wants_dependencies {
        findings.dependencies = moments.dependencies_after(&findings.steps).ok().flatten();
    }
    if wants_adequacy && let Ok(Some(adequacy)) = Adequacy::of(&moments) {
        findings.set_adequacy(&adequacy);
    }
}
