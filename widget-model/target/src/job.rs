//! How far a background job's work has got.

use std::any::Any;

/// The state of a job's work, whether or not its completion has been delivered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JobState {
    /// It is still computing.
    Running,
    /// It has its result.
    Returned,
    /// It panicked, with this message.
    Panicked(String),
}

/// What a panic said, from the payload that [`catch_unwind`](std::panic::catch_unwind) gives.
pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    // `panic!` gives a `String` if it has arguments to format, and else a `&str`.
    if let Some(message) = payload.downcast_ref::<String>() {
        message
    } else if let Some(message) = payload.downcast_ref::<&str>() {
        message
    } else {
        "a panic with no message"
    }
}
