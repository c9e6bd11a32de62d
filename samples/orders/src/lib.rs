//! A small order manager and its server. Its scenarios replay with no server, on any day.
//!
//! [`desktop`] is the application, and [`server`] what it talks to. Both know `order` and
//! `messages`. A replay runs all of the application except [`http`], which only sends a request
//! that has been compared already.

pub mod desktop;
pub mod http;
mod messages;
mod order;
pub mod server;
