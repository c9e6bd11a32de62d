//! The sign-in is one part, which is changed, captured from and explored from.

use dacapo_testing::desktop::{Desktop, await_step, wait_for};

use crate::suite::{self, all_pass, password};

const PART: &str = "InputData/SignIn.rec/capture.steps";

#[test]
fn no_scenario_signs_in_by_itself() {
    let workspace = suite::copy();
    let said = workspace.shell("cd */*/InputData; grep -l SignIn/Password */capture.steps");
    assert_eq!(said.text, "SignIn.rec/capture.steps\n");
    let said = workspace.shell("cd */*/InputData; grep -l '\"user\"' */capture.answers");
    assert_eq!(said.text, "SignIn.rec/capture.answers\n");
}

#[test]
fn an_edit_of_the_part_takes_one_update() {
    let workspace = suite::copy();
    let steps = workspace.read(PART);
    workspace.write(PART, format!("type Orders/SignIn/User nobody\n{steps}"));
    workspace.run("-a").assert(13, &["SignIn:1"]);

    workspace.run("-s SignIn --update").assert(0, &[]);
    all_pass(workspace.run("-a"), &workspace);
    let said = workspace.shell("cd */*/OutputRef; grep -l nobody *");
    assert_eq!(said.text, "SignIn.effects\n");
}

#[test]
fn a_capture_goes_on_after_the_part_with_the_real_server() {
    let workspace = suite::copy();
    workspace.write("TestCases/T.sh", workspace.read("TestCases/Search.sh"));

    let desktop = Desktop::new();
    let running = desktop.mkodt(&workspace, "-s T -C --after SignIn --live");
    await_step(&workspace, "Receive the answer to \"List\"");
    let window = desktop.window("^Orders$");
    window.act("key F5");
    wait_for("the orders", || {
        let answers = workspace.read("InputData/T.rec/capture.crash.answers");
        answers.matches("answer \"List\"").count() == 2
    });
    window.act("key ctrl+q");
    running.finish().assert(0, &[]);

    let steps = workspace.read("InputData/T.rec/capture.steps");
    assert!(
        steps.starts_with("include SignIn\n") && steps.contains("Reload"),
        "{steps}"
    );
    let own = ["OutputRef/T.effects", "InputData/T.rec/capture.answers"];
    for text in own.map(|file| workspace.read(file)) {
        assert!(
            !text.contains("[SignIn:") && !text.contains("[start-up]"),
            "{text}"
        );
        assert!(!text.contains(&password(&workspace)));
    }
    all_pass(workspace.run("-a"), &workspace);
}

#[test]
fn the_explorer_reaches_every_window_with_no_server() {
    let workspace = suite::copy();
    let every_window = "in the windows Orders, Orders/Order, Orders/Problem, Orders/SignIn";
    for start in ["--after SignIn", "-s Search"] {
        let said = workspace.run(&format!("--explore {start} --seed 1"));
        said.assert(0, &[every_window, "met 0 fault(s)"]);
    }
}
