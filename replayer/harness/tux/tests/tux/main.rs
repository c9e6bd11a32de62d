//! `tux`, from end to end.

mod false_passes;
mod modules;
mod server;
mod starting;
