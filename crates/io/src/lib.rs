//! Tables, arrays and images for the hotelling program.
//!
//! A [`Table`] reads a [`Source`] of any format, whole or in batches of bounded size, in stages that
//! run one way: bytes, rows of cells, layout, typed columns. What is certain is done and told in a
//! note. Anything else is a [`Doubt`], and stops the reading with an [`Error`] that holds them all.
//! A [`TableWriter`] writes rows to an [`OutputFile`]. The rules that a user sees are in
//! `docs/file-formats.md`.
//!
//! ```
//! use hotelling_io::{ReadOptions, Source, Table};
//!
//! let source = Source::bytes("prices.csv", "id;size;price\n001;1,5;1200\n002;2,25;1850\n");
//! let mut table = Table::open(source, &ReadOptions::default())?;
//! assert_eq!(*table.schema().features, ["size", "price"]);
//!
//! let rows = table.read::<f64>()?;
//! assert_eq!(rows.values(), [1.5, 1200.0, 2.25, 1850.0]);
//! assert_eq!(rows.label(1, 0), "002");
//! # Ok::<(), hotelling_io::Error>(())
//! ```

// What every stage shares.
mod batch;
mod dialect;
mod error;
mod formula;
pub mod limits;
mod lines;
mod message;
mod names;
mod options;
mod ranges;
mod relay;
mod survey;
mod words;

// The stages. Each uses only those above it.
mod bytes;

mod cells;

mod layout;

mod columns;

mod checks;

mod formats;

mod pass;

mod settle;

mod image;
mod label_sheet;
mod table;
mod write;

pub use batch::Batch;
pub use bytes::source::Source;
pub use cells::number::CellReader;
pub use columns::schema::{CategoryColumn, Schema};
pub use dialect::{Decimal, Delimiter, Dialect, Encoding, Quote};
pub use error::{Error, ErrorKind};
pub use formats::sparse::rows::SparseRows;
pub use hotelling_message::{Doubt, Message, Reading, Remedy, Setting};
pub use lines::Lines;
pub use message::{is_plain_ascii, printable};
pub use names::{find_columns, same_name};
pub use options::{Categories, LabelSheet, Missing, ReadOptions, Totals};
pub use survey::Precision;
pub use table::{Digester, Table};
pub use words::names_a_total;
pub use write::file::{Buffer, OutputFile, Sink};
pub use write::table::TableWriter;

pub use crate::image::{Image, ImageFormat};
