//! The command to run next after each failure, for the report to show.

use dacapo_protocol::{Difference, codes};
use dacapo_report::{Report, TestResult};

/// Flags that a failure's advice may name. An application gives that advice, as only it knows which
/// check has failed. The first that is named wins, so those that change nothing unseen come first.
const ADVISED: [&str; 4] = ["--heal", "--review", "--live --update", "--update"];
/// Runs it again, and shows what the script prints.
const SHOW_OUTPUT: &str = "-X";

/// Every command gets the `overrides` of `mkodt.toml` that this run had.
pub(super) fn add_to(report: &mut Report, overrides: &str) {
    // The other flags go neither with `--live` nor with another record.
    let is_plain = !report.run.is_live && report.run.mode.is_none();
    for test in &mut report.tests {
        if !test.command.is_empty() {
            test.command += overrides;
        }
        let again = test.command.clone();
        add(test, &again, is_plain);
        for case in &mut test.cases {
            add(case, &again, is_plain);
        }
    }
}

fn add(test: &mut TestResult, again: &str, is_plain: bool) {
    if test.failure.is_some() && !again.is_empty() {
        let flags = if is_plain { flags(test) } else { SHOW_OUTPUT };
        test.next_command = format!("{again} {flags}");
    }
}

fn flags(test: &TestResult) -> &'static str {
    let Some(failure) = &test.failure else {
        return SHOW_OUTPUT;
    };
    let is_of_replay = test.engine_code.is_some_and(|code| code != 0);
    let can_capture = !test.command.contains(" --input=") && !test.command.contains(" --strict");
    // The advice on effects names both. A value that has changed needs no repair.
    let is_of_node = |it: &Difference| it.property.is_empty();
    let has_only_values =
        !failure.differences.is_empty() && !failure.differences.iter().any(is_of_node);
    let mut advised = ADVISED.iter().filter(|it| failure.advice.contains(**it));
    if has_only_values && failure.advice.contains("--review") {
        "--review"
    } else if let Some(flags) = advised.next() {
        flags
    } else if is_of_replay && failure.code == codes::NO_RECORD && can_capture {
        "-C"
    } else if is_of_replay && failure.step.is_some() {
        "--shrink"
    } else {
        SHOW_OUTPUT
    }
}
