//! Ctrl-C, once tests have run.
//!
//! Tests have process groups of their own, so a signal would end the window and leave them running.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{process, thread};

use dacapo_process::{Cancellation, INTERRUPTED, POLL};

static RUNNING: Mutex<()> = Mutex::new(());

/// For as long as the guard is held, a signal cancels this run, and ends the process only after it.
pub(super) fn stop_first(run: &Cancellation) -> MutexGuard<'static, ()> {
    let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    run.cancel_on_signals();
    exit_on_signals();
    running
}

fn exit_on_signals() {
    static WATCHER: Once = Once::new();
    WATCHER.call_once(|| {
        let signalled = Cancellation::new();
        signalled.cancel_on_signals();
        thread::spawn(move || {
            while !signalled.is_cancelled() {
                thread::sleep(POLL);
            }
            let _no_run = RUNNING.lock();
            process::exit(INTERRUPTED.into());
        });
    });
}
