//! Putting off the signals that would end the process, while it has a temporary file.

use std::marker::PhantomData;

#[cfg(unix)]
use nix::sys::signal::{SigSet, SigmaskHow, Signal};

/// Until this is dropped, Ctrl-C and its like wait. Then each does what it would have done.
///
/// It acts on one thread. A program that has started others needs a handler as well.
#[derive(Debug)]
pub(super) struct HeldSignals {
    #[cfg(unix)]
    earlier_mask: Option<SigSet>,
    /// It must be dropped on the thread that made it.
    not_send: PhantomData<*const ()>,
}

impl HeldSignals {
    pub(super) fn new() -> Self {
        Self {
            #[cfg(unix)]
            earlier_mask: ending_signals()
                .thread_swap_mask(SigmaskHow::SIG_BLOCK)
                .ok(),
            not_send: PhantomData,
        }
    }
}

#[cfg(unix)]
fn ending_signals() -> SigSet {
    use Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])
}

#[cfg(unix)]
impl Drop for HeldSignals {
    fn drop(&mut self) {
        if let Some(mask) = &self.earlier_mask {
            let _ = mask.thread_set_mask();
        }
    }
}
