//! Warnings. They go to the standard error, so that no flag for a quiet run hides them.

use std::fmt::Display;

use dacapo_store::say_error;

use crate::report::Report;
use crate::test_result::{TestResult, Verdict};

/// Prints a warning about `subject`, which is a program or a test.
pub fn warn(subject: &str, text: impl Display) {
    let line = format!("{subject}: warning: {text}");
    say_error!("{}", line.replace(char::is_control, " "));
}

impl Report {
    /// Prints a warning from `program`, and keeps it, if the run passed by skipping every test.
    pub fn warn_if_all_skipped(&mut self, program: &str) {
        if are_all_skipped(&self.tests) {
            let warning = "every test was skipped, so nothing was checked";
            warn(program, warning);
            self.run.warnings.push(warning.to_owned());
        }
    }
}

fn are_all_skipped(tests: &[TestResult]) -> bool {
    !tests.is_empty() && tests.iter().all(|test| test.verdict == Verdict::Skipped)
}

impl TestResult {
    /// Whether it has cases, and each was skipped.
    pub fn has_only_skipped_cases(&self) -> bool {
        are_all_skipped(&self.cases)
    }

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
