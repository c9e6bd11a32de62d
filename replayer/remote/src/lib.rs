//! Test results on their way from one program to another.
//!
//! A program of tests reports through a [`Sender`], in the format of [`wire`]. That is all that an
//! application links. The feature `commands` adds the other end: a listener, and the running of an
//! application on this machine or over ssh. The feature `tux` adds what a Tux server and its
//! clients share.
//!
//! This crate knows nothing of records, widgets or the runner that offers its commands.

#[cfg(feature = "commands")]
pub mod commands;
mod connect;
mod sender;
#[cfg(feature = "tux")]
pub mod tux;
pub mod wire;

pub use sender::{LISTENER_START_TIME, Sender};
