//! Whether a node is shown and enabled.

use std::fmt;

/// The property that says whether a node is shown. Every node has it.
pub const VISIBLE: &str = "visible";
/// The property that says whether a node is enabled. Every node has it.
pub const ENABLED: &str = "enabled";

/// Whether a person could use a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// It is not hidden.
    pub shown: bool,
    /// It is not disabled.
    pub enabled: bool,
}

impl Status {
    /// Whether it is both shown and enabled.
    pub fn is_usable(self) -> bool {
        self.shown && self.enabled
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let visibility = if self.shown { "shown" } else { "hidden" };
        let sensitivity = if self.enabled { "enabled" } else { "disabled" };
        write!(f, "{visibility} and {sensitivity}")
    }
}
