//! What our own tools share.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs;
use std::io::{self, Read};

use dacapo_store::say_error;

/// Says that a tool cannot do what it is asked, and gives its code. Under `!` or `if` that code is
/// lost, so these are the shell's own words for such a thing, of which the runner warns.
pub(crate) fn refuse(tool: &str, reason: impl Display) -> i32 {
    let reason = reason.to_string();
    let reason = reason.trim_start_matches("error: ");
    say_error!("error: not supported on this platform: {tool}: {reason}");
    2
}

/// A file, or for `-` the standard input.
pub(crate) fn read(file: &OsStr) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = if file == "-" {
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        fs::read(file)
    };
    read.map_err(|error| format!("{}: {error}", file.display()))
}
