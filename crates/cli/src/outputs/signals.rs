//! Ctrl-C, `kill` and a closed terminal.
//!
//! Outputs have no names until the work is done, so a signal may simply end the program. Only the
//! moment in which they get their names must not be cut short.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

#[cfg(unix)]
const ENDING: [i32; 4] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const ENDING: [i32; 2] = [consts::SIGINT, consts::SIGTERM];

/// Does the last `step` of a run, during which a signal comes too late to end it.
pub fn uninterrupted<V>(step: impl FnOnce() -> V) -> V {
    let may_end = Arc::new(AtomicBool::new(false));
    for signal in ENDING {
        // If the system refuses, the step is still worth doing.
        let _ = flag::register_conditional_default(signal, Arc::clone(&may_end));
    }
    let value = step();
    may_end.store(true, Ordering::SeqCst);
    value
}

#[cfg(unix)]
#[test]
fn a_signal_does_not_end_the_last_step() {
    let raise = |signal| signal_hook::low_level::raise(signal).is_ok();
    assert!(uninterrupted(|| ENDING.into_iter().all(raise)));
}
