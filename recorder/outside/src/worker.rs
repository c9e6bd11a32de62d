//! The thread that does the real work of a call or a stream, and its panic.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use crate::request::Kind;

/// What a thread panicked with.
pub(crate) type Payload = Box<dyn Any + Send>;

/// A worker's panic, if it has had one. Its clones share it, and whoever takes it reports it.
#[derive(Clone, Default)]
pub(crate) struct KeptPanic(Arc<Mutex<Option<Payload>>>);

impl KeptPanic {
    pub(crate) fn keep(&self, payload: Payload) {
        *self.lock() = Some(payload);
    }

    pub(crate) fn take(&self) -> Option<Payload> {
        self.lock().take()
    }

    fn lock(&self) -> MutexGuard<'_, Option<Payload>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It outlasts its line, so that a panic is still seen when nothing waits for the answer.
pub(crate) struct Worker {
    pub(crate) kind: Kind,
    pub(crate) name: Arc<str>,
    pub(crate) thread: JoinHandle<()>,
    pub(crate) panic: KeptPanic,
}

impl Worker {
    /// Whether it has ended, and has nothing left to report.
    pub(crate) fn is_spent(&self) -> bool {
        self.thread.is_finished() && self.panic.lock().is_none()
    }
}
