//! A test that starts as a copy of a loaded application is the test that it would have been.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use dacapo_testing::desktop::wait_for;
use dacapo_testing::workspace::{Said, Workspace, program};
use rustix::process::{Pid, Signal, kill_process};

const SCRIPT: &str = "SetOdtParam TYPE=RECORD\nWORD=plain witness one two\n";
/// With one job, these are the tests after which a command has a server.
const FIRST: [&str; 3] = ["A1", "A2", "A3"];
const IS_WARM: &str = "parent witness\n";

/// Each test tells how it was started, and then pushes its button.
fn workspace(script: &str, later: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new("");
    fs::remove_file(workspace.path("TestCases/T.sh")).unwrap();
    for (name, button) in FIRST.map(|name| (name, "Quit")).iter().chain(later) {
        workspace.write(&format!("TestCases/{name}.sh"), script);
        let steps = format!("push W/Tell\npush W/{button}\n");
        workspace.write(&format!("InputData/{name}.rec/capture.steps"), steps);
    }
    workspace
}

fn told(workspace: &Workspace, test: &str) -> String {
    workspace.read(&format!("Output/{test}.traces"))
}

#[test]
fn each_has_its_own_variables_folder_and_output() {
    let workspace = workspace(SCRIPT, &[("B", "Quit"), ("C", "Quit"), ("D", "Quit")]);
    let other = SCRIPT.replace("plain", "other");
    workspace.write("TestCases/C.sh", other);
    workspace.run("-a -j 1").assert(0, &["6 ODT replayed"]);

    for test in ["B", "D"] {
        let warm = told(&workspace, test);
        assert_eq!(warm.matches(IS_WARM).count(), 1, "{warm}");
        assert!(warm.contains(&format!("={test}\nWORD=plain\n")), "{warm}");
        let place = format!("Output/{test}\nwith [\"one\", \"two\"]");
        assert!(warm.contains(&place), "{warm}");
    }
    assert!(!told(&workspace, "A1").contains(IS_WARM));
    assert!(told(&workspace, "C").contains("WORD=other"));
}

#[test]
fn a_crash_a_panic_and_a_hang_fail_as_usual_and_spare_the_next() {
    let later = [("B", "Abort"), ("C", "Panic"), ("D", "Hang"), ("E", "Quit")];
    let script = format!("SetOdtParam max_time=3s\n{SCRIPT}");
    let verdicts = |switch: &str| {
        let workspace = workspace(&script, &later);
        let run = format!("DACAPO_WARM_START={switch} mkodt -a -j 1 -xml");
        workspace.shell(&run).assert(3, &["7 ODT replayed, 3 KO"]);
        for (test, _) in later {
            assert_eq!(told(&workspace, test).contains(IS_WARM), switch == "1");
        }
        let codes = r#"grep -o '"\(code\|verdict\)": *[^,]*' TestResults.json"#;
        workspace.shell(codes).text
    };
    let warm = verdicts("1");
    assert!(
        ["134", "101", "99"].iter().all(|it| warm.contains(it)),
        "{warm}"
    );
    assert_eq!(warm, verdicts("0"));
}

#[test]
fn a_wrapper_a_longer_script_and_a_repeat_start_the_usual_way() {
    let wrapped = workspace("SetOdtParam TYPE=RECORD\nwrapper\n", &[("B", "Quit")]);
    let wrap = r#"mkdir bin; printf '#!/bin/sh\nWORD=wrapped exec witness\n' >bin/wrapper
        chmod +x bin/wrapper; mkodt -a -j 1 -p bin"#;
    wrapped.shell(wrap).assert(0, &[]);
    assert!(told(&wrapped, "B").contains("WORD=wrapped"));

    let longer = workspace(&format!("{SCRIPT}echo after\n"), &[("B", "Quit")]);
    longer.run("-a -j 1").assert(0, &[]);
    assert!(told(&longer, "B").contains("after"));

    let repeated = workspace(SCRIPT, &[("B", "Quit")]);
    repeated.run("-a -j 1 --repeat 2").assert(0, &[]);
    for workspace in [wrapped, longer, repeated] {
        assert!(!told(&workspace, "B").contains(IS_WARM));
    }
}

#[test]
fn a_program_that_is_replaced_during_the_run_is_not_served_from_memory() {
    let workspace = workspace(SCRIPT, &[("B", "Quit"), ("D", "Quit")]);
    let replace = r#"cd "$WSROOT/bin" && echo 'exit 7' >new && chmod +x new && mv new witness"#;
    workspace.write("TestCases/C.sh", replace);
    fs::create_dir(workspace.root().join("bin")).unwrap();
    let link = format!("ln -s '{}' bin/witness", program("witness").display());
    workspace.shell(&link).assert(0, &[]);

    let said = workspace.run("-a -j 1 -p bin");
    said.assert(1, &["KO    Samples/D"]);
    assert!(told(&workspace, "B").contains(IS_WARM));
}

/// Signals `mkodt` or its server while a copy hangs. Both that copy and the server must end.
fn signalled(target: fn(Pid, Pid) -> Pid, signal: Signal) -> Said {
    let workspace = workspace(SCRIPT, &[("B", "Hang"), ("C", "Quit")]);
    let mut command = workspace.command("-a -j 1");
    let mut run = command.stdout(Stdio::piped()).spawn().unwrap();
    let traces = workspace.path("Output/B.traces");
    while !fs::read_to_string(&traces).is_ok_and(|it| it.contains("hanging")) {
        assert_eq!(run.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }
    let [server] = children_of(run.id())[..] else {
        panic!("there is one server");
    };
    let [copy] = children_of(server)[..] else {
        panic!("there is one copy");
    };

    let server_id = Pid::from_raw(server.cast_signed()).unwrap();
    kill_process(target(Pid::from_child(&run), server_id), signal).unwrap();
    let said = run.wait_with_output().unwrap().into();
    wait_for("the processes to end", || {
        has_ended(server) && has_ended(copy)
    });
    said
}

#[test]
fn ctrl_c_ends_the_copy_and_its_server() {
    signalled(|mkodt, _| mkodt, Signal::INT).assert(130, &["KO    Samples/B"]);
}

#[test]
fn a_lost_server_is_named_and_costs_one_test() {
    let said = signalled(|_, server| server, Signal::KILL);
    said.assert(1, &["warm start was lost", "OK    Samples/C"]);
}

#[test]
fn the_servers_variable_alone_gives_no_pass() {
    let said = Workspace::new("").shell("DACAPO_WARM_SERVER=1 witness");
    said.assert(126, &[]);
}

fn has_ended(process: u32) -> bool {
    let state = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    state.is_empty() || state.contains(") Z")
}

fn children_of(parent: u32) -> Vec<u32> {
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let is_child = |process: &u32| {
        let status = fs::read_to_string(format!("/proc/{process}/status"));
        status.is_ok_and(|it| it.contains(&format!("PPid:\t{parent}\n")))
    };
    processes.filter(is_child).collect()
}
