//! Ctrl-C and SIGTERM, for the commands that must still end their tests and write their reports.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The exit code after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on the signals only make [`is_interrupted`] true.
pub fn heed_signals() {
    // It fails only if the program has a handler already, which is then its own affair.
    let _ = ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed));
}

/// Whether a signal has come.
pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Relaxed)
}
