//! Unix has a shell of its own.

use std::process::Command;

/// Does nothing here.
pub fn serve_if_asked() {}

/// Never here.
pub fn is_built_in() -> bool {
    false
}

/// The shell, which is yet to get its arguments.
pub fn command() -> Command {
    Command::new("/bin/sh")
}
