//! Small iced programs, captured from made-up events and replayed, with no display.
//!
//! A `sample` is the program, a `user` makes the events of a real window, and a `recording` is what
//! comes of the two. Most tests end in `check`, which replays at three sizes and snapshots the
//! baseline. What needs a process is tested in `samples/chores`.

mod controls;
mod focus;
mod form;
mod layouts;
mod naming;
mod overlays;
mod passwords;
mod pointing;
mod reach;
mod recording;
mod refusals;
mod sample;
mod scrolling;
mod tasks;
mod texts;
mod user;
