//! `tux`, from end to end.

mod modules;
