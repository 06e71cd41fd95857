//! The calls to rayon.
//!
//! Rayon's generic code is large, and would be compiled again for every closure and number type.
//! So jobs reach it as `dyn` closures, and their inputs and results wait in slots of their own.

use alloc::vec::Vec;
use std::sync::Mutex;

use rayon::prelude::*;

/// Items are handed out in about this many batches for each thread. An idle thread can take over
/// any batch, so a core that is slow or busy holds the others up for one batch at most.
const BATCHES_PER_THREAD: usize = 16;

const UNSHARED: &str = "only its own job touches a slot";

pub(super) fn threads() -> usize {
    rayon::current_num_threads()
}

pub(super) fn has_this_thread() -> bool {
    rayon::current_thread_index().is_some()
}

fn for_each_index(count: usize, job: &(dyn Fn(usize) + Sync)) {
    let batch = count.div_ceil(BATCHES_PER_THREAD * threads()).max(1);
    (0..count).into_par_iter().with_max_len(batch).for_each(job);
}

fn both(first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
    rayon::join(first, second);
}

fn on_a_worker(job: &mut (dyn FnMut() + Send)) {
    rayon::scope(|_| job());
}

/// A closure that runs `job` at its first call, and leaves the result in `slot`.
fn filling<R: Send>(slot: &mut Option<R>, job: impl FnOnce() -> R + Send) -> impl FnMut() + Send {
    let mut job = Some(job);
    move || *slot = job.take().map(|job| job())
}

pub(super) fn map<I: Send, R: Send>(
    items: impl IntoIterator<Item = I>,
    function: impl Fn(I) -> R + Sync,
) -> Vec<R> {
    let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
    for_each_index(slots.len(), &|index| {
        let (item, result) = &mut *slots[index].lock().expect(UNSHARED);
        *result = item.take().map(&function);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().expect(UNSHARED).1).collect()
}

pub(super) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let (mut a, mut b) = (None, None);
    both(&mut filling(&mut a, first), &mut filling(&mut b, second));
    a.zip(b).expect("both jobs have run")
}

pub(super) fn enter<R: Send>(job: impl FnOnce() -> R + Send) -> R {
    let mut result = None;
    on_a_worker(&mut filling(&mut result, job));
    result.expect("the job has run")
}
