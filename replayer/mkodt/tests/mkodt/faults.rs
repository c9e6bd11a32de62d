//! Tests that misbehave on purpose.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::workspace::Workspace;

/// Leaves two children, of which one has a session of its own and no output, and notes their numbers.
const LITTER: &str = r#"sleep 600 & echo $! >> "$WSROOT/pids"
setsid sleep 600 >/dev/null 2>&1 & echo $! >> "$WSROOT/pids""#;

fn survivors(workspace: &Workspace) -> Vec<String> {
    let pids = workspace.read("pids");
    assert!(pids.lines().count() >= 2);
    let is_alive = |pid: &&str| {
        fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|words| words.starts_with(b"sleep"))
    };
    pids.lines().filter(is_alive).map(str::to_owned).collect()
}

#[test]
fn no_faulty_test_harms_another_or_leaves_a_process() {
    let workspace = Workspace::new(&[
        (
            "Deaf",
            &format!(
                "trap '' TERM\n{LITTER}\nSetOdtParam max_time=0.3s\nwhile :; do sleep 1; done"
            ),
        ),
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
        assert!(
            said.lines()
                .any(|line| line.contains(&format!("F/{name} ")) && line.contains(verdict)),
            "{name}: {said}"
        );
    }
    assert_eq!((code, survivors(&workspace)), (4, vec![]));
    let flood = workspace.read("F.tst/FunctionTests/Output/Flood.traces");
    assert!(flood.len() < 17 << 20 && flood.ends_with("the end\n"));
}

#[test]
fn a_signal_ends_the_children_and_the_reports_are_still_written() {
    for signal in [Signal::INT, Signal::TERM] {
        let workspace = Workspace::new(&[
            ("A", "true"),
            ("B", &format!("{LITTER}\ntouch \"$WSROOT/ready\"; wait")),
            ("C", "true"),
        ]);
        let mut mkodt = workspace
            .command("-a -j1 -xml")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !workspace.path("ready").exists() {
            assert!(mkodt.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&mkodt), signal).unwrap();
        assert_eq!(
            (mkodt.wait().unwrap().code(), survivors(&workspace)),
            (Some(130), vec![])
        );
        assert!(
            workspace
                .read("TestResults.xml")
                .contains(r#"tests="3" failures="0" errors="0" skipped="2""#)
        );
    }
}

#[test]
fn a_full_disk_or_an_unwritable_folder_is_a_clear_error() {
    let workspace = Workspace::new(&[("T", "echo words")]);
    workspace.write("file", "");
    for (arguments, words) in [
        ("-s T -o file/out", "cannot empty"),
        ("-s T --junit file/junit.xml", "cannot write file/junit.xml"),
    ] {
        let (code, said) = workspace.run(arguments);
        assert!(code == 1 && said.contains(words), "{said}");
    }
    fs::create_dir_all(workspace.path("full/F")).unwrap();
    std::os::unix::fs::symlink("/dev/full", workspace.path("full/F/T.traces")).unwrap();
    let (code, said) = workspace.run("-s T -o full");
    assert!(code == 1 && said.contains("No space left"), "{said}");
}
