//! What `tux` offers a module: its parameters, and the log.

use std::fmt::Display;
use std::sync::OnceLock;

use crate::abi;

/// It is empty until `tux` has sent `SHELL_INFO`.
static SHELL: OnceLock<&abi::ShellInfo> = OnceLock::new();

pub(crate) fn connect(shell: &'static abi::ShellInfo) {
    SHELL.get_or_init(|| shell);
}

/// The text of `-c`.
pub fn parameters() -> String {
    match SHELL.get() {
        // SAFETY: tux keeps the text for as long as the module is loaded.
        Some(shell) => unsafe { abi::string(shell.parameters) },
        None => String::new(),
    }
}

/// The number of DDLX's `-i`, or 0 without DDLX.
pub fn device_index() -> u32 {
    SHELL.get().map_or(0, |shell| shell.device_index)
}

/// Writes to the log.
///
/// A case's first line of [`verbosity::ABORT`](crate::verbosity::ABORT) or less is the reason that
/// it failed.
pub fn log(verbosity: u32, text: impl Display) {
    let Some(shell) = SHELL.get() else {
        eprintln!("{text}");
        return;
    };
    let text = abi::c_string(&text.to_string());
    // SAFETY: it is given a C string.
    unsafe { (shell.log)(verbosity, text.as_ptr()) };
}

/// Writes a heading to the log. What follows is indented, until the [`Level`] is dropped.
pub fn level(heading: impl Display) -> Level {
    if let Some(shell) = SHELL.get() {
        let heading = abi::c_string(&heading.to_string());
        // SAFETY: it is given a C string.
        unsafe { (shell.begin_level)(heading.as_ptr()) };
    }
    Level(())
}

/// An open [`level`] of the log.
#[derive(Debug)]
#[must_use = "the level ends when this is dropped"]
pub struct Level(());

impl Drop for Level {
    fn drop(&mut self) {
        if let Some(shell) = SHELL.get() {
            (shell.end_level)();
        }
    }
}
