//! Rows that start as a comment does but fit the table. `% fat` and `#1` are also labels, so these
//! are data, and a few among many others get a warning.

use hotelling_matrix::Real;

use crate::Setting;
use crate::batch::Batch;
use crate::cells::row::COMMENT_MARKS;
use crate::columns::plan::{Plan, Role};
use crate::lines::Lines;
use crate::message::Message;

/// A mark on more rows than this is how the table writes its labels.
const MOST_MARKED: usize = 12;

#[derive(Default)]
pub(super) struct MarkedRows {
    lines: Vec<u64>,
    rows: usize,
}

impl MarkedRows {
    pub fn see<T: Real>(&mut self, batch: &Batch<T>, plan: &Plan) {
        if plan.schema.place == "line" && plan.roles[0] == Role::Label {
            let marked =
                (0..batch.rows()).filter(|&it| batch.label(it, 0).starts_with(COMMENT_MARKS));
            self.lines.extend(marked.map(|row| batch.place(row)));
            self.lines.truncate(MOST_MARKED + 1);
            self.rows += batch.rows();
        }
    }

    pub fn warning(self) -> Option<Message> {
        let count = self.lines.len();
        let lines = Lines::from_iter(self.lines.into_iter().map(|line| Lines::between(line, line)));
        let plural = if count > 1 { "s" } else { "" };
        let warning = format!("Read line{plural} {lines} as data, despite the mark of a comment.");
        ((1..=MOST_MARKED).contains(&count) && 2 * count < self.rows).then(|| {
            Message::from(warning)
                .offer(" To leave comments out, use ", Setting::SkipLines.to(lines))
                + "."
        })
    }
}
