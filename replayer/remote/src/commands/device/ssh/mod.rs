//! Another machine, reached with OpenSSH.
//!
//! One connection carries the files, the application and its results. The `session` holds it,
//! `client` runs `ssh` over it, and `bundle` packs what is sent. The other machine needs only `sh`
//! and `tar`.

mod bundle;
mod client;
mod session;

pub(super) use self::session::Session;
