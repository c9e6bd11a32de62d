//! An application of our toolkit, joined to the recorder and the engine.
//!
//! Those two know only a [`Target`](dacapo_target::Target), and the model and the view know neither
//! of them. This crate is where they meet:
//!
//! - [`ToolkitApp`] is the target: a model, which the view draws when a picture is asked for.
//! - [`ViewGestures`] works its view for `--input view` and `--input os`.
//! - [`LiveDriver`] stands behind its windows while a person uses or captures it, and
//!   [`HandoverDriver`] while it is replayed on screen.

mod app;
mod effects;
mod gestures;
mod handover_driver;
mod live_driver;
mod marks;
mod os_input;
mod replay_driver;
mod room_check;
mod windows;

pub use app::{Build, ToolkitApp, settings_of};
pub use gestures::{ToolkitReplay, ViewGestures};
pub use handover_driver::HandoverDriver;
pub use live_driver::LiveDriver;
pub use marks::MarkObserver;
pub use windows::run_in_windows;
