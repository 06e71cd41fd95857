//! The bad cells and rows of a batch, gathered so that one doubt covers all of a kind.

use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::{Doubt, Setting};

/// No remedy lists more lines or columns than this, or more spellings of a gap.
const MOST_VALUES: usize = 200;
const MOST_SPELLINGS: usize = 8;

/// For each kind: its first doubt, how many there are, and all the values of each reading.
#[derive(Default)]
pub(super) struct Faults(Vec<(Doubt, usize, Vec<Vec<String>>)>);

impl Faults {
    pub fn add(&mut self, doubt: Doubt) {
        let kind = |doubt: &Doubt| Vec::from_iter(doubt.readings.iter().map(|it| it.when));
        let known = self.0.iter().position(|(first, ..)| kind(first) == kind(&doubt));
        let index = known.unwrap_or_else(|| {
            self.0.push((doubt.clone(), 0, vec![Vec::new(); doubt.readings.len()]));
            self.0.len() - 1
        });
        let (_, count, lists) = &mut self.0[index];
        *count += 1;
        for (values, value) in
            lists.iter_mut().zip(doubt.readings.into_iter().map(|it| it.remedy.value))
        {
            let is_new = |value: &String| values.len() <= MOST_VALUES && !values.contains(value);
            let value = value.filter(is_new);
            values.extend(value);
        }
    }

    /// Stops if there is any. Leaving out much of a table of so many `rows` mends nothing.
    pub fn check(&mut self, rows: usize) -> Result<()> {
        let whole = |(mut doubt, count, lists): (Doubt, usize, Vec<Vec<String>>)| {
            let mut lists = lists.into_iter();
            doubt.readings.retain_mut(|reading| {
                let (values, remedy) = (lists.next().unwrap_or_default(), &mut reading.remedy);
                let (all, most) = match remedy.setting {
                    Setting::SkipLines => {
                        let lines = Lines::from_iter(values.iter().flat_map(|it| it.parse()));
                        (lines.to_string(), (rows / 4).clamp(3, MOST_VALUES))
                    }
                    Setting::Gaps => (values.join(","), MOST_SPELLINGS),
                    Setting::Ignore | Setting::Categories => (values.join(","), MOST_VALUES),
                    _ => return true,
                };
                remedy.value = Some(all);
                values.len() <= most
            });
            doubt.readings.sort_by_key(|reading| reading.remedy.setting == Setting::AsIs);
            if count > 1 {
                doubt.evidence = doubt.evidence + format!(" (the first of {count} like it)");
            }
            doubt
        };
        Error::unless_none(self.0.drain(..).map(whole).collect())
    }
}
