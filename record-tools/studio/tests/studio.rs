//! The scenarios of `Studio.tst`, each time in a moved checkout.

use dacapo_testing::workspace::Workspace;

const ALL_PASS: &str = "15 ODT replayed, 0 KO";

#[test]
fn the_scenarios_pass_with_no_display_directly_and_through_the_view() {
    let workspace = Workspace::of_framework("Studio.tst");
    for route in ["direct", "view"] {
        let said = workspace.run(&format!("-a --strict --input {route}"));
        said.assert(0, &[ALL_PASS]);
        assert!(!said.text.contains("warning"), "{}", said.text);
    }
}

/// This is the test of the backend: real runs, edits and clients must give the stored answers. Those
/// name the processor of the capture.
#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_real_workspace_and_a_real_client_give_the_stored_answers() {
    let workspace = Workspace::of_framework("Studio.tst");
    workspace.run("-a --live").assert(0, &[ALL_PASS]);
}

/// A live run of hand-written steps, in the demo workspace.
fn drive(prepare: &str, steps: &[&str]) {
    let workspace = Workspace::of_framework("Studio.tst");
    let script = format!(
        "SetOdtParam TYPE=RECORD\n\
         . \"$ADL_ODT_IN/run_studio.sh\"\n\
         prepare() {{\n{prepare}\n}}\n\
         run_studio"
    );
    workspace.write("TestCases/T.sh", script);
    let steps = steps.join("\n").replace("$S", "Studio/Pages/Scenarios");
    workspace.write("InputData/T.rec/capture.steps", steps + "\nclose Studio\n");
    workspace.run("-s T --live --update").assert(0, &[]);
}

#[test]
fn a_failure_of_the_night_is_read_from_its_report() {
    drive(
        "DACAPO_EVENTS= mkodt -d \"$demo\" -a -html >/dev/null",
        &[
            "select $S/Tests Demo Miscounts",
            "check $S/Source text contains 'From the report'",
            "check $S/Steps rows contains 'failed at 3'",
            "check $S/Picture pixels contains crc32",
        ],
    );
}

#[test]
fn a_step_of_a_part_is_deleted_only_after_a_question() {
    drive(
        "add_test Uses '' 'include Part' 'push Probe/Add'\n\
         printf 'push Probe/Grow\\npush Probe/Add\\n' >\"$demo/part.steps\"\n\
         recordtools -Import \"$demo/part.steps\" -d \"$home/InputData/Part.rec\"",
        &[
            "select $S/Tests Demo Uses",
            "select $S/Steps 'Push \"Grow\"'",
            "push $S/Delete",
            "answer Studio/DeleteFromPart no",
            "check $S/Steps rows count 4",
            "push $S/Delete",
            "answer Studio/DeleteFromPart yes",
            "check $S/Steps rows count 3",
        ],
    );
}

#[test]
fn a_folder_with_no_workspace_says_so_and_runs_nothing() {
    drive(
        "rm -r \"$demo/Demo.tst\"",
        &[
            "check $S/Notices text contains 'no <Framework>.tst'",
            "check $S/Run enabled is false",
        ],
    );
}

#[test]
fn a_text_with_a_slip_is_mended_and_keeps_its_line_ends() {
    drive(
        "add_test Slip '' 'push Probe/Add'\n\
         slip=\"$home/InputData/Slip.rec\"\n\
         rm \"$slip\"/capture.*\n\
         printf 'psuh Probe/Add\\r\\n' >\"$slip/capture.steps\"\n\
         trap 'printf \"close Probe\\r\\n\" | cmp - \"$slip/capture.steps\" || exit 9' EXIT",
        &[
            "select $S/Tests Demo Slip",
            "push $S/Edit",
            r"type Studio/EditSteps/Text $'close Probe\n'",
            "answer Studio/EditSteps ok",
            "check $S/Steps rows count 1",
        ],
    );
}
