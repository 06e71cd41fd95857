//! Questions to ask of a fit: which rows are unusual and why, which columns repeat others or have
//! enough in common, and which other columns go with the components.

mod adequacy;
mod baseline;
mod blame;
mod calibration;
mod contributions;
mod dependencies;
mod empirical;
mod limits;
mod probe;
mod regression;
mod rowwise;
mod sparse_rows;
mod supplementary;

pub use adequacy::{Adequacy, Bartlett};
pub use baseline::Baseline;
pub use blame::{Quadratics, Slopes};
pub use calibration::{Basis, BlockMoments, Calibration, has_rows_to_hold_out, parts};
pub use dependencies::Dependency;
pub use empirical::empirical_limit;
pub(crate) use probe::{Level, probe};
pub use supplementary::{SupplementaryCategory, SupplementaryNumber};
