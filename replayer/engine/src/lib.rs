//! Replays a record against any [`Target`](dacapo_target::Target): find the node, verify its state,
//! deliver the input.
//!
//! A [`Replay`] is one short loop over a [`Record`]. Whatever else a replay may do (compare effects
//! and pictures, count coverage, write a trace) is an [`Observer`] of that loop, and input that
//! goes through a view is the affair of the target's [`Gestures`]. An [`Explorer`] makes input up
//! instead of reading it, and [`direct`] lets code act with a replay's rules and messages.
//!
//! This crate knows no toolkit, and neither iced nor any window.

mod absent_files;
mod candidates;
mod checkpoints;
mod context;
mod delivery;
mod differences;
pub mod direct;
mod explorer;
mod front_end;
mod gestures;
mod hand_written;
mod handover;
pub mod jobs;
mod lapses;
mod long_texts;
mod lookup;
mod observer;
mod observers;
mod outside;
pub mod panics;
mod parts;
mod reach;
mod record;
mod recorded_input;
mod replay;
mod rewordings;
pub mod serving;
mod survey;
mod verify;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod warm_server;

pub use checkpoints::DrawnPicture;
pub use context::Context;
pub use dacapo_recorder::{Dispatcher, verify_sessions_closed};
pub use explorer::Explorer;
pub use front_end::FrontEnd;
pub use gestures::{GestureStatus, Gestures, NoGestures};
pub use handover::{AfterStop, Handover, Phase, Succession};
pub use observer::Observer;
pub use outside::outside_for_exploring;
pub use record::Record;
pub use replay::Replay;
