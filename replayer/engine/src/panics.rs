//! Turning an application's panic into a failure.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Mutex;

use dacapo_protocol::Failure;
use dacapo_store::{redact, say_error};
use dacapo_target::panic_message;

/// Only the hook is told where a panic happened.
static LAST_PLACE: Mutex<String> = Mutex::new(String::new());

/// Why some work did not return.
pub enum Unwound {
    /// It [`raise`]d this failure.
    Raised(Failure),
    /// It panicked.
    Panicked {
        /// What the panic said.
        message: String,
        /// Where in the source it was.
        place: String,
    },
}

impl Unwound {
    /// From what [`panic::catch_unwind`] gives.
    pub fn from_payload(payload: &(dyn Any + Send)) -> Self {
        if let Some(failure) = payload.downcast_ref::<Failure>() {
            return Self::Raised(failure.clone());
        }
        let place = LAST_PLACE.lock().map(|place| place.clone());
        Self::Panicked {
            message: panic_message(payload).to_owned(),
            place: place.unwrap_or_default(),
        }
    }
}

impl From<Unwound> for Failure {
    fn from(unwound: Unwound) -> Self {
        match unwound {
            Unwound::Raised(failure) => failure,
            Unwound::Panicked { message, place } => Self::panic(&message, &place),
        }
    }
}

/// Starts noting where panics happen, and masking the secrets in what they print.
pub fn watch() {
    let earlier_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if let Some(place) = panic.location()
            && let Ok(mut last_place) = LAST_PLACE.lock()
        {
            *last_place = place.to_string();
        }
        let message = panic.payload_as_str().unwrap_or_default();
        if redact::text(message) == message {
            earlier_hook(panic);
        } else {
            print_masked(panic);
        }
    }));
}

/// Stands in for the earlier hook, which cannot be given another message.
fn print_masked(panic: &PanicHookInfo<'_>) {
    say_error!("{panic}");
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        say_error!("stack backtrace:\n{backtrace}");
    }
}

/// Unwinds to the nearest [`catch`] with a failure, if there is one. No panic is printed.
pub fn raise<T>(result: Result<T, Failure>) -> T {
    result.unwrap_or_else(|failure| panic::resume_unwind(Box::new(failure)))
}

/// The work's result, or why it did not return.
pub fn catch_unwound<T>(work: impl FnOnce() -> T) -> Result<T, Unwound> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| Unwound::from_payload(&*payload))
}

/// The work's result, or the failure that it panicked or [`raise`]d with.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    catch_unwound(work).map_err(Failure::from)
}
