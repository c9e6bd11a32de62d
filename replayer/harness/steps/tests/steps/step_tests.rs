//! Step tests, through the suites of `drills` and of sketcher.

use std::process::Command;

use dacapo_testing::desktop::{Desktop, Running};
use dacapo_testing::workspace::{Said, Workspace, program, samples};

const DRILLS: &str = "SetOdtParam TYPE=STEPS\nSetOdtParam max_time=60s\ndrills\n";

/// What `mkodt` said, and the workspace.
fn drill(script: &str, filter: &str) -> (Said, Workspace) {
    let workspace = Workspace::new(script);
    (
        workspace
            .command("-a -xml")
            .env("DEVICE_RUNNERS_FILTER", filter)
            .output()
            .unwrap()
            .into(),
        workspace,
    )
}

fn trail(workspace: &Workspace) -> String {
    workspace
        .read("Output/T.traces")
        .lines()
        .filter_map(|line| line.strip_prefix("trail "))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_failure_ends_its_stage_and_only_main_unwinds() {
    let (said, workspace) = drill(DRILLS, "unwinding.");
    // One macro defines them all, so they run by name.
    let tests = [
        "up polled polled last down",
        "up polled down down2",
        "up",
        "up polled polled last down down2",
    ];
    assert_eq!(trail(&workspace), format!("open {} close", tests.join(" ")));
    said.assert(
        3,
        &[
            "3 of its 4 cases failed",
            "OK    drills/Unwinding.Passes",
            "code 101: last has failed",
            "in the Main step `last`",
        ],
    );
    assert!(!said.text.contains("down has failed"));
    workspace.assert_junit(
        "TestResults.xml",
        &[
            r#"tests="4" failures="3" errors="0""#,
            r#"name="T/Unwinding.InSetup""#,
        ],
    );
}

#[test]
fn the_tests_of_a_suite_whose_setup_fails_are_errors() {
    let (said, workspace) = drill(&format!("{DRILLS}true"), "Broken");
    said.assert(1, &["there is no licence"]);
    assert_eq!(trail(&workspace), "");
    workspace.assert_junit("TestResults.xml", &[r#"tests="1" failures="0" errors="1""#]);
}

#[test]
fn a_steps_own_timeout_beats_its_tests() {
    drill(DRILLS, "timeouts").0.assert(
        2,
        &[
            "`polls_for_ever` timed out",
            "within 0.02 s",
            "`endless` timed out",
            "within 1.005 s",
        ],
    );
}

#[test]
fn steps_act_as_a_person_could() {
    let (said, workspace) = drill(DRILLS, "acting");
    said.assert(0, &["acting.on_nodes", "SKIP  drills/acting.skips"]);
    workspace.assert_junit(
        "TestResults.xml",
        &[
            r#"tests="3""#,
            r#"<skipped message="there is no printer"/>"#,
        ],
    );
    drill(DRILLS, "refused").0.assert(
        3,
        &["CATCommand not found", "code 6", "that it is disabled"],
    );
}

#[test]
fn a_test_that_dies_or_hangs_is_named_and_earlier_results_are_kept() {
    let first = "OK    drills/fatal.first";
    drill(&format!("{DRILLS}true"), "first;aborts")
        .0
        .assert(1, &[first, "KO    drills/fatal.aborts", "died"]);
    drill(DRILLS, "first;blocks")
        .0
        .assert(99, &[first, "`blocks` timed out", "it never returned"]);
    drill(&DRILLS.replace("60s", "5s"), "first;hangs")
        .0
        .assert(99, &[first, "KO    drills/fatal.hangs"]);
}

#[test]
fn what_goes_wrong_after_the_last_step_fails_as_at_the_end_of_a_replay() {
    for (test, words) in [
        ("a_cancelled_job", "the job has crashed"),
        ("a_job_before_a_restart", "the job has crashed"),
        ("a_crashed_call", "the call has crashed"),
        ("a_leaked_session", "code 100: a session is still open"),
    ] {
        let failed = format!("KO    drills/leftovers.{test}");
        drill(DRILLS, test).0.assert(1, &[&failed, words]);
    }
    let (said, _) = drill(DRILLS, "an_endless_call");
    said.assert(0, &["warning", r#"the call "Wait" was still running"#]);
    drill(DRILLS, "leftovers.sound").0.assert(0, &[]);
}

#[test]
fn a_jobs_panic_fails_one_test_and_a_later_test_may_wait_for_a_job() {
    let (said, _) = drill(DRILLS, "sharing.");
    said.assert(
        1,
        &["1 of its 3 cases failed", "KO    drills/sharing.Culprit"],
    );
}

#[test]
fn a_fault_fails_a_test_that_only_looks() {
    let script = "SetOdtParam TYPE=STEPS\nTWINS=1 drills";
    let (said, _) = drill(script, "fatal.first");
    said.assert(1, &["KO    drills/fatal.first", "Twin"]);
}

#[test]
fn a_password_that_is_part_of_a_tests_name_does_not_lose_its_result() {
    drill(DRILLS, "as_admin").0.assert(0, &["0 KO"]);
}

#[test]
fn running_no_step_test_fails() {
    drill(DRILLS, "nothing")
        .0
        .assert(1, &["there is no step test to run"]);
    drill("SetOdtParam type=steps\ntrue", "")
        .0
        .assert(1, &["no step test ran"]);
}

#[test]
fn a_filter_that_cannot_be_read_fails() {
    let (said, _) = drill(DRILLS, "(acting");
    said.assert(1, &["a bracket is not closed"]);
}

#[test]
fn a_filter_left_in_the_shell_and_a_part_that_matches_nothing_are_warned_of() {
    let workspace = Workspace::new(DRILLS);
    let mut command = workspace.command("-a -q");
    command.env("DEVICE_RUNNERS_FILTER", "acting&Name!=skips|refuzed");
    Said::from(command.output().unwrap()).assert(
        0,
        &[
            "warning: DEVICE_RUNNERS_FILTER is set",
            "warning: `refuzed` in the filter",
        ],
    );
}

#[test]
fn the_variable_alone_lists_them() {
    let said: Said = Command::new(program("drills"))
        .env("DEVICE_RUNNERS_AUTORUN", "list")
        .output()
        .unwrap()
        .into();
    said.assert(
        0,
        &["acting.on_nodes\nacting.after_the_end\n", "fatal.blocks"],
    );
}

#[test]
fn the_manuals_example_passes() {
    let (_, code) = include_str!("../../../../../samples/src/bin/counter.rs")
        .split_once("\n\n")
        .unwrap();
    assert!(include_str!("../../../../../docs/step-tests.md").contains(code));
    drill("SetOdtParam TYPE=STEPS\ncounter", "")
        .0
        .assert(0, &["counter.starts_at_zero", "counter.CountsToThree"]);
}

#[test]
fn they_run_on_screen_too() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(DRILLS);
    let mut command = workspace.command("-a --headed");
    let said = Running::start(
        command
            .env("DISPLAY", &desktop.display)
            .env("DEVICE_RUNNERS_FILTER", "acting;Passes"),
    )
    .finish();
    said.assert(
        0,
        &[
            "OK    drills/acting.after_the_end",
            "OK    drills/Unwinding.Passes",
        ],
    );
}

#[test]
fn one_report_holds_records_step_tests_and_tux_cases() {
    let workspace = Workspace::new("");
    let mut command = workspace.command("-a -xml -html -o . -d");
    Said::from(command.arg(samples()).output().unwrap()).assert(0, &["0 KO"]);
    let cases = [
        r#"name="DrawShapes""#,
        "SketcherSteps/step_tests.the_recorded_circle_is_centred_in_the_rectangle",
        "SketcherSteps/WithALine.Export",
        "RustSkeleton/12 Numbers/The same on four threads",
        "CSkeleton/20 The file of -c can be read",
    ];
    workspace.assert_junit("TestResults.xml", &cases);
    assert!(
        std::fs::read_to_string(workspace.root().join("TestResults.html"))
            .unwrap()
            .contains("WithALine.Export")
    );
}
