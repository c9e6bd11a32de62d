//! The shell that runs scripts: `/bin/sh` on Unix, and on Windows one that is built into the program.
//!
//! There, a program that has called [`serve_if_asked`] starts itself again for each script, and again
//! for each of the `tools`, such as `cmp`. The language is that of the `brush-core` crate.

#[cfg(windows)]
mod builtins;
#[cfg(windows)]
mod diff;
#[cfg(windows)]
mod grep;
#[cfg(windows)]
mod interpreter;
#[cfg(windows)]
mod posix_regex;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(windows)]
mod tool_io;
#[cfg(windows)]
mod tools;

pub use system::{command, is_built_in, serve_if_asked};

/// A command of the built-in shell, which sends the secrets among its variables to the runner.
/// That shell also sends them before each `export` and `unset`.
pub const SEND_SECRETS: &str = "dacapo_send_variables";
