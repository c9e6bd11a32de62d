//! The end of a line that other threads hold.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, OnceLock};
use std::thread;

use crate::bell::Bell;
use crate::request::Kind;
use crate::worker::{KeptPanic, Worker};

/// A value on its way in, or the panic of the work that should have made it.
pub(crate) type Parcel = Result<Box<dyn Any + Send>, KeptPanic>;

/// The application has cancelled the stream, or has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the stream is closed")]
#[non_exhaustive]
pub struct Closed;

/// Pushes a stream's items to the application, from any thread.
pub struct Sender<T> {
    parcels: SyncSender<Parcel>,
    closed: Arc<OnceLock<()>>,
    bell: Bell,
    item: PhantomData<fn(T)>,
}

impl<T: Send + 'static> Sender<T> {
    pub(crate) fn new(parcels: SyncSender<Parcel>, closed: Arc<OnceLock<()>>, bell: Bell) -> Self {
        Self {
            parcels,
            closed,
            bell,
            item: PhantomData,
        }
    }

    /// Sends an item. It waits while the application is 1,024 items behind.
    pub fn push(&self, item: T) -> Result<(), Closed> {
        self.send(Ok(Box::new(item)))
    }

    /// Whether the application has cancelled the stream.
    pub fn is_closed(&self) -> bool {
        self.closed.get().is_some()
    }

    /// Waits until the application cancels the stream. This keeps alive a watcher that has threads
    /// of its own.
    pub fn wait_until_closed(&self) {
        self.closed.wait();
    }

    /// Runs `work` on a new thread. If it panics, the panic arrives in place of a value.
    pub(crate) fn spawn(
        self,
        kind: Kind,
        name: Arc<str>,
        work: impl FnOnce(Self) + Send + 'static,
    ) -> Worker {
        let panic = KeptPanic::default();
        let shared = panic.clone();
        let thread = thread::spawn(move || {
            let own = self.clone();
            let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| work(own))) else {
                return;
            };
            // To unwrap the error of `push` is a common way for a stream to stop.
            if kind == Kind::Stream && self.is_closed() {
                return;
            }
            shared.keep(payload);
            // After a cancel no handler is left to tell, and the panic has been printed.
            let _ = self.send(Err(shared));
        });
        Worker {
            kind,
            name,
            thread,
            panic,
        }
    }

    fn send(&self, parcel: Parcel) -> Result<(), Closed> {
        // The channel ends a moment after the flag is set.
        if self.is_closed() {
            return Err(Closed);
        }
        self.parcels.send(parcel).map_err(|_| Closed)?;
        self.bell.ring();
        Ok(())
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self {
            parcels: self.parcels.clone(),
            closed: self.closed.clone(),
            bell: self.bell.clone(),
            item: PhantomData,
        }
    }
}

impl<T> fmt::Debug for Sender<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").finish_non_exhaustive()
    }
}
