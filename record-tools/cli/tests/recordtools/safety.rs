//! An edit loses nothing: not a comment, not another edit, and not to Ctrl-C or a full disk.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use dacapo_store::{Operation, Transaction, undo};
use nix::sys::signal::{SIGINT, kill};
use nix::unistd::Pid;

use crate::command::PROGRAM;
use crate::tree::{EFFECTS, Tree, step};

const RECORD: &str = "InputData/A.rec/capture.rec";
const BASELINE: &str = "OutputRef/A.effects";

#[test]
fn comments_follow_an_edit_and_a_copy_and_an_undo_brings_back_every_byte() {
    let tree = Tree::new();
    let commented = EFFECTS.replace("[CR2]", "# Must be 2\n[CR2]");
    tree.write(BASELINE, &commented);
    let record = fs::read(tree.path(RECORD)).unwrap();

    tree.succeed("-ChangeSubPath Add Sum InputData/A.rec --in-place");
    tree.succeed("-Delete CR2 InputData/A.rec -d InputData/N.rec");
    assert!(tree.read(BASELINE).contains("# Must be 2\n[CR2]"));
    assert!(tree.read("OutputRef/N.effects").contains("# Must be 2"));

    undo(&tree.path(""), None).unwrap();
    assert!(!tree.path("InputData/N.rec").exists());
    assert!(tree.read(BASELINE).contains("Sum"));
    undo(&tree.path(""), None).unwrap();
    assert_eq!(tree.read(BASELINE), commented);
    assert_eq!(fs::read(tree.path(RECORD)).unwrap(), record);
}

#[test]
fn a_record_that_two_scenarios_share_is_edited_once_and_a_copy_keeps_modes() {
    let tree = Tree::new();
    let link = tree.path("InputData/B.rec/capture.rec");
    fs::remove_file(&link).unwrap();
    symlink("../A.rec/capture.rec", &link).unwrap();
    tree.succeed("-ChangeSubPath Add Add/Inner . --in-place");
    assert!(link.is_symlink());
    let text = tree.succeed("-Describe --full InputData/B.rec");
    assert!(text.contains("~W/Add/Inner/ "), "{text}");

    let runnable = fs::Permissions::from_mode(0o750);
    fs::set_permissions(tree.path("TestCases/A.sh"), runnable).unwrap();
    tree.succeed("-ChangeSubPath Add Sum . -d Copy");
    let copy = tree.path("Copy/TestCases/A.sh").metadata().unwrap();
    assert_eq!(copy.permissions().mode() & 0o777, 0o750);
}

#[test]
fn the_baseline_of_a_scenario_that_is_a_link_follows_an_edit_of_the_tree() {
    let tree = Tree::new();
    symlink("A.rec", tree.path("InputData/L.rec")).unwrap();
    tree.write("OutputRef/L.effects", EFFECTS);
    tree.succeed("-ChangeSubPath Add Sum InputData/.. --in-place");
    assert!(tree.read(BASELINE).contains("W/Sum"));
    assert_eq!(tree.read("OutputRef/L.effects"), tree.read(BASELINE));
}

#[cfg(target_os = "linux")]
#[test]
fn an_edit_whose_summary_cannot_be_printed_says_that_it_was_made() {
    let tree = Tree::new();
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = Command::new(PROGRAM)
        .args(["-ChangeSubPath", "Add", "Sum", RECORD, "--in-place"])
        .current_dir(tree.path(""))
        .stdout(full)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("was carried out"));
    assert!(tree.read(BASELINE).contains("W/Sum"));
}

#[test]
fn an_edit_waits_for_another_and_then_reads_what_that_wrote() {
    let tree = Tree::new();
    let operation = Operation::unkept();
    let mut first = Transaction::begin(&operation, &[tree.path(RECORD)]).unwrap();
    let mut second = Command::new(PROGRAM)
        .args(["-ChangeSubPath", "AddAll", "All", RECORD, "--in-place"])
        .current_dir(tree.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(second.stderr.take().unwrap()).lines();
    assert!(said.next().unwrap().unwrap().contains("waiting"));

    // Only B's record has a step that the second edit matches.
    let other = tree.path("InputData/B.rec/capture.rec");
    first.copy(&other, &tree.path(RECORD)).unwrap();
    first.commit().unwrap();
    assert!(second.wait().unwrap().success());
}

#[test]
fn ctrl_c_leaves_every_file_as_it_was_and_no_other() {
    let tree = Tree::new();
    tree.record("Long", (0..5000).map(|_| step("W/Add", "Push", &[])));
    let xml = crate::command::run(&tree.path(""), "-Check InputData/Long.rec").output;
    let before = tree.contents();
    let mut import = Command::new(PROGRAM)
        .args(["-Import", "/dev/stdin", "-d", RECORD, "--in-place"])
        .current_dir(tree.path(""))
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();

    // This is more than a pipe holds, so the new record is half written by the time it returns.
    let mut input = import.stdin.take().unwrap();
    input.write_all(&xml.as_bytes()[..xml.len() / 2]).unwrap();
    assert_ne!(tree.contents(), before);
    kill(Pid::from_raw(import.id() as i32), SIGINT).unwrap();
    // More steps follow for as long as it reads them.
    let start = xml.find("<Interaction ").unwrap();
    let end = xml.find("</Interactions>").unwrap();
    let mut rest = &xml.as_bytes()[xml.len() / 2..end];
    while input.write_all(rest).is_ok() {
        rest = &xml.as_bytes()[start..end];
    }
    assert_eq!(import.wait().unwrap().code(), Some(130));
    assert_eq!(tree.contents(), before);
}

#[test]
fn a_file_that_does_not_fit_on_the_disk_leaves_every_file_as_it_was_and_no_other() {
    let tree = Tree::new();
    tree.record("Long", (0..5000).map(|_| step("W/Add", "Push", &[])));
    let before = tree.contents();
    for destination in ["--in-place", "-d Deep/Copy"] {
        let script = format!(r#"ulimit -f 8; exec "$0" -ChangeSubPath Add Sum . {destination}"#);
        let mut shell = Command::new("sh");
        let shell = shell
            .args(["-c", &script, PROGRAM])
            .current_dir(tree.path(""));
        let output = shell.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{said}");
        assert!(said.contains("Long.rec"), "{said}");
        assert_eq!(tree.contents(), before);
    }
}
