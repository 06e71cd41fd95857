//! Columns that began with text, and so became labels, but turn out to hold numbers.

use std::collections::HashSet;

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::cells::dress::undress;
use crate::cells::number::{is_gap, is_placeholder, parse_either};
use crate::columns::plan::{Plan, Role};
use crate::message::printable;
use crate::{Doubt, Setting};

/// Different values are counted up to here, which tells a few words from many measurements.
const MOST_DISTINCT: usize = 32;

/// So many numbers in a row are no accident among names.
const LONGEST_RUN: u64 = 1000;

#[derive(Clone, Default)]
struct Values {
    count: u64,
    distinct: HashSet<String>,
}

impl Values {
    fn see(&mut self, text: &str) {
        self.count += 1;
        if self.distinct.len() < MOST_DISTINCT && !self.distinct.contains(text) {
            self.distinct.insert(text.to_owned());
        }
    }
}

/// What a label has held so far.
#[derive(Default)]
struct Watched {
    label: usize,
    numbers: Values,
    texts: Values,
    /// The numbers since the last text, and the most that there have been.
    run: u64,
    longest_run: u64,
}

pub(super) struct LateNumbers {
    labels: Vec<Watched>,
}

impl LateNumbers {
    pub fn new(plan: &Plan) -> Self {
        let watched = |&label: &usize| Watched { label, ..Watched::default() };
        Self { labels: plan.text_labels.iter().map(watched).collect() }
    }

    pub fn see<T: Real>(&mut self, batch: &Batch<T>) {
        for watched in &mut self.labels {
            for text in (0..batch.rows()).map(|row| batch.label(row, watched.label)) {
                let is_dressed =
                    || !text.starts_with(char::is_alphabetic) && undress(text).is_some();
                if parse_either(text).is_some() || is_dressed() {
                    watched.numbers.see(text);
                    watched.run += 1;
                    watched.longest_run = watched.longest_run.max(watched.run);
                } else if !is_gap(text, &[]) || is_placeholder(text) {
                    watched.texts.see(text);
                    watched.run = 0;
                }
            }
        }
    }

    /// The rule is the one by which the sample was judged, and a little more wary.
    pub fn doubts(self, plan: &Plan) -> Vec<Doubt> {
        let columns = plan.roles.iter().zip(&*plan.schema.columns);
        let names: Vec<_> =
            columns.filter(|(role, _)| **role == Role::Label).map(|(_, name)| name).collect();
        let is_numeric = |Watched { numbers, texts, longest_run, .. }: &Watched| {
            numbers.count >= texts.count.max(1)
                || numbers.distinct.len() > texts.distinct.len()
                || (numbers.count > 0 && texts.distinct.len() == 1)
                || *longest_run > LONGEST_RUN
        };
        let doubt = |Watched { label, numbers, texts, .. }| {
            let (name, filled): (&String, _) = (names[label], numbers.count + texts.count);
            let mut doubt = Doubt::new(format!(
                "column \"{}\" starts with text, but {} of its {filled} values are numbers",
                printable(name),
                numbers.count
            ));
            let mut words = Vec::from_iter(texts.distinct);
            words.sort();
            if words.len() <= 3 && words.iter().all(|it| printable(it) == *it && !it.contains(','))
            {
                doubt = doubt.or("if its text marks gaps", Setting::Gaps.to(words.join(",")));
            }
            doubt.or("to leave it out", Setting::Ignore.to(name)).or_as_is("if it is a label")
        };
        self.labels.into_iter().filter(is_numeric).map(doubt).collect()
    }
}
