//! A script that passes without a check that it was meant to make gives a warning, even with `-q`.

use dacapo_testing::steps::push;
use dacapo_testing::workspace::Workspace;

/// That the script passes with this warning.
#[track_caller]
fn assert_warns(script: &str, words: &str) {
    let said = Workspace::new(script).run("-s T -q");
    said.assert(0, &["warning", words]);
}

#[track_caller]
fn assert_is_silent(workspace: &Workspace, arguments: &str) {
    let said = workspace.run(arguments);
    said.assert(0, &[]);
    assert!(!said.text.contains("warning"), "{}", said.text);
}

#[test]
fn step_tests_do_not_stand_for_the_replay_that_was_asked_for() {
    let script = "SetOdtParam TYPE=RECORD Check=effects\nSetOdtParam TYPE=STEPS\ncounter";
    let workspace = Workspace::with_record(script, &[push("Quit")]);
    let said = workspace.run("-s T -q");
    said.assert(0, &["TYPE=STEPS replaced TYPE=RECORD"]);

    let both = "SetOdtParam TYPE=RECORD\nprobe\nSetOdtParam TYPE=STEPS\ncounter";
    workspace.write("TestCases/T.sh", both);
    assert_is_silent(&workspace, "-s T -q");

    let script = "SetOdtParam TYPE=STEPS Check=effects\ncounter";
    assert_warns(script, "Check=effects compared nothing");
}

#[test]
fn a_parameter_that_is_given_another_value_warns() {
    let script = "SetOdtParam max_time=1\nSetOdtParam MAX_TIME=9";
    assert_warns(script, "MAX_TIME=9 replaces the earlier max_time=1");

    let repeated = "SetOdtParam max_time=1 TYPE=smoke\nSetOdtParam MAX_TIME=1 TYPE=slow";
    assert_is_silent(&Workspace::new(repeated), "-s T -q");
}

#[test]
fn a_program_that_cannot_run_or_dies_warns_behind_a_pipe_or_a_later_command() {
    let lacks_library = "echo 'int f(void) { return 0; }' | cc -shared -xc - -o libgone.so
        echo 'int f(void); int main(void) { return f(); }' | cc -xc - -L. -lgone -o check
        rm libgone.so";
    for (script, words) in [
        ("echo false >check; ./check | cat", "Permission denied"),
        ("ulimit -c 0; sh -c 'kill -SEGV $$'; true", "Segmentation"),
        (&format!("{lacks_library}\n./check | cat"), "libgone.so"),
        ("cmp a - <absent; true", "absent"),
        ("sh -c 'kill -KILL $$'; true", "was killed"),
        ("sh -c 'kill -TERM $$'; true", "was killed"),
        ("sleep 600 &\nsh -c 'kill $$'\nkill $!", "was killed"),
        ("sh -c 'kill -USR1 $$'; true", "User defined signal"),
        ("timeout 5 cmpp a b; true", "cmpp"),
        ("env cmpp a b; true", "cmpp"),
        ("echo a | xargs cmpp; true", "cmpp"),
        ("bash absent.sh; true", "absent.sh"),
    ] {
        assert_warns(script, words);
    }
}

#[test]
fn a_failure_that_a_later_command_hides_warns() {
    assert_warns("cmp a b\nSetOdtParam max_time=1", "`cmp a b` cannot fail");
    assert_warns("cmp a b\necho done", "`cmp a b` cannot fail");
    assert_warns("cmp a b | tee log", "the pipe hides its code");
    assert_warns("trap 'exit 0' EXIT\nfalse", "`trap` exits with 0");
    let script = "SetOdtParam TYPE=a\n(exit 3)\nSetODTParam TYPE=b\nSetOdtParam TYPE=c";
    assert_warns(script, "the last command exited with 3");
    for script in [
        "false || SetOdtParam max_time=1",
        "true\nSetOdtParam max_time=1",
        "set -e\nfalse && true\nSetOdtParam max_time=1\ntrue",
    ] {
        assert_is_silent(&Workspace::new(script), "-s T -q");
    }
}

#[test]
fn a_script_that_ends_its_own_program_has_no_warning() {
    let script = "sleep 600 &\nkill -9 $!\nwait $!\nkill $!\necho \"$0: done\"";
    assert_is_silent(&Workspace::new(script), "-s T -q");
}

