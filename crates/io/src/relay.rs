//! Reading in turn and working side by side.
//!
//! A file is read from first to last, and its batches are used in that order. But the work between
//! the two can overlap. So a thread reads a batch, hands the reader on, and works on that batch while
//! it is still in its cache. Whoever completes the batch that is due also hands it over.
//!
//! No thread ever waits for another: one that cannot go on returns to the pool, where it can help
//! with the parts of any stage. A batch lives in a slot that is used again, so memory is constant.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::Scope;

/// A stage that takes the slots one at a time and in order, and tells whether to go on.
pub(crate) type InTurn<'a, S> = &'a mut (dyn FnMut(&mut S) -> bool + Send);

struct Relay<'a, S> {
    work: &'a (dyn Fn(&mut S) + Sync),
    state: Mutex<State<'a, S>>,
}

/// A stage is absent while a thread has it, and once it has ended. Each has the number of its next turn.
struct State<'a, S> {
    read: Option<(usize, InTurn<'a, S>)>,
    finish: Option<(usize, InTurn<'a, S>)>,
    free: Vec<S>,
    worked: BTreeMap<usize, S>,
    is_stopped: bool,
}

/// Takes the `slots` through three stages, again and again. The slot at which `read` ends is still
/// finished, but none is after `finish` has ended.
pub(crate) fn relay<'a, S: Send>(
    slots: Vec<S>,
    read: InTurn<'a, S>,
    work: &'a (dyn Fn(&mut S) + Sync),
    finish: InTurn<'a, S>,
) {
    let (read, finish, worked) = (Some((0, read)), Some((0, finish)), BTreeMap::new());
    let state = Mutex::new(State { read, finish, free: slots, worked, is_stopped: false });
    let relay = Relay { work, state };
    rayon::scope(|scope| relay.run(scope));
}

impl<'a, S: Send> Relay<'a, S> {
    /// No stage runs under this lock, so no panic can have left the state half changed.
    fn state(&self) -> MutexGuard<'_, State<'a, S>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes one slot as far as it can go, if there is one and the reader is free.
    fn run<'s>(&'s self, scope: &Scope<'s>) {
        let mut state = self.state();
        let can_start = !state.is_stopped && state.read.is_some();
        let Some(mut slot) = state.free.pop_if(|_| can_start) else { return };
        let Some((turn, read)) = state.read.take() else { return };
        drop(state);
        if read(&mut slot) {
            self.state().read = Some((turn + 1, read));
            scope.spawn(|scope| self.run(scope));
        }
        (self.work)(&mut slot);

        let mut state = self.state();
        state.worked.insert(turn, slot);
        while let Some(&(turn, _)) = state.finish.as_ref()
            && let Some(mut slot) = state.worked.remove(&turn)
            && let Some((_, finish)) = state.finish.take()
        {
            drop(state);
            let goes_on = finish(&mut slot);
            state = self.state();
            (state.finish, state.is_stopped) = (goes_on.then_some((turn + 1, finish)), !goes_on);
            state.free.push(slot);
            // The reader may have been waiting for just this slot.
            if state.free.len() == 1 && state.read.is_some() {
                scope.spawn(|scope| self.run(scope));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use super::*;

    /// The squares of 1 to 200 as they are finished, how many were read, and the most at work at once.
    fn squares(threads: usize, slots: usize, wanted: usize) -> (Vec<usize>, usize, usize) {
        let (mut count, mut finished) = (0, Vec::new());
        let (at_work, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let mut read = |slot: &mut usize| {
            count += 1;
            *slot = count;
            count < 200
        };
        let work = |slot: &mut usize| {
            most.fetch_max(at_work.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
            std::thread::sleep(Duration::from_micros(*slot as u64 * 7919 % 300));
            at_work.fetch_sub(1, Ordering::SeqCst);
            *slot *= *slot;
        };
        let mut finish = |slot: &mut usize| {
            finished.push(*slot);
            finished.len() < wanted
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| relay(vec![0; slots], &mut read, &work, &mut finish));
        (finished, count, most.into_inner())
    }

    #[test]
    fn slots_are_finished_in_order_until_either_end_stops() {
        for (threads, slots) in [(1, 1), (1, 3), (2, 2), (4, 1), (4, 5)] {
            for wanted in [1, 17, 1000] {
                let (finished, read, most) = squares(threads, slots, wanted);
                assert_eq!(finished, Vec::from_iter((1..=wanted.min(200)).map(|n| n * n)));
                assert!(read < finished.len() + slots);
                assert!(wanted < 200 || (most > 1) == (threads.min(slots) > 1));
            }
        }
    }
}
