//! Real windows, kept in step with a driver's application.
//!
//! `launch` starts iced with a `daemon`, which wakes the driver and has two `window_set`s: the
//! application's and the capture bar's. Each of those opens an `os_window` for each surface.

mod daemon;
mod event;
mod launch;
mod os_window;
mod placement;
mod window_set;

pub use launch::{WindowsError, has_display, run};
