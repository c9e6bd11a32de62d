//! `Verify=capture`, after captures of a real window.

use std::fs;
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::Command;

use dacapo_format::Reader;
use dacapo_testing::desktop::{Desktop, await_step, wait_for};
use dacapo_testing::workspace::{Said, Workspace};

const RECORD: &str = "SetOdtParam TYPE=RECORD Check=effects\n";
const VERIFY: &str = "SetOdtParam Verify=capture\n";
/// Leaves a line for each time that the script is run.
const TALLY: &str = "echo run >>\"$WSROOT/runs\"\n";
const PASSWORD: &str = "hunter22";

fn verified(command: &str) -> Workspace {
    Workspace::new(&format!("{RECORD}{VERIFY}{command}\n"))
}

/// Types a password, pushes Go, waits until the journal has so many steps, and quits.
fn capture(workspace: &Workspace, flags: &str, steps: usize) -> Said {
    let desktop = Desktop::new();
    let running = desktop.mkodt(workspace, format!("-s T -C {flags}").trim());
    let window = desktop.window("^Unsteady$");
    window.write(PASSWORD).act("key Tab space");
    await_step(workspace, "Push \"Go\"");
    let journal = workspace.path("InputData/T.rec/capture.crash.rec");
    wait_for("the last step", || {
        Reader::open(&journal).is_ok_and(|reader| reader.flatten().count() >= steps)
    });
    window.act("key Tab space");
    running.finish()
}

#[track_caller]
fn assert_lacks(said: &Said, words: &str) {
    assert!(!said.text.contains(words), "{}", said.text);
}

fn runs(workspace: &Workspace) -> usize {
    let tally = fs::read_to_string(workspace.root().join("runs")).unwrap();
    tally.lines().count()
}

fn files_of_scenario(workspace: &Workspace) -> Vec<PathBuf> {
    let entries = workspace.path("InputData/T.rec").read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|it| it.unwrap().file_name().into()).collect();
    names.sort();
    names
}

/// A container may forbid it.
fn can_cut_off_network() -> bool {
    let mut probe = Command::new("unshare");
    probe.args(["--map-current-user", "--keep-caps", "--net", "true"]);
    probe.output().is_ok_and(|output| output.status.success())
}

#[test]
fn a_sound_capture_is_replayed_with_its_typed_password_and_its_files_are_left_alone() {
    let spoil = r#"[ -z "$CATRECORDREPLAY" ] || echo spoilt >"$ADL_ODT_IN/data.txt""#;
    let write = r#"echo "${CATRECORDREPLAY:-captured}" >mode"#;
    let workspace = verified(&format!("{TALLY}{spoil}\n{write}\nunsteady recorded"));
    workspace.write("InputData/data.txt", "mine");

    let said = capture(&workspace, "", 2);
    said.assert(0, &["checked: the new record passed"]);
    assert_lacks(&said, "warning");
    assert_lacks(&said, PASSWORD);
    assert!(runs(&workspace) > 2);
    assert_eq!(workspace.read("InputData/data.txt"), "mine");
    assert_eq!(workspace.read("Output/T/mode"), "captured\n");
    let files = ["answers", "env", "rec", "ver"].map(|it| PathBuf::from(format!("capture.{it}")));
    assert_eq!(files_of_scenario(&workspace), files);
}

#[test]
fn a_script_that_does_not_ask_for_the_check_is_run_once() {
    let workspace = Workspace::new(&format!("{RECORD}{TALLY}unsteady random\n"));
    let said = capture(&workspace, "", 2);
    said.assert(0, &["captured"]);
    assert_lacks(&said, "checked");
    assert_eq!(runs(&workspace), 1);
}

