//! Tests that misbehave on purpose.

use std::fs;
use std::os::unix::fs::symlink;

use rustix::process::{Pid, Signal, kill_process};

use crate::workspace::Workspace;

/// Leaves two children, of which one has a session of its own and no output, and notes their
/// numbers.
const LITTER: &str = r#"sleep 600 & echo $! >> "$WSROOT/pids"
setsid sleep 600 >/dev/null 2>&1 & echo $! >> "$WSROOT/pids""#;
const MEBIBYTE: usize = 1 << 20;

#[track_caller]
fn assert_no_litter_survives(workspace: &Workspace) {
    let pids = workspace.read("pids");
    assert!(pids.lines().count() >= 2);
    for pid in pids.lines() {
        let command_line = fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default();
        assert!(!command_line.starts_with(b"sleep"), "{pid} is alive");
    }
}

#[test]
fn no_faulty_test_harms_another_or_leaves_a_process() {
    let deaf =
        format!("trap '' TERM\n{LITTER}\nSetOdtParam max_time=0.3s\nwhile :; do sleep 1; done");
    let workspace = Workspace::new(&[
        ("Deaf", &deaf),
        ("Litter", LITTER),
        ("Flood", "yes 0123456789 | head -c 30000000; echo the end"),
        ("Missing", "no-such-program"),
        ("Suicide", "kill -9 0"),
        ("Good", "true"),
    ]);
    workspace.write("F.tst/FunctionTests/TestCases/Unreadable.sh", b"\xff\xff");

    let (code, said) = workspace.run("-a -q");
    let verdicts = [
        ("Deaf", "code 99"),
        ("Litter", "OK"),
        ("Flood", "OK"),
        ("Missing", "code 127"),
        ("Suicide", "code 137"),
        ("Good", "OK"),
        ("Unreadable", "UTF-8"),
    ];
    for (name, verdict) in verdicts {
        let id = format!("F/{name} ");
        let is_its_verdict = |line: &str| line.contains(&id) && line.contains(verdict);
        assert!(said.lines().any(is_its_verdict), "{name}: {said}");
    }
    assert_eq!(code, 4);
    assert_no_litter_survives(&workspace);

    let flood = workspace.read("F.tst/FunctionTests/Output/Flood.traces");
    assert!(flood.len() < 17 * MEBIBYTE);
    assert!(flood.ends_with("the end\n"));
}

#[test]
fn a_signal_ends_the_children_and_the_reports_are_still_written() {
    let waiting = format!("{LITTER}\ntouch \"$WSROOT/ready\"; wait");
    for signal in [Signal::INT, Signal::TERM] {
        let workspace = Workspace::new(&[("A", "true"), ("B", &waiting), ("C", "true")]);
        let mut mkodt = workspace.start(&mut workspace.command("-a -j1 -xml"));
        kill_process(Pid::from_child(&mkodt), signal).unwrap();
        assert_eq!(mkodt.wait().unwrap().code(), Some(130));
        assert_no_litter_survives(&workspace);
        let junit = workspace.read("TestResults.xml");
        assert!(junit.contains(r#"tests="3" failures="0" errors="1" skipped="1""#));
    }
}

#[test]
fn a_full_disk_or_an_unwritable_folder_is_a_clear_error() {
    let workspace = Workspace::new(&[("T", "echo words")]);
    workspace.write("file", "");
    fs::create_dir_all(workspace.path("full/F")).unwrap();
    symlink("/dev/full", workspace.path("full/F/T.traces")).unwrap();
    for (arguments, words) in [
        ("-s T -o file/out", "cannot write file/out"),
        ("-s T --junit file/junit.xml", "cannot write file/junit.xml"),
        ("-s T -o full", "No space left"),
    ] {
        let (code, said) = workspace.run(arguments);
        assert_eq!(code, 1, "{said}");
        assert!(said.contains(words), "{said}");
    }
}
