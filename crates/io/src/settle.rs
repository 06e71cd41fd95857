//! Collecting all of a file's doubts, and trying each remedy before it is offered.
//!
//! The file is read again with each reading of the first doubt, and those that lead nowhere are
//! withdrawn. The likeliest of the rest is kept while the next doubt is found, and so on until the
//! file reads to its end. So a user meets one stop, and not a chain.

use std::any::Any;

use crate::bytes::source::Source;
use crate::error::{Error, ErrorKind};
use crate::options::ReadOptions;
use crate::pass::{Passes, Visitors};
use crate::{Doubt, Setting};

/// How far a file is read to try a remedy, and to look for further doubts.
const TRIAL_BYTES: u64 = 16 << 20;
const SEARCH_BYTES: u64 = 1 << 30;

/// No further doubt is looked for after so many, or once so many bytes have been read.
const MOST_DOUBTS: usize = 12;
const ALL_BYTES: u64 = 2 << 30;

/// The `error` that `options` led to, with all that would follow it. A pipe cannot be read again.
pub(crate) fn complete(mut error: Error, source: &mut Source, options: &ReadOptions) -> Error {
    let is_live = options.eager && source.size().is_none();
    if !source.can_rewind() || is_live || error.file().is_some() || error.kind() == ErrorKind::Usage
    {
        return error.in_file(source.name());
    }
    let (mut options, mut bytes) = (options.clone(), 0);
    for index in 0..MOST_DOUBTS {
        let Some(doubt) = error.doubts.get_mut(index).filter(|_| bytes < ALL_BYTES) else { break };
        let (before, mut after) = (doubt.clone(), None);
        doubt.readings.retain(|reading| {
            // These need no second trial, which for a large workbook is a long wait.
            if after.is_some() && matches!(reading.remedy.setting, Setting::AsIs | Setting::Missing)
            {
                return true;
            }
            let mut tried = options.clone();
            let Some(is_valid) = tried.take(&reading.remedy) else { return true };
            let reach = if after.is_none() { SEARCH_BYTES } else { TRIAL_BYTES };
            let found = is_valid.then(|| further_doubts(source, &tried, reach));
            bytes += source.position();
            let Some(found) = found else { return false };
            let next = found.iter().flatten().next();
            let works = next.is_none_or(|next| gets_past(&before, reading.remedy.setting, next));
            if works && after.is_none() {
                after = Some((tried, found));
            }
            works
        });
        let Some((settled, found)) = after else { break };
        options = settled;
        // The later doubts stand as they were unless the file has been read far enough to tell.
        if let Some(found) = found {
            error.doubts.splice(index + 1.., found);
        }
    }
    error.in_file(source.name())
}

/// The doubts that these options meet, unless the file goes on without any for `reach` bytes.
fn further_doubts(source: &mut Source, options: &ReadOptions, reach: u64) -> Option<Vec<Doubt>> {
    let read = Passes::open(source, options).and_then(|mut passes| {
        let visit = &mut |_: &dyn Any, _, position| position < reach;
        passes.make(source, Visitors { number_size: size_of::<f64>(), digest: None, visit })
    });
    read.map_or_else(|error| Some(error.doubts), |rows| rows.map(|_| Vec::new()))
}

/// Whether a `setting` has settled a `doubt`, though the `next` has come up.
fn gets_past(doubt: &Doubt, setting: Setting, next: &Doubt) -> bool {
    // These ask what the file means, and do not show that it is being misread.
    const QUESTIONS: [Setting; 3] = [Setting::AsIs, Setting::Missing, Setting::Encoding];
    let is_question = |doubt: &Doubt| QUESTIONS.into_iter().any(|it| doubt.offers(it));
    let is_later = next.place >= doubt.place && next.place.is_some() && setting != Setting::Quote;
    let is_undone = next.offers(setting) && !setting.is_list() && setting != Setting::AsIs;
    next.evidence != doubt.evidence
        && !is_undone
        && (is_later
            || is_question(next)
            || setting == Setting::AsIs
            || (is_question(doubt) && !next.readings.is_empty()))
}
