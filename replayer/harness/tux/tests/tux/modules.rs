//! `tux`, with modules in C and in Rust.

use std::fs;
use std::process::Command;

use dacapo_testing::desktop::{Running, wait_for};
use dacapo_testing::listener::Listener;
use dacapo_testing::workspace::{Said, Workspace, program};

/// A workspace that holds `libfaulty.so`, built against the first interface, which every release
/// must load.
pub(crate) fn with_module() -> Workspace {
    let workspace = Workspace::new("");
    fs::write(
        workspace.root().join("tux.h"),
        include_str!("../golden/tux-1.h"),
    )
    .unwrap();
    fs::write(workspace.root().join("faulty.c"), include_str!("faulty.c")).unwrap();
    compile(&workspace, "faulty", "");
    workspace
}

fn compile(workspace: &Workspace, name: &str, flags: &str) {
    workspace
        .shell(&format!(
            "cc -shared -fPIC -pthread {flags} faulty.c -o lib{name}.so"
        ))
        .assert(0, &[]);
}

pub(crate) fn command(workspace: &Workspace, arguments: &str) -> Command {
    workspace.shell_command(&format!("exec tux {arguments}"))
}

pub(crate) fn tux(workspace: &Workspace, arguments: &str) -> Said {
    command(workspace, arguments).output().unwrap().into()
}

