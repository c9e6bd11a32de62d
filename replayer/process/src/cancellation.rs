//! Asking work to stop, so that it can still end its programs and write its reports.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The exit code after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// The tokens that a signal cancels. A process has one handler, however many runs it makes.
static CANCELLED_BY_SIGNALS: Mutex<Vec<Cancellation>> = Mutex::new(Vec::new());

/// A request to stop, which the work looks at from time to time. Clones share it, and are cheap.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cancels it and all its clones, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// From this call on, Ctrl-C and SIGTERM cancel this token, and do not end the process.
    ///
    /// That is for a command to decide, and not for a library.
    pub fn cancel_on_signals(&self) {
        cancelled_by_signals().push(self.clone());
        // It fails only if there is a handler already: ours, or one that is the program's affair.
        let _ = ctrlc::set_handler(|| {
            for token in cancelled_by_signals().iter() {
                token.cancel();
            }
        });
    }
}

fn cancelled_by_signals() -> MutexGuard<'static, Vec<Cancellation>> {
    CANCELLED_BY_SIGNALS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_reaches_clones_and_no_other_token() {
        let token = Cancellation::new();
        let clone = token.clone();
        let other = Cancellation::new();
        assert!(!clone.is_cancelled());

        token.cancel();
        assert!(clone.is_cancelled());
        assert!(!other.is_cancelled());
    }
}
