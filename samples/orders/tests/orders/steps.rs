//! The text form, on an application that asks a server and has timers.

use crate::suite::{self, all_pass};

const STEPS: &str = "InputData/Written.rec/capture.steps";
const WRITTEN: &str = "\
type Orders/SignIn/User ann
type Orders/SignIn/Password ${DACAPO_SECRET_PASSWORD}
answer Orders/SignIn ok
check Orders/Table rows count 5007
type Orders/Search 'Pupil'  # The server is asked after a pause.
check Orders/Table count matches '^\\d{1,3}$'
wait 1s
close Orders
";

#[test]
fn each_scenario_passes_as_text_with_its_old_baseline_and_answers() {
    let workspace = suite::copy();
    let said = workspace.shell("recordtools -Text . --in-place");
    said.assert(0, &["Converted"]);
    all_pass(workspace.run("-a"), &workspace);
}

#[test]
fn a_hand_written_scenario_gets_its_answers_from_one_live_run() {
    let workspace = suite::copy();
    let script = workspace.read("TestCases/Search.sh");
    workspace.write("TestCases/Written.sh", format!("archive=5000\n{script}"));
    workspace.write(STEPS, WRITTEN);
    workspace.run("-s Written").assert(20, &["--live --update"]);
    workspace.run("-s Written --live --update").assert(0, &[]);

    workspace.write(STEPS, format!("note 'A new line'\n{WRITTEN}"));
    workspace.run("-s Written").assert(0, &[]);
    workspace.run("-s Written --input view").assert(0, &[]);
    workspace.write(STEPS, WRITTEN.replace("5007", "5006"));
    workspace.run("-s Written").assert(20, &["5007 line(s)"]);
}
