//! What a command is given by the program that offers it.

use std::fmt::Display;

use dacapo_process::Cancellation;

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    /// The name with which that program begins its messages.
    pub(crate) program: &'a str,
    pub(crate) cancellation: &'a Cancellation,
}

impl Context<'_> {
    pub(crate) fn warn(self, warning: impl Display) {
        dacapo_report::warn(self.program, warning);
    }

    pub(crate) fn is_cancelled(self) -> bool {
        self.cancellation.is_cancelled()
    }
}
