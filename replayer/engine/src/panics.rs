//! Turning an application's panic into a failure.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use dacapo_protocol::Failure;
use dacapo_view::WindowsError;

/// Only the hook is told where a panic happened.
static LAST_PLACE: Mutex<String> = Mutex::new(String::new());

/// Starts noting where panics happen.
pub fn watch() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if let (Ok(mut last), Some(place)) = (LAST_PLACE.lock(), panic.location()) {
            *last = place.to_string();
        }
        earlier(panic);
    }));
}

/// Unwinds to the nearest [`catch`] with a failure, if there is one.
pub fn raise<T>(result: Result<T, Failure>) -> T {
    result.unwrap_or_else(|failure| panic::resume_unwind(Box::new(failure)))
}

/// The work's result, or the failure that it panicked or [`raise`]d with.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| failure(&*payload))
}

/// What closed the windows early, if anything did.
pub fn interruption(shown: Result<(), WindowsError>) -> Option<Failure> {
    Some(match shown.err()? {
        WindowsError::Panicked(payload) => failure(&*payload),
        error => Failure::new(
            dacapo_protocol::codes::RECORD,
            error,
            "Run it on a desktop or under Xvfb. A replay needs neither with --headless.",
        ),
    })
}

fn failure(payload: &(dyn Any + Send)) -> Failure {
    if let Some(failure) = payload.downcast_ref::<Failure>() {
        return failure.clone();
    }
    let message = payload
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(payload.downcast_ref().copied());
    let place = LAST_PLACE
        .lock()
        .map(|place| place.clone())
        .unwrap_or_default();
    Failure::panic(message.unwrap_or("a panic with no message"), &place)
}
