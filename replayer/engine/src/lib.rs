//! Replays a record: resolve the path, verify the state, deliver the input.
//!
//! A [`Replay`] needs no display, and pays for no layout or font until a picture or a gesture is asked for.

mod candidates;
mod checks;
mod coverage;
pub mod direct;
mod driver;
mod effects;
mod explore;
mod os_input;
pub mod panics;
mod record;
mod replay;
mod route;
mod target;
mod tracer;
mod translate;

pub use explore::Explorer;
pub use record::Record;
pub use replay::{Handover, Replay};
