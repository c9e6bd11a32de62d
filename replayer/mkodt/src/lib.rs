//! The runner behind the `mkodt` command, and its door for `cargo test`: see [`cargo_test`].
//!
//! A program that runs scenarios in a way of its own uses [`runner`], and one that offers the
//! command in a window uses [`project`].

// The layers, from the bottom. Each knows only those that are named before it.
// - `suite` finds tests, and chooses among them.
// - `review` keeps the new baselines that failed tests offer, and accepts them change by change.
// - `run` has the terms of a run, and runs and judges one test through an executor.
// - `local` is the executor for this machine, and `upkeep` the work that takes many replays.
// - `capture_check` replays a record that has just been captured, and says what will not last.
// - `runner` joins them into a run that emits events.
// - `command` and `cargo` consume the events. Only they print, or know of signals.
mod capture_check;
mod cargo;
mod command;
mod local;
mod review;
mod run;
pub mod runner;
mod suite;
mod upkeep;

pub use cargo::cargo_test;
#[doc(hidden)]
pub use command::main;
pub use command::project;

/// Lets a program that uses [`runner`] or [`project`] run scripts on Windows with no `sh` installed.
///
/// Call it first in `main`. The program is then started again as each script's shell, and in that
/// process this does not return. On Unix it does nothing.
pub fn serve_as_shell() {
    dacapo_shell::serve_if_asked();
}
