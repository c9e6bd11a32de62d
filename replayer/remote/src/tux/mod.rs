//! A Tux server, and what it and its clients say to each other.
//!
//! A client is `tux -t`. The two greet each other in `handshake`, and then trade `messages` over a
//! `channel`. The feature `commands` adds the [`Server`] itself, and the [`UserTests`] whose files
//! it sends. Nothing here loads a module.

mod channel;
mod handshake;
mod messages;
#[cfg(feature = "commands")]
mod server;
mod token;
#[cfg(feature = "commands")]
mod user_test;
#[cfg(feature = "commands")]
mod user_tests;

pub use channel::{ChannelError, Incoming, Outgoing};
pub use handshake::{Connection, Peer, connect};
pub use messages::{
    Case, Choice, Hello, LogLine, Module, News, Order, Terms, case_title, is_file_name, processor,
};
#[cfg(feature = "commands")]
pub use server::{Command, Event, OrderError, Server, ServerError, ServerOptions};
pub use token::{TOKEN_VARIABLE, Token, TokenError};
#[cfg(feature = "commands")]
pub use user_test::{PROCESSORS, Parcel, UserTest, UserTestError};
#[cfg(feature = "commands")]
pub use user_tests::UserTests;

#[cfg(feature = "commands")]
pub(crate) use handshake::QUESTION;
