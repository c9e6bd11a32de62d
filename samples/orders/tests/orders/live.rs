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

    workspace.run("-s EmptySignIn").assert(0, &[]);
    let drift = ["\"List\"", ".due", "2026-12-23", "2026-12-24"];
    workspace.run("-s EmptySignIn --live").assert(20, &drift);
    workspace
        .run("-s EmptySignIn --live --update")
        .assert(0, &[]);
    workspace.run("-s EmptySignIn --live").assert(0, &[]);
    workspace.run("-s EmptySignIn").assert(0, &[]);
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

    let said = workspace.run("-s EmptySignIn --live");
    said.assert(20, &["has drifted", "1 KO"]);
}

#[test]
fn an_unknown_user_is_refused() {
    let workspace = suite::copy();
    let steps = "type Orders/SignIn/User bob\n\
        type Orders/SignIn/Password '${DACAPO_SECRET_PASSWORD}'\n\
        answer Orders/SignIn ok\n\
        check Orders/SignIn/Notice text is 'The user name or the password is wrong.'\n\
        include SignIn\n\
        close Orders\n";
    workspace.write("InputData/Bob.rec/capture.steps", steps);
    workspace.write("TestCases/Bob.sh", workspace.read("TestCases/Search.sh"));
    workspace.run("-s Bob --live --update").assert(0, &[]);
    assert!(
        workspace
            .read("InputData/Bob.rec/capture.answers")
            .contains("403")
    );
    workspace.run("-s Bob").assert(0, &[]);
}
