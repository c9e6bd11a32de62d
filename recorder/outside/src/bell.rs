//! How a thread wakes the event loop, so that an open stream costs nothing while it is quiet.

use std::future;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

/// Rings when an answer or an item is ready to be received.
#[derive(Clone, Debug, Default)]
pub struct Bell(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    has_rung: bool,
    listener: Option<Waker>,
}

impl Bell {
    /// Ends at once if it has rung since the last time, and else when it next does.
    pub async fn rung(self) {
        let heard = future::poll_fn(|context| {
            let mut state = self.state();
            if mem::take(&mut state.has_rung) {
                return Poll::Ready(());
            }
            state.listener = Some(context.waker().clone());
            Poll::Pending
        });
        heard.await;
    }

    /// Wakes whoever waits for it.
    pub fn ring(&self) {
        let mut state = self.state();
        state.has_rung = true;
        if let Some(listener) = state.listener.take() {
            listener.wake();
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
