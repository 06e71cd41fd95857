//! What exists only for speed: threads, cache blocks, and the layouts that the kernels read.
//!
//! Nothing here changes what is computed. `crossovers.rs` says from what size on each is used.

pub(crate) mod aligned;
pub mod band;
mod block_triangle;
pub mod columns;
pub mod interleaved;
mod interrupt;
pub mod parallel;
pub mod product;
pub mod reflectors;
mod rotated_rows;
pub mod short_rows;
pub mod sturm;
mod tiled;
mod triangle;

pub use block_triangle::BlockTriangle;
pub use interrupt::{Interrupt, Stopped};
pub use rotated_rows::RotatedRows;
pub use tiled::TiledSymmetric;
pub use triangle::LowerTriangle;
