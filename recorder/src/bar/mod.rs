//! The capture bar as a process of its own, for an application that cannot link it.
//!
//! The two exchange [messages](ToBar), one line of JSON each, on the bar's standard streams. The bar
//! ends when its input does, and so with the application, however that ends.

mod messages;
mod process;

pub use messages::{BarMode, FromBar, PickId, Picked, ToBar, read_lines, write_line};
pub use process::{BAR_PROGRAM, BarError, BarProcess};
