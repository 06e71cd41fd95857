//! What a user can say about a table. Whatever is `None` is worked out from the file.

use std::str::FromStr;

use crate::error::Error;

/// How to read a table.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// The features, in this order. An entry is a name, or several with commas between them.
    pub columns: Vec<String>,
    /// The features of a saved model. They are found by name, or by position if the file has no
    /// names. `columns`, if given, stands in for them one for one.
    pub model_features: Vec<String>,
    /// Columns to leave out altogether, written as in `columns`.
    pub ignore: Vec<String>,
    /// The label that names each row.
    pub id: Option<String>,
    /// The label that puts rows into groups.
    pub group: Option<String>,
    /// The column of row weights.
    pub weights: Option<String>,
    /// What to do about a feature's missing cells.
    pub missing: Missing,
    /// What separates cells.
    pub delimiter: Option<Delimiter>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// Whether the table starts with column names.
    pub header: Option<bool>,
    /// Lines to pass over before anything is read.
    pub skip: u64,
    /// A workbook's sheet, by name or by number from 1.
    pub sheet: Option<String>,
    /// The encoding of text without a byte-order mark, if it is not UTF-8.
    pub encoding: Option<Encoding>,
}

/// What to do about a missing cell.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Missing {
    /// Stop with an error that says where it is.
    #[default]
    Refuse,
    /// Leave its row out.
    Drop,
    /// Pass it on as NaN.
    Keep,
    /// Put in its feature's entry of this list.
    Fill(Vec<f64>),
}

/// What separates the cells of a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    /// One ASCII character.
    Byte(u8),
    /// Any run of spaces and tabs.
    Whitespace,
}

impl FromStr for Delimiter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_lowercase().as_bytes() {
            b"comma" => Ok(Self::Byte(b',')),
            b"semicolon" => Ok(Self::Byte(b';')),
            b"tab" | b"\\t" | b"\t" => Ok(Self::Byte(b'\t')),
            b"space" | b"whitespace" | b" " => Ok(Self::Whitespace),
            &[byte] if byte.is_ascii_punctuation() && !b"\".+-".contains(&byte) => {
                Ok(Self::Byte(byte))
            }
            _ => Err(Error::usage(
                "expected comma, semicolon, tab, space, or one character such as |",
            )),
        }
    }
}

/// The mark between a number's whole part and its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decimal {
    /// 1.5
    Point,
    /// 1,5
    Comma,
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_lowercase().as_str() {
            "." | "point" | "dot" | "period" => Ok(Self::Point),
            "," | "comma" => Ok(Self::Comma),
            _ => Err(Error::usage("expected point or comma")),
        }
    }
}

/// A text encoding, parsed from any name that a web browser knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        // Python's spellings of the usual ones.
        let label = label.to_lowercase().replace("latin-", "latin").replace("-sig", "");
        let label = label.replace("cp932", "shift_jis").replace("cp949", "euc-kr");
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(
            || {
                Error::usage(
                    "expected a name such as latin1, windows-1250, shift_jis, gbk or utf-16le",
                )
            },
        )
    }
}

/// How a table is written as text, so that an output can match its input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    /// What separates cells.
    pub delimiter: Delimiter,
    /// The decimal mark.
    pub decimal: Decimal,
    /// Whether a byte-order mark comes first. Excel needs one to recognise UTF-8.
    pub byte_order_mark: bool,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { delimiter: Delimiter::Byte(b','), decimal: Decimal::Point, byte_order_mark: false }
    }
}
