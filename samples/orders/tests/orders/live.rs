//! `mkodt --live`, against the real server.

use crate::suite::{self, all_pass};

const SHARED_SCRIPT: &str = "InputData/run_orders.sh";

#[test]
fn the_real_server_gives_the_stored_answers() {
    let workspace = suite::copy();
    all_pass(workspace.run("-a --live"), &workspace);
}

#[test]
fn a_server_that_has_drifted_fails_until_the_answers_are_refreshed() {
    let workspace = suite::copy();
    let script = workspace.read(SHARED_SCRIPT);
    workspace.write(SHARED_SCRIPT, script.replace("2027-01-01", "2027-01-02"));

    workspace.run("-s SignIn").assert(0, &[]);
    let drift = ["\"List\"", ".due", "2026-12-23", "2026-12-24"];
    workspace.run("-s SignIn --live").assert(20, &drift);
    workspace.run("-s SignIn --live --update").assert(0, &[]);
    workspace.run("-s SignIn --live").assert(0, &[]);
    workspace.run("-s SignIn").assert(0, &[]);
}

#[test]
fn an_expected_difference_does_not_excuse_drift() {
    let workspace = suite::copy();
    let script = workspace.read(SHARED_SCRIPT);
    let drifted = script.replace("2027-01-01", "2027-01-02");
    workspace.write(
        SHARED_SCRIPT,
        format!("SetOdtParam expect_code=20\n{drifted}"),
    );

    let said = workspace.run("-s SignIn --live");
    said.assert(20, &["has drifted", "1 KO"]);
}
