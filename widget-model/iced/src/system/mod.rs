//! What an application that was not written for tests does behind iced's back.
//!
//! It reads the clock, calls `exit`, and keeps its settings in the home folder. All the crate's
//! unsafe code is here.

pub(crate) mod clock;
pub(crate) mod exit;
pub(crate) mod home;
