//! Another machine, reached with OpenSSH.
//!
//! One connection carries the files, the application and its results. The `session` holds it,
//! `client` runs `ssh` over it through the `control` socket, `bundle` packs what is sent, and
//! `secrets` go apart from that. The `relay` brings back those that a wrapper exports there. The
//! other machine needs only `sh`, `tar` and `mkfifo`; BusyBox's will do.

mod bundle;
mod client;
mod control;
mod relay;
mod secrets;
mod session;

pub(super) use self::relay::Relay;
pub(super) use self::session::Session;
