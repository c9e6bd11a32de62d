//! No password or token is stored, or printed.

use dacapo_testing::workspace::Workspace;

use crate::suite::{self, all_pass, password};

/// The files below `FunctionTests` that match a pattern, apart from the scripts.
fn files_with(workspace: &Workspace, pattern: &str) -> String {
    // grep gives 1 if it finds nothing, and 2 if it fails.
    let grep = format!("grep -rlE --exclude-dir=TestCases '{pattern}' . || [ $? = 1 ]");
    let said = workspace.shell(&grep);
    said.assert(0, &[]);
    said.text
}

#[track_caller]
fn assert_no_secret(workspace: &Workspace) {
    assert_eq!(files_with(workspace, &password(workspace)), "");
    assert_eq!(files_with(workspace, "token-[0-9a-f]{32}"), "");
    let masked = files_with(workspace, "DACAPO_SECRET_TOKEN");
    assert!(masked.contains("SignIn.rec/capture.answers"), "{masked}");
}

#[test]
fn none_is_in_a_record_its_answers_or_a_baseline() {
    assert_no_secret(&suite::copy());
}

#[test]
fn none_is_in_what_a_live_update_writes() {
    let workspace = suite::copy();
    all_pass(workspace.run("-a --live --update -xml -html"), &workspace);
    assert_no_secret(&workspace);
}
