//! Tables, arrays and images for the hotelling program.
//!
//! A [`Table`] reads delimited text, `.npy` or `.xlsx` from a [`Source`], whole or in batches of
//! bounded size. [`Outputs`] makes files that appear whole or not at all. The rules that a user
//! sees are in `docs/file-formats.md`, and the messages name the program's flags.
//!
//! ```
//! use hotelling_io::{ReadOptions, Source, Table};
//!
//! let source = Source::bytes("prices.csv", "id;size;price\n001;1,5;1200\n002;2,25;1850\n");
//! let mut table = Table::open(source, &ReadOptions::default())?;
//! assert_eq!(table.schema().features, ["size", "price"]);
//!
//! let rows = table.read::<f64>()?;
//! assert_eq!(rows.values(), [1.5, 1200.0, 2.25, 1850.0]);
//! assert_eq!(rows.label(1, 0), "002");
//! # Ok::<(), hotelling_io::Error>(())
//! ```

mod error;
mod image;
pub mod limits;
mod npy;
mod output;
mod sink;
mod source;
mod table;
mod text;
mod workbook;
mod writer;

pub use crate::image::{Image, ImageFormat};
pub use error::{Error, printable};
pub use output::{OutputFile, Outputs};
pub use source::Source;
pub use table::{
    Batch, Decimal, Delimiter, Dialect, Encoding, Missing, Precision, ReadOptions, Schema, Table,
    Tally, find_columns, same_name,
};
pub use writer::TableWriter;
