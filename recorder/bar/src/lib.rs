//! The capture bar: a small window in which the person pauses a capture, and adds notes and
//! checkpoints to it.
//!
//! It is an application of its own, so it is never recorded, and no modal box blocks it. It knows
//! nothing of the captured application but the nodes that it is told of. Our toolkit shows it
//! in the application's own process. For any other, `main.rs` makes a program of it.

mod bar;
mod checkpoint;
mod history;
mod lamp;
mod state;
mod window;

pub use bar::Bar;
