//! Telling whoever waits for results that none will come.
//!
//! The exit code is not enough, as a script may lose it in a pipe or to its next command.

use dacapo_protocol::{Failure, codes};
use dacapo_remote::Sender;

use crate::suites::{self, Selection};

/// Reports why the step tests cannot run, as an error of the run.
pub fn report_no_start(failure: &Failure) {
    let sender = Sender::begin_as_far_as_possible();
    sender.end_with_error(&suites::program_name(), failure.clone());
}

/// Reports a selection that holds no test, and gives the program's failure.
pub(crate) fn report_empty(selection: &Selection) -> Failure {
    let failure = Failure::new(
        codes::RECORD,
        "there is no step test to run",
        "Build the application with its tests, and check --filter or DEVICE_RUNNERS_FILTER.",
    );
    if selection.has_tests {
        // One filter may serve the several programs of a script, so this is only a warning.
        let program = suites::program_name();
        let warning = format!("the filter picks no step test of {program}, so none of them ran");
        let _ = Sender::begin_as_far_as_possible().end_with(&[], &[warning]);
    } else {
        report_no_start(&failure);
    }
    failure
}