/// The rest of each line that starts so, joined by spaces.
pub(crate) fn after(said: &Said, prefix: &str) -> String {
    said.text
        .lines()
        .filter_map(|line| line.trim().strip_prefix(prefix))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The word for each case's result, joined by spaces.
pub(crate) fn results(said: &Said) -> String {
    let words = said.text.lines().filter_map(|line| {
        line.strip_prefix("</TESTCASE RESULT=\"")?
            .strip_suffix("\">")
    });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_log_has_the_lines_that_scripts_look_for() {
    let workspace = with_module();
    let said = tux(&workspace, "-dfaulty -r7 -x1,2 –X 3 --verbosity 12");
    let timeless: Vec<&str> = said
        .text
        .lines()
        .filter(|line| !line.starts_with("*** Time"))
        .collect();
    insta::assert_snapshot!(timeless.join("\n"));
    assert_eq!(said.code, 1);
}

#[test]
fn messages_come_in_order_and_a_group_is_an_unbroken_run_of_one_module() {
    let workspace = with_module();
    compile(&workspace, "other", "");
    for flag in ["", "-e"] {
        let said = tux(
            &workspace,
            &format!("{flag} -d faulty -x1 -d faulty.dll -x9 -d ./libother.so -x1 -d faulty -x1"),
        );
        assert_eq!(
            after(&said, "message "),
            "1 3 4 1 3 4 5 5 7 9 10 9 10 8 7 9 10 8 7 9 10 8 6 6 2 2"
        );
    }
}

#[test]
fn a_crash_aborts_its_case_and_the_rest_still_run() {
    let workspace = with_module();
    let said = tux(&workspace, "-d faulty -x4-6,9 -m");
    assert_eq!(results(&said), "ABORTED ABORTED ABORTED PASSED");
    said.assert(
        3,
        &["SIGSEGV", "SIGABRT", "exit status: 0", "*** Aborted: 3"],
    );
    assert!(after(&said, "message ").ends_with("1 3 4 5 7 9 10 8 6 2"));
    workspace.assert_junit(
        "TestResults.xml",
        &[
            r#"tests="4" failures="0" errors="3""#,
            "4 Crashes/Segfaults",
        ],
    );

    // Under -e the crash ends tux itself, which then has no exit code.
    assert_eq!(tux(&workspace, "-e -d faulty -x4,9").code, -1);
}

#[test]
fn a_panic_aborts_its_case_and_the_module_is_told() {
    let workspace = Workspace::new("");
    let said = tux(
        &workspace,
        &format!(
            "-d '{}' -x1,2 -m",
            program("examples/libpanics.so").display()
        ),
    );
    assert_eq!(results(&said), "ABORTED PASSED");
    assert!(
        after(&said, "told ")
            .contains("BeginTest(1) Exception(1) EndTest(1, Abort) BeginTest(2) EndTest(2, Pass)")
    );
    workspace.assert_junit("TestResults.xml", &["on purpose"]);
}

#[test]
fn a_case_that_passes_though_its_thread_panicked_is_warned_of() {
    let workspace = Workspace::new("");
    let module = program("examples/libpanics.so");
    for mode in ["", "-e"] {
        let said = tux(
            &workspace,
            &format!("{mode} -d '{}' -x2,3", module.display()),
        );
        said.assert(
            0,
            &["3 Its thread panics: warning: it passed", "on a thread"],
        );
        assert_eq!(said.text.matches("warning").count(), 1);
    }
}

#[test]
fn threads_run_together_with_seeds_that_never_change_and_the_worst_result_wins() {
    let said = tux(&with_module(), "-d faulty -r 5 -x 7");
    said.assert(
        1,
        &[
            "thread 1 seed 5\n",
            "thread 2 seed 2654435774\n",
            "thread 3 seed 1013904247\n",
            "\"FAILED\"",
        ],
    );
}

#[test]
fn the_replies_of_shell_proc_are_heeded() {
    let workspace = with_module();
    // The module takes the number of a message, and its reply to it. A reply of 9 makes it abort.
    let expected = [
        ("3 3", 1, "", "failed SHELL_INFO"),
        ("4 3", 1, "", "failed REGISTER"),
        ("4 9", 1, "", "SIGABRT"),
        ("5 3", 2, "ABORTED ABORTED", "failed START_SCRIPT"),
        ("7 2", 0, "SKIPPED SKIPPED", ""),
        ("7 9", 2, "ABORTED ABORTED", "in BEGIN_GROUP"),
        ("9 2", 0, "SKIPPED SKIPPED", ""),
        ("9 3", 2, "FAILED FAILED", "failed BEGIN_TEST"),
        ("10 3", 2, "FAILED FAILED", "failed END_TEST"),
        ("8 9", 1, "PASSED PASSED", "in END_GROUP"),
    ];
    for (parameters, code, words, cause) in expected {
        let said = tux(&workspace, &format!("-d faulty -x1,9 -c '{parameters}'"));
        said.assert(code, &[cause]);
        assert_eq!(results(&said), words, "{parameters}");
    }
}

#[test]
fn a_reply_of_shell_proc_that_has_no_meaning_is_a_failure() {
    let workspace = with_module();
    // Each message that the module answers once it has its parameters, but for EXCEPTION.
    for message in 2..=10 {
        // The first is TPR_FAIL.
        for (reply, mode) in [("4", ""), ("-1", "-e")] {
            let said = tux(
                &workspace,
                &format!("{mode} -d faulty -x1 -c '{message} {reply}'"),
            );
            said.assert(1, &[&format!("with {reply}, which is no SPR_ value")]);
        }
    }
    tux(&workspace, "-d faulty -x1 -c '9 0'").assert(0, &["PASSED"]);
}

#[test]
fn flags_bind_to_the_last_module_and_ddlx_passes_on_the_rest() {
    let workspace = with_module();
    let modules = [
        r#"-d faulty -c "-a 'b'" -x1 -r1"#,
        r#"-d ddlx -c "–d faulty -I2 -c x  'y' -d" -x9 -r2"#,
        "-d ddlx -c faulty -x3 -r3",
    ];
    let said = tux(&workspace, &modules.join(" "));
    assert_eq!(
        after(&said, "index "),
        "0 parameters [-a 'b'] 2 parameters [x  'y' -d] 1 parameters []"
    );
    assert_eq!(
        after(&said, "case "),
        "1 thread 0 seed 1 9 thread 0 seed 2 3 thread 0 seed 3"
    );
    assert_eq!(
        results(&tux(&workspace, "-e -d ddlx -c faulty -x4,9")),
        "ABORTED PASSED"
    );
}

#[test]
fn a_suite_is_read_however_it_was_saved() {
    let workspace = with_module();
    let text = "\u{FEFF}# nightly\r\n\
                \r\n\
                -d ../../libfaulty.so -x 1 # one\r\n  \
                ../../faulty -X9 -c \"a b\"";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    workspace.write("all.tux", utf16);
    let said = tux(&workspace, "-s Samples.tst/FunctionTests/all.tux");
    said.assert(0, &["[a b]", "*** Passed:  2"]);
    for (line, cause) in [
        ("faulty -x 9-1", "ends before"),
        ("faulty -c 'a", "quotation mark"),
        ("-x1 -d faulty", "after a -d"),
        ("faulty -e", "'-e'"),
    ] {
        fs::write(workspace.root().join("bad.tux"), format!("faulty\n{line}")).unwrap();
        tux(&workspace, "-s bad.tux").assert(2, &["bad.tux:2: ", cause]);
    }
}

#[test]
fn what_is_no_module_is_named_and_the_others_still_run() {
    let workspace = with_module();
    for (name, flags) in [
        ("newer", "-DTUX_INTERFACE=2"),
        ("twice", "-DLAST_ID=1"),
        ("plain", "-DTuxInterface=Other"),
    ] {
        compile(&workspace, name, flags);
    }
    let causes = [
        ("newer", "version 2 of the interface"),
        ("twice", "two of its cases have the ID 1"),
        ("plain", "not a Tux module"),
        ("faulty.c", "not a library"),
        ("absent", "no such module"),
        ("faulty -x 50-60", "no case in -x 50-60"),
    ];
    for (module, cause) in causes {
        tux(&workspace, &format!("-d {module} -d faulty -x1"))
            .assert(1, &[cause, "*** Passed:  1"]);
    }
    let usage = [
        ("-n", "kernel"),
        ("-f cesh:log", "cesh:"),
        ("-x ten", "such as 10"),
        ("-r1 -r2", "twice"),
        ("-e -d faulty -c a", "loaded once"),
    ];
    for (flags, cause) in usage {
        tux(&workspace, &format!("-d faulty {flags}")).assert(2, &[cause]);
    }
}

#[test]
fn it_lists_waits_for_a_debugger_and_writes_files() {
    let workspace = with_module();
    tux(&workspace, "-d faulty -l").assert(
        0,
        &["          Results\n       1    Passes\n", "7  Threads\n"],
    );
    tux(&workspace, "-d faulty -lv").assert(0, &["libfaulty.so", "Threads  (threads: 3)"]);
    tux(&workspace, "-b -d faulty -x1").assert(0, &["Attach a debugger"]);

    // How many cases are then on the console, and how many in the file.
    let cases_logged = |flags| {
        let said = tux(&workspace, &format!("-d faulty -x1 -f logs/k.log {flags}"));
        let file = fs::read_to_string(workspace.root().join("logs/k.log")).unwrap();
        [said.text, file].map(|text| text.matches("<TESTCASE").count())
    };
    assert_eq!(cases_logged(""), [0, 1]);
    assert_eq!(cases_logged("-a -o"), [1, 2]);
    assert_eq!(cases_logged(""), [0, 1]);
}

#[test]
fn it_reports_to_a_listener() {
    let workspace = with_module();
    let listener = Listener::start(&workspace, "--clients 2");
    tux(
        &workspace,
        &format!("-d faulty -x1,2 -k {}", listener.address),
    )
    .assert(1, &[]);
    tux(&workspace, &format!("-d faulty -x4 -t{}", listener.address)).assert(1, &[]);
    listener
        .finish()
        .assert(1, &["## 3 results, 2 KO.", "a <b> is not \"c\""]);
    workspace.assert_junit("test-results/TestResults.xml", &["case 1 thread 0"]);
}

#[test]
fn z_stops_a_run_after_its_case_or_after_a_time() {
    let workspace = with_module();
    let start = |log: &str| {
        let running = Running::start(&mut command(
            &workspace,
            &format!("-d faulty -x8,9 -o -f {log}"),
        ));
        wait_for(log, || {
            fs::read_to_string(workspace.root().join(log)).is_ok_and(|text| text.contains("case 8"))
        });
        running
    };
    tux(&workspace, "-d faulty -z").assert(1, &["none of these modules"]);
    let running = start("first");
    tux(&workspace, "-d faulty -z00").assert(0, &[]);
    assert_eq!(results(&running.finish()), "ABORTED");

    // With no time given, the case runs on until the file `go` lets it end.
    let running = start("second");
    let stopping = Running::start(&mut command(&workspace, "-d faulty -z"));
    wait_for("the request", || has_stop_request(&workspace));
    fs::write(workspace.root().join("go"), "").unwrap();
    let said = running.finish();
    said.assert(1, &["1 of its 2 cases still to run", "message 2\n"]);
    assert_eq!(results(&said), "PASSED");
    assert_eq!(stopping.finish().code, 0);
}

fn has_stop_request(workspace: &Workspace) -> bool {
    let entries = workspace.root().join("dacapo-tux").read_dir().unwrap();
    let mut paths = entries.map(|entry| entry.unwrap().path());
    paths.any(|path| path.extension().is_some_and(|end| end == "stop"))
}

#[test]
fn after_a_crash_the_module_is_loaded_again_and_gets_exception_but_not_after_an_exit() {
    let workspace = with_module();
    let messages = |cases: &str| {
        after(
            &tux(&workspace, &format!("-d faulty -x{cases}")),
            "message ",
        )
    };
    for crash in ["4", "5"] {
        assert!(
            messages(crash).ends_with("1 3 4 5 7 11 8 6 2"),
            "{}",
            messages(crash)
        );
    }
    assert!(!messages("6").contains("11"));
    let said = tux(&workspace, "-d faulty -c '11 9' -x4,9");
    assert_eq!(results(&said), "ABORTED PASSED");
}

#[test]
fn the_junit_file_has_the_log_of_each_case_and_of_what_lies_between() {
    let workspace = with_module();
    for flag in ["", "-e"] {
        tux(&workspace, &format!("{flag} -d faulty -r7 -x1 -m")).assert(0, &[]);
        workspace.assert_junit(
            "TestResults.xml",
            &["<system-out>", "case 1 thread 0 seed 7"],
        );
    }
    // Only a worker's own prints are logged.
    tux(&workspace, "-d faulty -c hello -x1 -m").assert(0, &[]);
    let of_suite = "xmllint --xpath '//testsuite/system-out/text()' TestResults.xml";
    let said = workspace.shell(of_suite);
    said.assert(0, &["parameters [hello]", "message 2"]);
    assert!(!said.text.contains("case 1"));
}

#[test]
fn a_suite_may_have_paths_with_backslashes_and_escapes() {
    let workspace = with_module();
    let layout =
        "mkdir suites 'my tests'; cp libfaulty.so 'my tests'; cp libfaulty.so suites/a_b.so";
    workspace.shell(layout).assert(0, &[]);
    let suite = r#"
        ..\my\ tests\faulty.dll -x1 -c data\in.txt
        "..\my tests\faulty.dll" -x1 -c a\ \"b\"\\c
        ddlx -c "-d ..\faulty -c 1" -x1
        a\_b -x1
    "#;
    fs::write(workspace.root().join("suites/s.tux"), suite).unwrap();
    tux(&workspace, "-s suites/s.tux").assert(0, &[r"[data\in.txt]", r#"[a "b"\c]"#, "Passed:  4"]);
}
