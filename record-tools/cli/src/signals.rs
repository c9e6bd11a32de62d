//! Ctrl-C while files are being changed: the change is taken back before the process ends.

use std::process;
use std::sync::atomic::{AtomicBool, Ordering};

/// The exit code after Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// From this call on, a signal only sets [`is_interrupted`].
pub(crate) fn catch() {
    // A write past `ulimit -f` then fails as one to a full disk does, and kills nothing.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGXFSZ).thread_block();

    // Without a handler the process dies, and the next command takes the change back.
    let _ = ctrlc::set_handler(|| {
        // A second one ends even a read that never returns.
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            process::exit(INTERRUPTED.into());
        }
    });
}
