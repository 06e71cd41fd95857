//! A row of cells, from a text or a workbook, each known as a gap, a number or text.

use std::borrow::Cow;

use super::dress::{is_meant_as_number, undress};
use super::number::{is_gap, parse_either};

/// What starts a comment.
pub(crate) const COMMENT_MARKS: [char; 4] = ['#', '%', '!', '@'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Gap,
    /// A number, or an attempt at one.
    Number,
    Text,
}

#[derive(Debug, Clone)]
pub(crate) enum Cell<'a> {
    /// Characters, and what they look like.
    Written(Cow<'a, str>, Kind),
    /// Characters that are a number and no more, with its value under whichever mark can read it.
    Parsed(&'a str, f64),
    /// A workbook's number, which was never text.
    Number(f64),
    /// The same, shown as a percentage.
    Percent(f64),
}

impl<'a> Cell<'a> {
    pub const EMPTY: Self = Self::Written(Cow::Borrowed(""), Kind::Gap);

    pub fn new(text: Cow<'a, str>, gaps: &[String]) -> Self {
        let bare = text.trim();
        let value = parse_either(bare);
        if let (Some(value), Cow::Borrowed(text)) = (value, &text)
            && text.len() == bare.len()
        {
            return Self::Parsed(text, value);
        }
        let kind = if value.is_some() {
            Kind::Number
        } else if is_gap(bare, gaps) {
            Kind::Gap
        } else if is_meant_as_number(bare) {
            Kind::Number
        } else {
            Kind::Text
        };
        Self::Written(text, kind)
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Written(_, kind) => *kind,
            Self::Parsed(..) | Self::Number(_) | Self::Percent(_) => Kind::Number,
        }
    }

    /// The characters, without the spaces around them. A typed number has none.
    pub fn written(&self) -> &str {
        match self {
            Self::Written(text, _) => text.trim(),
            Self::Parsed(text, _) => text,
            Self::Number(_) | Self::Percent(_) => "",
        }
    }

    /// The cell as a name or a label.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Written(text, _) => text.as_ref().into(),
            Self::Parsed(text, _) => (*text).into(),
            Self::Number(value) | Self::Percent(value) => value.to_string().into(),
        }
    }

    /// The value under whichever decimal mark can read it.
    pub fn value(&self) -> Option<f64> {
        match self {
            Self::Written(text, Kind::Number) => parse_either(text),
            Self::Written(..) => None,
            Self::Parsed(_, value) | Self::Number(value) | Self::Percent(value) => Some(*value),
        }
    }

    /// Whether this is a number, with or without a unit.
    pub fn is_readable(&self) -> bool {
        self.kind() == Kind::Number && (self.value().is_some() || undress(self.written()).is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.kind() == Kind::Gap && self.written().is_empty()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    pub line: u64,
    /// Where the row starts in the text that it was read from.
    pub offset: usize,
    /// Whether white space separates the cells.
    pub spaced: bool,
    /// Whether every filled cell was in quotes, and not only because it holds the delimiter.
    pub quoted: bool,
}

impl<'a> Row<'a> {
    /// A cell, which is empty beyond the row's end.
    pub fn cell(&self, column: usize) -> &Cell<'a> {
        self.cells.get(column).unwrap_or(&Cell::EMPTY)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.filled().any(|cell| cell.kind() == kind)
    }

    /// Whether the row starts as a comment does. `#N/A` and `#DIV/0!` do not.
    pub fn is_marked(&self) -> bool {
        self.cell(0).kind() == Kind::Text && self.cell(0).written().starts_with(COMMENT_MARKS)
    }

    /// Whether the row is marked, and its first cell cannot be a slip in a number, as `#N/D` and
    /// `####` are. Where a number belongs, that makes it a comment whatever follows.
    pub fn is_commented_out(&self) -> bool {
        let first = self.cell(0).written();
        self.is_marked()
            && (first.len() == 1 || first.contains(|c: char| c.is_numeric() || c.is_lowercase()))
    }

    /// Whether the row is a line drawn with characters, such as `-----+-----`.
    pub fn is_ruled(&self) -> bool {
        let is_drawn = |c: char| "-=_~*+|: ".contains(c) || ('─'..='╿').contains(&c);
        self.filled()
            .all(|cell| cell.kind() != Kind::Number && cell.written().chars().all(is_drawn))
            && self.filled().any(|cell| cell.kind() == Kind::Text && cell.written().len() >= 3)
    }
}
