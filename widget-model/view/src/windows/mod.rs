//! Real windows, kept in step with a driver's application.
//!
//! `launch` starts iced with a `daemon`, which wakes the driver and has two `window_set`s: the
//! application's and the capture bar's. Each of those opens an `os_window` for each surface, or
//! has the `system_dialog` stand in for it. `platform` has what iced cannot do.

mod backlog;
mod daemon;
mod event;
mod identity;
mod key_relay;
mod launch;
mod missed_motion;
mod os_window;
mod placement;
mod platform;
#[cfg(target_os = "linux")]
mod portal;
mod retained;
mod stacking;
mod system_dialog;
mod window_set;
#[cfg(target_os = "linux")]
mod x11;

pub use launch::{WindowsError, has_display, run};
