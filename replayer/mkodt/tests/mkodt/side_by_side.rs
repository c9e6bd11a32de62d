//! A run beside another run, and beside the user's own files.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::workspace::{PAUSE, Workspace, finish};

/// A test that passes only if its own file says `good`. It waits in between if `SLOW` is set.
fn checking_its_own_file() -> String {
    format!("echo $BUILD > got\nif [ -n \"$SLOW\" ]; then {PAUSE}\nfi\ngrep good got")
}

#[test]
fn two_runs_at_once_share_no_outputs_and_no_reports() {
    let workspace = Workspace::new(&[("T", &checking_its_own_file())]);
    let mut broken = workspace.command("-s T -xml");
    let mut broken = workspace.start(broken.env("BUILD", "broken").env("SLOW", "1"));

    let (code, said) = finish(workspace.command("-s T -xml -q").env("BUILD", "good"));
    assert_eq!(code, 0, "{said}");
    assert!(said.contains("in use by another run"), "{said}");
    assert!(workspace.is_green("TestResults.run2.xml"));
    assert!(!workspace.is_green("TestResults.xml"));

    workspace.write("go", "");
    assert_eq!(broken.wait().unwrap().code(), Some(1));
    let outputs = "F.tst/FunctionTests/Output";
    assert_eq!(workspace.read(&format!("{outputs}/T/got")), "broken\n");
    assert_eq!(workspace.read(&format!("{outputs}/T%run2/got")), "good\n");

    // Whatever gathers `TestResults*` tomorrow must not find today's second report.
    assert_eq!(workspace.code("-s T -xml"), 1);
    assert!(!workspace.path("TestResults.run2.xml").exists());
    assert!(!workspace.path("TestResults.run2.json").exists());
}

#[test]
fn a_run_that_ends_later_keeps_the_failures_of_the_one_beside_it() {
    let workspace = Workspace::new(&[("T", &checking_its_own_file()), ("U", "false")]);
    let mut good = workspace.command("-s T");
    let mut good = workspace.start(good.env("BUILD", "good").env("SLOW", "1"));
    assert_eq!(workspace.code("-a"), 2);

    workspace.write("go", "");
    assert!(good.wait().unwrap().success());
    assert_eq!(workspace.list("--failed"), "F/T F/U");
}

#[test]
fn a_pass_in_another_way_does_not_undo_a_failure() {
    let workspace = Workspace::new(&[("T", r#"test -n "$PASS""#)]);
    workspace.write("F.tst/FunctionTests/SwitchTestCases/T.sh", "true");
    let pass = |arguments| {
        let (code, said) = finish(workspace.command(arguments).env("PASS", "1"));
        assert_eq!(code, 0, "{said}");
    };
    assert_eq!(workspace.code("-a"), 1);
    for arguments in ["-S", "-a --input view", "-a --record other.rec"] {
        pass(arguments);
        assert_eq!(workspace.list("--failed"), "F/T", "{arguments}");
    }

    assert_eq!(workspace.code("-a --strict"), 1);
    pass("-a");
    assert_eq!(workspace.list("--failed"), "F/T");
    let (_, said) = finish(workspace.command("--failed -q").env("PASS", "1"));
    assert!(said.contains("F/T failed with another choice of"), "{said}");
    pass("--failed --strict");
    assert_eq!(workspace.code("--failed"), 2);
}

#[test]
fn a_run_that_is_killed_remembers_the_failures_that_it_has_shown() {
    let waits = r#"until [ -e "$WSROOT/.mkodt/failures.jsonl" ]; do sleep 0.02; done"#;
    let workspace = Workspace::new(&[
        ("A", r#"test -n "$PASS""#),
        ("B", &format!("{waits}\nsleep 0.1\n{PAUSE}")),
    ]);
    let mut run = workspace.start(&mut workspace.command("-a -j2"));
    run.kill().unwrap();
    run.wait().unwrap();
    workspace.write("go", "");
    assert_eq!(workspace.list("--failed"), "F/A");

    finish(workspace.command("--failed").env("PASS", "1"));
    assert_eq!(workspace.code("--failed"), 2);
}

#[test]
fn a_skip_or_a_pass_under_a_filter_does_not_undo_a_failure() {
    let script = r#"test -z "$SKIP" || SetOdtParam Replay_Unix=NO
        SetOdtParam TYPE=STEPS; counter; test -n "$PASS""#;
    let workspace = Workspace::new(&[("T", script)]);
    assert_eq!(workspace.code("-a"), 1);
    for variable in ["SKIP", "DEVICE_RUNNERS_FILTER"] {
        let mut command = workspace.command("-a");
        let (code, said) = finish(command.env("PASS", "1").env(variable, "zero"));
        assert_eq!(code, 0, "{said}");
        assert_eq!(workspace.list("--failed"), "F/T", "{variable}");
    }
}

#[test]
fn a_report_does_not_replace_a_file_that_tests_read() {
    let workspace = Workspace::new(&[("T", "true")]);
    for file in [
        "list",
        "F.tst/FunctionTests/TestCases/T.sh",
        "F.tst/FunctionTests/OutputRef/plate.json",
        "elsewhere/capture.rec",
    ] {
        workspace.write(file, "T");
        let (code, said) = workspace.run(&format!("-l list --junit {file}"));
        assert_eq!(code, 2, "{said}");
        assert!(said.contains("is not written over"), "{said}");
        assert_eq!(workspace.read(file), "T");
    }
}

#[test]
fn a_record_in_the_working_folder_is_refused_and_kept() {
    let workspace = Workspace::new(&[("T", "true")]);
    let record = "F.tst/FunctionTests/Output/T/x.rec";
    workspace.write(record, "mine");
    assert_eq!(workspace.code(&format!("-s T --record {record}")), 2);
    assert_eq!(workspace.read(record), "mine");
}

#[test]
fn a_folder_that_mkodt_did_not_make_is_left_alone() {
    let workspace = Workspace::new(&[("src", "test ! -e main.rs && touch made")]);
    workspace.write("F/src/main.rs", "mine");
    symlink(
        workspace.path("F"),
        workspace.path("F.tst/FunctionTests/Output"),
    )
    .unwrap();
    for arguments in ["-a -o .", "-a -o .", "-a"] {
        let (code, said) = workspace.run(arguments);
        assert_eq!(code, 0, "{said}");
        assert!(said.contains("was not made by mkodt"), "{said}");
        assert_eq!(workspace.read("F/src/main.rs"), "mine");
        assert!(workspace.path("F/src%run2/made").exists());
    }
}

#[test]
fn what_a_test_left_read_only_is_removed_and_no_link_is_followed() {
    let script = r#"test ! -e a && mkdir -p a/b && touch a/b/file && ln -s "$WSROOT/mine" a/link \
        && chmod 0 a/b && chmod 555 a"#;
    let workspace = Workspace::new(&[("T", script)]);
    workspace.write("mine/file", "mine");
    let mode = || {
        fs::metadata(workspace.path("mine"))
            .unwrap()
            .permissions()
            .mode()
    };
    let mode_before = mode();
    assert_eq!(workspace.code("-s T"), 0);
    assert_eq!(workspace.code("-s T"), 0);
    assert_eq!(workspace.read("mine/file"), "mine");
    assert_eq!(mode(), mode_before);

    // The workspace can be removed only when the last run has left nothing.
    workspace.write("F.tst/FunctionTests/TestCases/T.sh", "true");
    assert_eq!(workspace.code("-s T"), 0);
}
