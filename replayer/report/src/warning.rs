//! Warnings. They go to the standard error, so that no flag for a quiet run hides them.

use std::fmt::Display;

use dacapo_store::say_error;

use crate::test_result::TestResult;

/// Prints a warning about `subject`, which is a program or a test.
pub fn warn(subject: &str, text: impl Display) {
    let line = format!("{subject}: warning: {text}");
    say_error!("{}", line.replace(char::is_control, " "));
}

impl TestResult {
    /// Prints its warnings and those of its cases, where only its [`line`](Self::line) is shown.
    pub fn print_warnings(&self) {
        for text in &self.warnings {
            warn(&self.id(), text);
        }
        for case in &self.cases {
            for text in &case.warnings {
                warn(&format!("{}/{}", self.id(), case.name), text);
            }
        }
    }
}
