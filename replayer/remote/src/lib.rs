//! Tests that run elsewhere, and send their results over TCP.

mod sender;
pub mod wire;

pub use sender::Sender;
