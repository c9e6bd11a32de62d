//! Records what a person does in an iced 0.14 application, and replays it as a regression test.
//!
//! ```no_run
//! # use iced::widget::{Button, button, text};
//! # fn update(count: &mut u32, (): ()) { *count += 1; }
//! # fn view(count: &u32) -> Button<'_, ()> { button(text(count)).on_press(()) }
//! fn main() -> iced::Result {
//!     dacapo_iced::attach(iced::application(|| 0, update, view)).run()
//! }
//! ```
//!
//! Then `mkodt -s X -C` captures the scenario `X`, and `mkodt -s X` replays it. The manual's page
//! `docs/iced.md` has the rest.

// How the parts fit:
//
// - `program` hides the application's types, so that nothing else is generic.
// - `runtime` stands in for iced's event loop, at capture as in a replay. It has a logical clock,
//   and holds back each asynchronous message until it is asked for.
// - `scene` works out which widgets a window has, and names them.
// - `app` shows the two to the engine as a `Target`, and `input` plays a step as iced's events.
// - `capture` makes steps of a person's events, which come from `windows`.
// - `system` has what reaches below Rust: the clock, `exit`, and the home folder.

mod app;
mod capture;
mod compound;
mod effects;
mod explore;
mod input;
mod launch;
mod message;
mod on_screen;
pub mod outside;
mod overdue;
mod passwords;
mod pictures;
mod program;
mod rehearsal;
mod runtime;
mod scene;
#[expect(unsafe_code)]
mod system;
mod target;
mod windows;

use std::fmt::Debug;

/// Gives `program` back as it is, unless `mkodt` has asked for a capture or a replay.
///
/// Then it does that and ends the process, so the code after it does not run. `program` is an
/// `iced::application` or an `iced::daemon`.
pub fn attach<P>(program: P) -> P
where
    P: iced_program::Program + 'static,
    P::Message: Debug,
{
    match dacapo_protocol::Mode::from_environment().transpose() {
        None => program,
        Some(mode) => launch::serve(mode, program::erased(program)),
    }
}

// They stop the wall clock, which can only be done there.
#[cfg(all(test, target_os = "linux"))]
mod tests;
