//! What is refused before memory is spent on it. Each limit is far above real use.

/// Bytes in one row of a text table: a million numbers at full precision fit twice over.
pub const LINE_BYTES: usize = 64 << 20;

/// Columns in a table or an array.
pub const COLUMNS: usize = 1_000_000;

/// Bytes in a workbook, packed or unpacked, and in one of its sheets as text.
pub const WORKBOOK_BYTES: u64 = 1 << 30;

/// Pixels in an image.
pub const IMAGE_PIXELS: u64 = 120_000_000;

/// Bytes in the header of a `.npy` file. numpy itself stops at 10,000.
pub const NPY_HEADER_BYTES: usize = 1 << 16;

/// Bytes in a model or a moments file.
pub const JSON_BYTES: u64 = 4 << 30;
