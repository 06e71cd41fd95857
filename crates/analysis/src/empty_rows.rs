//! Rows without any measurement, for which a model that takes gaps can only give its mean.

use hotelling::Real;
use hotelling_io::Batch;

use crate::Setting;
use crate::message::Message;
use crate::naming::Naming;
use crate::words::counted;

/// The empty rows seen so far.
#[derive(Debug, Default)]
pub struct EmptyRows {
    count: u64,
    first: Option<u64>,
}

impl EmptyRows {
    pub fn of<T: Real>(rows: &Batch<T>) -> Self {
        let mut empty = Self::default();
        empty.add(rows);
        empty
    }

    pub fn add<T: Real>(&mut self, rows: &Batch<T>) {
        let x = rows.view();
        for i in (0..x.rows()).filter(|&i| (0..x.columns()).all(|j| x[(i, j)].is_nan())) {
            self.count += 1;
            self.first.get_or_insert(rows.place(i));
        }
    }

    pub fn warning(&self, naming: &Naming) -> Option<Message> {
        let (rows, first) = (counted(self.count, "row"), self.first?);
        let (verb, at) = if self.count == 1 { ("has", "at") } else { ("have", "the first at") };
        Some(message![
            format!("{rows} {verb} no measurement at all ({at} {} {first}). ", naming.place),
            "Such a row is given the scores and values of an average row, which say nothing about ",
            "it. Remove it, or leave out every row with a gap with ",
            Setting::Missing.to("drop"),
            ".",
        ])
    }
}
