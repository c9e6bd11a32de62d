//! The application, written only against dacapo's public API.
//!
//! Start at `window`, which builds the interface, and at `app`, the state that every handler is
//! lent. Each request goes through `api`. A handler changes the state and calls `refresh`, and each
//! part of the window then shows it anew.

mod actions;
mod api;
mod app;
mod archive;
mod clipboard;
mod editing;
mod form;
mod icons;
mod rows;
mod search;
mod sign_in;
mod table;
mod updates;
mod window;

pub use api::recorded_call;
pub use app::{Orders, ReplyHandler, Transport, Ui};
pub use window::build;
