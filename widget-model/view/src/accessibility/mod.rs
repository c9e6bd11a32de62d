//! The windows as a screen reader finds them, through AccessKit.
//!
//! Each widget's view describes itself as an [`Accessible`], from an [`AccessContext`]. `tree`
//! joins the descriptions of one window, with the places that `survey` reads from iced's layout.
//! `actions` turns a client's [`Request`](request::Request) into what a click or a key would do.
//! None of these knows the platform.
//!
//! `bridge` gives each real window a `connection` to the `platform`, which `observer` feeds while a
//! client listens. Off screen there is no bridge, so nothing here runs.

mod accessible;
mod actions;
pub(crate) mod bridge;
mod connection;
mod context;
mod layout;
mod observer;
mod platform;
pub(crate) mod request;
mod survey;
mod text;
mod tree;

pub(crate) use accessible::{Accessible, Command};
pub(crate) use accesskit::Role;
pub(crate) use context::AccessContext;

#[cfg(test)]
mod tests;
