//! Results as a stream of JSON lines, in the wire format of DeviceRunners.
//!
//! This module turns results into lines and back. It knows nothing of files or sockets.

mod ascii;
mod due;
mod duration;
mod event;
mod intake;

pub(crate) use event::{Event, EventKind};
pub(crate) use intake::WHOLE_RUN;
pub use intake::{Intake, NotAnEvent};

/// The port that a listener has unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 16384;
