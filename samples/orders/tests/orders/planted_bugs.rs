//! A bug in what is sent to the server, or shown, fails a replay, which shows the difference.
//!
//! The bugs are in `examples/planted.rs`. No scenario has an assertion of its own.

use std::fs;
use std::os::unix::fs::symlink;

use dacapo_testing::workspace::{Said, Workspace, program};

use crate::suite::{self, all_pass, password};

fn run_with_bug(workspace: &Workspace, bug: &str, selection: &str) -> Said {
    let folder = workspace.root().join("planted");
    fs::create_dir(&folder).unwrap();
    symlink(program("examples/planted"), folder.join("orders")).unwrap();
    workspace.shell(&format!("PLANTED_BUG={bug} mkodt -p planted {selection}"))
}

#[track_caller]
fn assert_caught(bug: &str, scenario: &str, words: &[&str]) {
    let workspace = suite::copy();
    let said = run_with_bug(&workspace, bug, &format!("-s {scenario}"));
    said.assert(20, words);
    assert!(!said.text.contains(&password(&workspace)));
}

#[test]
fn with_no_bug_the_same_program_passes() {
    let workspace = suite::copy();
    all_pass(run_with_bug(&workspace, "none", "-a"), &workspace);
}

#[test]
fn a_wrong_value() {
    assert_caught("value", "EditOrder", &["\"Save\"", ".body.quantity", "99"]);
}

#[test]
fn a_missing_field() {
    assert_caught("field", "NewOrder", &["\"Save\"", ".body.due"]);
}

#[test]
fn a_wrong_id_in_the_path() {
    let words = [".path", "/orders/a9c3f412", "/orders/3f9a1c20"];
    assert_caught("id", "DeleteAndUndo", &words);
}

#[test]
fn a_wrong_method() {
    assert_caught("method", "EditOrder", &[".method", "PUT", "POST"]);
}

#[test]
fn a_missing_parameter() {
    assert_caught("query", "Search", &[".query.status", "Open"]);
}

#[test]
fn a_missing_token() {
    assert_caught("no-token", "DeleteAndUndo", &["\"Delete\"", ".token"]);
}

#[test]
fn a_wrong_token() {
    assert_caught("wrong-token", "DeleteAndUndo", &["\"Delete\"", ".token"]);
}

#[test]
fn a_wrong_password() {
    assert_caught("password", "EmptySignIn", &["\"SignIn\"", ".body.password"]);
}

#[test]
fn a_call_sent_twice() {
    assert_caught("twice", "EditOrder", &["\"Save\" is not in the record"]);
}

#[test]
fn a_call_not_sent() {
    assert_caught(
        "unsent",
        "DeleteAndUndo",
        &["\"Delete\" of the record never came"],
    );
}

#[test]
fn a_call_sent_a_step_early() {
    assert_caught(
        "early",
        "DeleteAndUndo",
        &["\"Delete\" is not in the record"],
    );
}

#[test]
fn one_wrong_cell_among_100_000_rows() {
    let words = [r#"the cell "Item" of row 6 ("17B8D6FA") is wrong: "Pine shed""#];
    assert_caught("cell", "WorkInTable", &words);
}
