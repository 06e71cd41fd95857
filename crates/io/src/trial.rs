//! Trying the remedies of an error before they are offered.
//!
//! The file is read again with each. One that leads to the same offer for a later line grows to take
//! that in, and one that leads nowhere is withdrawn. So a user meets one message, and not a chain.

use crate::batch::Batch;
use crate::bytes::source::Source;
use crate::error::Error;
use crate::options::{Missing, ReadOptions};
use crate::pass::Passes;
use crate::{Remedy, Setting};

/// A trial that gets this far into a file has worked, so that an error never takes long.
const TRIAL_BYTES: u64 = 16 << 20;

/// No more trials start once so many bytes have been read for one error.
const ALL_TRIALS_BYTES: u64 = 64 << 20;

/// A remedy that must grow more often than this is not the one that the file needs.
const MOST_STEPS: usize = 16;

/// These say how the text is meant, and are right even if the file has another fault further on.
const QUESTIONS: [Setting; 3] = [Setting::Header, Setting::Decimal, Setting::Encoding];

/// These set cells aside, and can be given more of them.
const OMISSIONS: [Setting; 4] = [Setting::Skip, Setting::SkipLines, Setting::Gaps, Setting::Ignore];

/// The `error` that `options` led to, with only such remedies as work. A pipe cannot be tried again.
pub(crate) fn checked(mut error: Error, source: &mut Source, options: &ReadOptions) -> Error {
    let options = ReadOptions { missing: Missing::Keep, ..options.clone() };
    let (line, name) = (error.line(), source.name().to_owned());
    if source.can_rewind() && !options.eager && error.file().is_none() {
        let asked = error.message.remedies().map(|remedy| remedy.setting).collect();
        let mut trials = Trials { source, asked, bytes: 0, rows: 0 };
        error
            .message
            .retain_offers(|lead, remedy| trials.works(lead, remedy, options.clone(), line));
    }
    error.in_file(&name)
}

struct Trials<'a> {
    source: &'a mut Source,
    /// What the error offers. A remedy that only leads to one of these questions again is none.
    asked: Vec<Setting>,
    bytes: u64,
    /// Those that the last trial read.
    rows: usize,
}

impl Trials<'_> {
    fn works(
        &mut self,
        lead: &str,
        remedy: &mut Remedy,
        mut options: ReadOptions,
        line: Option<u64>,
    ) -> bool {
        let setting = remedy.setting;
        let is_tried = QUESTIONS.contains(&setting)
            || OMISSIONS.contains(&setting)
            || setting == Setting::Quote;
        let Some(mut value) = remedy.value.clone().filter(|_| is_tried) else { return true };
        for step in 0..MOST_STEPS {
            if options.set(setting, &value).is_err() {
                return false;
            }
            remedy.value = Some(whole_value(&options, setting, value));
            let Some(next) = self.fault(&options) else {
                // Leaving out most of the rows one by one mends nothing.
                return setting != Setting::SkipLines || step < self.rows;
            };
            let again = next.message.offers().find(|(_, it)| it.setting == setting).is_some();
            let is_new = |it: Setting| QUESTIONS.contains(&it) && !self.asked.contains(&it);
            let asks = next.message.remedies().any(|it| is_new(it.setting));
            if !OMISSIONS.contains(&setting) {
                let is_past = next.line() > line || setting == Setting::Encoding;
                return !again && (asks || (is_past && setting != Setting::Quote));
            }
            let same_offer =
                next.message.offers().find(|&(other, it)| other == lead && it.setting == setting);
            match same_offer.and_then(|(_, it)| it.value.clone()) {
                Some(more) if !asks => value = more,
                _ => return asks && next.line() != line,
            }
        }
        false
    }

    /// The error that reading with these options meets, if any.
    fn fault(&mut self, options: &ReadOptions) -> Option<Error> {
        if self.bytes >= ALL_TRIALS_BYTES {
            self.rows = usize::MAX;
            return None;
        }
        self.rows = 0;
        let read = Passes::open(self.source, options).and_then(|mut passes| {
            passes.make(self.source, &mut |batch: &Batch<f64>, position| {
                self.rows += batch.rows();
                position < TRIAL_BYTES
            })
        });
        self.bytes += self.source.position();
        read.err()
    }
}

/// The value with what the setting held before, so that it can take the place of that.
fn whole_value(options: &ReadOptions, setting: Setting, added: String) -> String {
    match setting {
        Setting::SkipLines => options.skip_lines.to_string(),
        Setting::Gaps => options.gaps.join(","),
        Setting::Ignore
            if !options.ignore.iter().any(|entry| entry.contains(',') && *entry == added) =>
        {
            options.ignore.join(",")
        }
        _ => added,
    }
}