#[test]
fn each_fault_is_named_with_its_step_and_remedy_even_in_a_quiet_run() {
    for (kind, steps, words) in [
        ("date", 2, ["the baseline of CR2", "ui.date_time"]),
        ("weekday", 2, ["where it is another day", "ui.date_time"]),
        ("random", 2, ["at CR2", "ui.new_id"]),
        ("order", 2, ["at CR2", "BTreeMap"]),
        ("process", 3, ["at CR3", "ui.call"]),
    ] {
        let workspace = verified(&format!("unsteady {kind}"));
        let said = capture(&workspace, "-q", steps);
        said.assert(0, &words);
        assert_eq!(said.text.matches("likely cause").count(), 1, "{kind}");
        assert_eq!(workspace.words("capture.rec").len(), steps + 1);
    }
}

#[test]
fn a_job_that_talks_to_a_server_is_found_and_the_server_is_left_in_peace() {
    for kind in ["job", "ping", "call"] {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        server.set_nonblocking(true).unwrap();
        let address = server.local_addr().unwrap();
        let said = capture(&verified(&format!("unsteady {kind} {address}")), "", 3);
        if !can_cut_off_network() {
            said.assert(0, &["would not show on this system"]);
            continue;
        }
        if kind == "call" {
            said.assert(0, &["checked", "with no network"]);
        } else {
            said.assert(0, &["tried to use the network", "ui.call"]);
        }
        assert_eq!(server.incoming().map_while(Result::ok).count(), 1);
    }
}

#[test]
fn a_password_that_the_capture_did_not_pass_on_is_the_reason_for_no_check() {
    // So does an application of the first release behave.
    let said = capture(&verified("unset DACAPO_REDACTOR; unsteady"), "", 2);
    said.assert(0, &["was not checked", "DACAPO_SECRET_PASSWORD"]);
    assert_lacks(&said, "likely cause");
}

#[test]
fn a_capture_that_goes_on_from_a_step_is_checked_as_a_whole() {
    let workspace = verified(&format!(
        "export DACAPO_SECRET_PASSWORD={PASSWORD}\nunsteady order"
    ));
    capture(&workspace, "", 2).assert(0, &["at CR2"]);

    let desktop = Desktop::new();
    let running = desktop.mkodt(&workspace, "-s T -C --from CR1");
    await_step(&workspace, "");
    desktop.window("^Unsteady$").act("key Tab Tab space");
    running.finish().assert(0, &["captured 2", "checked"]);
}

#[test]
fn a_capture_from_an_edited_answer_is_live_and_is_told_to_update_its_baseline() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    let workspace = verified(&format!(
        "export DACAPO_SECRET_PASSWORD={PASSWORD}\nunsteady call {address}"
    ));
    capture(&workspace, "", 3).assert(0, &["checked"]);
    let file = "InputData/T.rec/capture.answers";
    let answers = workspace.read(file).replace("is up", "is busy");
    workspace.write(
        file,
        answers.replace("answer \"Ask\"", "answer \"Ask\" keep"),
    );

    let desktop = Desktop::new();
    let running = desktop.mkodt(&workspace, "-s T -C --from CR3 --live");
    await_step(&workspace, "");
    desktop.window("^Unsteady$").act("key Tab Tab space");
    let said = running.finish();
    let indented = "\n            remedy: if that is meant, run the test with --update\n";
    said.assert(0, &["--from has kept", indented, "made no recorded call"]);
    assert_lacks(&said, "older dacapo");
    workspace.run("-s T --update").assert(0, &["is busy"]);
}

#[test]
fn a_program_that_the_application_runs_is_not_told_to_capture() {
    let workspace = verified("unsteady child");
    capture(&workspace, "", 3).assert(0, &["checked"]);
    let answers = workspace.read("InputData/T.rec/capture.answers");
    assert!(answers.contains(r#""stdout": "[]\n""#), "{answers}");
}

#[test]
fn init_turns_it_on_and_a_slip_in_it_is_only_a_warning() {
    let workspace = Workspace::new("SetOdtParam Verify=captur\n");
    workspace
        .run("-s T")
        .assert(0, &["Verify=captur", "not a known"]);

    let script = "mkodt --init true; cat true.tst/*/TestCases/First.sh; mkodt -s First || true";
    let said = workspace.shell(script);
    said.assert(0, &["# After a capture", VERIFY]);
    assert_lacks(&said, "not a known");
}
