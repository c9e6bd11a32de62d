//! A program of tests that cannot run them says so, whatever its script does with the exit code.

use dacapo_testing::steps::push;
use dacapo_testing::workspace::Workspace;

const STEPS: &str = "SetOdtParam TYPE=STEPS";

#[test]
fn step_tests_that_cannot_start_fail_a_script_that_goes_on() {
    for (command, words) in [
        ("probe", "there is no step test to run"),
        ("DEVICE_RUNNERS_FILTER='(' drills", "cannot read the filter"),
        ("DACAPO_REQUEST=nonsense drills", "(the run)"),
    ] {
        let workspace = Workspace::new(&format!("{STEPS}\n{command}\ncounter"));
        workspace.run("-s T -xml").assert(1, &[words]);
        workspace.assert_junit("TestResults.xml", &[r#"errors="1""#]);
    }
}

#[test]
fn a_filter_that_serves_only_one_of_two_programs_warns() {
    let workspace = Workspace::new(&format!("{STEPS}\ndrills\ncounter"));
    let said = workspace.shell("DEVICE_RUNNERS_FILTER=starts_at_zero mkodt -s T -q");
    said.assert(0, &["the filter picks no step test of drills"]);
}

#[test]
fn a_replay_does_not_stand_for_the_step_tests_that_were_asked_for() {
    let script = format!("{STEPS}\nSetOdtParam TYPE=RECORD\nprobe");
    let workspace = Workspace::with_record(&script, &[push("Quit")]);
    workspace.run("-s T -q").assert(0, &["no step test ran"]);
}

#[test]
fn a_listener_hears_of_a_program_that_cannot_start() {
    for (first, words) in [("probe", "no step test"), ("tux -s gone", "gone")] {
        let command = format!("mkodt device test --port 0 --app /bin/sh -- -c '{first}; counter'");
        Workspace::new("").shell(&command).assert(1, &[words]);
    }
}

#[test]
fn a_runner_that_cannot_start_fails_a_script_that_goes_on() {
    for (command, words) in [
        ("tux -s renamed.suite", "renamed.suite"),
        ("tux -d any -x1O", "expected an ID"),
        ("mkodt device test --port 0 --app not-built", "not-built"),
        ("mkodt listen --nonsense", "--nonsense"),
    ] {
        let workspace = Workspace::new(&format!("{command} | cat"));
        workspace.run("-s T -xml").assert(1, &[words]);
        workspace.assert_junit("TestResults.xml", &[r#"errors="1""#]);
    }
    let questions = "tux -d absent -l; tux -d absent -z; tux -h; mkodt listen -h";
    Workspace::new(questions).run("-s T").assert(0, &[]);
}

#[test]
fn a_listener_that_the_script_does_not_wait_for_is_an_error() {
    let script = "mkodt listen --port 0 >log &\nuntil grep Listening log; do sleep 0.02; done";
    Workspace::new(script).run("-s T").assert(1, &["(the run)"]);
}

#[test]
fn a_free_tag_ends_a_mode_only_once_that_was_used() {
    let script = "SetOdtParam TYPE=RECORD\nSetOdtParam TYPE=smoke\nprobe | cat";
    let workspace = Workspace::with_record(script, &[push("Crash"), push("Quit")]);
    workspace.run("-s T").assert(101, &[]);

    let script = "SetOdtParam TYPE=REPORT TYPE=RECORD\nprobe\n\
        SetOdtParam TYPE=smoke\ntest -z \"$CATRECORDREPLAY\"";
    let said = Workspace::with_record(script, &[push("Quit")]).run("-s T");
    said.assert(0, &[]);
    assert!(!said.text.contains("warning"), "{}", said.text);
}
