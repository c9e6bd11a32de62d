//! A copy of the scenarios.

use dacapo_testing::workspace::{Said, Workspace};

/// So that a folder that has lost its scripts does not pass.
const FEWEST_TESTS: usize = 12;

pub(crate) fn copy() -> Workspace {
    Workspace::of_framework("Orders.tst")
}

#[track_caller]
pub(crate) fn all_pass(said: Said, workspace: &Workspace) {
    let count = workspace.path("TestCases").read_dir().unwrap().count();
    assert!(count >= FEWEST_TESTS);
    said.assert(0, &[&format!("## {count} ODT replayed, 0 KO.")]);
    assert!(!said.text.contains("warning"), "{}", said.text);
}

/// The password that the scripts export.
pub(crate) fn password(workspace: &Workspace) -> String {
    let script = workspace.read("TestCases/EmptySignIn.sh");
    let (_, rest) = script.split_once("DACAPO_SECRET_PASSWORD=").unwrap();
    rest.lines().next().unwrap().to_owned()
}