#[test]
fn what_a_plain_shell_would_ignore_or_misread_warns() {
    for (script, words) in [
        ("#!/bin/sh -e\nfalse\ntrue", "`#!/bin/sh -e` is ignored"),
        ("#!/usr/bin/env bash\ntrue", "env bash` is ignored"),
        ("if [ 1 -eq one ]; then exit 1; fi", "[: "),
        ("if [ a === a ]; then exit 1; fi", "[: "),
        ("true &>/dev/null\nwait", "write `>FILE 2>&1`"),
    ] {
        assert_warns(script, words);
    }
    for script in [
        "#!/bin/sh\necho '&>' >log 2>&1 # &>",
        "#! /usr/bin/env sh\ncat <<END\na &> b\nEND",
    ] {
        assert_is_silent(&Workspace::new(script), "-s T -q");
    }
}

#[test]
fn a_here_document_that_swallows_the_script_warns() {
    for marker in ["  EOF", "EOF "] {
        let script = format!("cat >x <<EOF\nfoo\n{marker}\ncmp x absent");
        assert_warns(&script, "here-document of line 1 does not end at line 3");
    }
}

#[test]
fn a_test_in_the_wrong_folder_warns() {
    let nested = "B.tst/FunctionTests/TestCases/U.sh";
    for (file, words) in [
        ("SwitchTestCases/U.sh", "U.sh runs only with -S"),
        ("U.sh", "U.sh is no test"),
        ("../U.sh", "U.sh is no test"),
        (nested, "B.tst gives no tests"),
        (&format!("../{nested}"), "B.tst gives no tests"),
        (&format!("../../more/{nested}"), "B.tst gives no tests"),
    ] {
        let workspace = Workspace::new("true");
        workspace.write(file, "# U.sh\nSetOdtParam TYPE=smoke\nfalse");
        workspace.run("-a -q").assert(0, &["warning", words]);
    }
}

#[test]
fn a_helper_a_smoke_test_and_a_linked_framework_are_not_misplaced() {
    let workspace = Workspace::new(r#". "$ADL_ODT_IN/../common.sh""#);
    let linked = "../../more/B.tst/FunctionTests/TestCases/U.sh";
    for file in ["common.sh", "../build.sh", "SwitchTestCases/T.sh", linked] {
        workspace.write(file, "true");
    }
    workspace.write("InputData/data", "");
    workspace.shell("ln -s more/B.tst .").assert(0, &[]);
    assert_is_silent(&workspace, "-a -q");
}

#[test]
fn another_record_that_has_no_baseline_warns() {
    let script = "SetOdtParam TYPE=RECORD Check=effects\nprobe";
    let workspace = Workspace::with_record(script, &[push("Add"), push("Quit")]);
    let copy = "cp */FunctionTests/InputData/T.rec/capture.rec x.rec";
    workspace.shell(copy).assert(0, &[]);
    let replay = "-s T -q --record x.rec";
    let said = workspace.run(replay);
    said.assert(0, &["warning: effects were not compared"]);

    workspace.run("-s T --update").assert(0, &[]);
    let copy = "cp */FunctionTests/OutputRef/T.effects x.effects";
    workspace.shell(copy).assert(0, &[]);
    assert_is_silent(&workspace, replay);
}

#[test]
fn a_script_that_replays_another_record_than_its_own_warns() {
    let script = "SetOdtParam TYPE=RECORD\nCATRECORDREPLAY=$ADL_ODT_IN/Other.rec probe";
    let workspace = Workspace::with_record(script, &[push("Quit")]);
    let copy = "cd */FunctionTests/InputData && cp -r T.rec Other.rec";
    workspace.shell(copy).assert(0, &[]);
    let said = workspace.run("-s T -q");
    said.assert(0, &["T.rec/capture.rec was never replayed"]);

    // With no record of its own, the test shares that one.
    workspace.shell("rm -r */*/InputData/T.rec").assert(0, &[]);
    assert_is_silent(&workspace, "-s T -q");
}

#[test]
fn another_record_for_step_tests_warns() {
    let workspace = Workspace::new("SetOdtParam TYPE=STEPS\ncounter");
    let said = workspace.shell("echo garbage >x.rec && mkodt -s T -q --record x.rec");
    said.assert(0, &["x.rec was never replayed"]);
}

#[test]
fn the_reports_of_an_exploration_or_of_another_record_say_so() {
    let script = "SetOdtParam TYPE=RECORD\nprobe";
    let workspace = Workspace::with_record(script, &[push("Quit")]);
    let copy = "cp */FunctionTests/InputData/T.rec/capture.rec x.rec";
    workspace.shell(copy).assert(0, &[]);
    for (flags, mode) in [
        ("--explore --seed 1 --steps 1", "exploration"),
        ("--record x.rec", "replay of "),
    ] {
        let both = format!("mkodt -s T -xml {flags} && cat TestResults.xml");
        let property = format!(r#"<property name="mode" value="{mode}"#);
        workspace.shell(&both).assert(0, &[&property]);
    }
}
