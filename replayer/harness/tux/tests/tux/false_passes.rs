//! Whatever a module does to its process, each result is its own case's, and no green is stale.

use std::fs;

use dacapo_testing::listener::Listener;
use dacapo_testing::workspace::Workspace;

use crate::modules::{results, tux};

/// With the module in a worker, and in `tux` itself.
const MODES: [&str; 2] = ["", "-e"];

fn with_module() -> Workspace {
    let workspace = Workspace::new("");
    fs::write(workspace.root().join("unruly.c"), include_str!("unruly.c")).unwrap();
    let build = "tux --header >tux.h && cc -shared -fPIC -w unruly.c -o libunruly.so";
    workspace.shell(build).assert(0, &[]);
    workspace
}

fn read(workspace: &Workspace, file: &str) -> String {
    fs::read_to_string(workspace.root().join(file)).unwrap()
}

#[test]
fn a_fork_a_redirection_or_another_folder_moves_no_result() {
    let workspace = with_module();
    for mode in MODES {
        for case in 2..=7 {
            let said = tux(&workspace, &format!("{mode} -d unruly -x{case},20 -m"));
            said.assert(1, &["it is broken", "*** Total:   2"]);
            assert_eq!(results(&said), "PASSED FAILED", "{mode} {case}");
            workspace.assert_junit("TestResults.xml", &[r#"tests="2" failures="1" errors="0""#]);
        }
        assert_eq!(read(&workspace, "out.txt"), "captured\n");
    }
}

#[test]
fn a_case_that_cuts_its_worker_off_is_aborted() {
    let said = tux(&with_module(), "-d unruly -x8,20");
    assert_eq!(results(&said), "ABORTED FAILED");
}

#[test]
fn an_exit_under_e_aborts_its_case_and_the_rest_have_not_run() {
    let workspace = with_module();
    let listener = Listener::start(&workspace, "");
    let flags = format!("-e -d unruly -x1,9,20 -m -k {}", listener.address);
    let said = tux(&workspace, &flags);
    said.assert(1, &["the module called exit", "*** Not run: 1"]);
    assert_eq!(results(&said), "PASSED ABORTED");
    workspace.assert_junit("TestResults.xml", &[r#"errors="1""#, "20 Fails"]);
    let heard = listener.finish();
    heard.assert(2, &["KO    unruly/9 Exits", "## 1 not run."]);
}

#[test]
fn no_kind_of_exit_passes_and_a_childs_own_code_is_kept() {
    let workspace = with_module();
    for mode in MODES {
        for case in [9, 10, 13, 14] {
            tux(&workspace, &format!("{mode} -d unruly -x1,{case}")).assert(1, &["exit"]);
        }
        tux(&workspace, &format!("{mode} -d unruly -x15")).assert(0, &[]);
    }
}

#[test]
fn a_crash_after_the_last_message_is_an_error() {
    let said = tux(&with_module(), "-d unruly -x11");
    said.assert(1, &["unruly (exit)", "SIGABRT"]);
}

#[test]
fn a_case_that_leaves_its_process_is_aborted() {
    let workspace = with_module();
    for mode in MODES {
        for case in [8, 10, 17, 18] {
            let said = tux(&workspace, &format!("{mode} -d unruly -x1,{case} -m"));
            said.assert(1, &["Aborted: 1"]);
            assert_eq!(results(&said), "PASSED ABORTED", "{mode} {case}");
            workspace.assert_junit("TestResults.xml", &[r#"tests="2" failures="0" errors="1""#]);
        }
    }
}

#[test]
fn a_crash_in_a_destructor_reaches_the_report_and_the_listener() {
    let workspace = with_module();
    for mode in MODES {
        for case in [11, 19] {
            let listener = Listener::start(&workspace, "");
            let flags = format!("{mode} -d unruly -x{case} -m -k {}", listener.address);
            assert_ne!(tux(&workspace, &flags).code, 0, "{flags}");
            workspace.assert_junit("TestResults.xml", &[r#"errors="1""#, "SIGABRT"]);
            listener.finish().assert(1, &["SIGABRT"]);
        }
    }
}

#[test]
fn a_run_that_does_not_end_or_start_leaves_no_green_report() {
    let workspace = with_module();
    let failing = ["-s absent.tux", "-x ten", "-n", "-r1 -r2"];
    for flags in failing {
        tux(&workspace, "-d unruly -x1 -m -f r.xml --run-id night-7").assert(0, &[]);
        workspace.assert_junit("r.xml", &[r#"errors="0""#]);
        tux(&workspace, &format!("-d unruly -m -f r.xml {flags}"));
        workspace.assert_junit("r.xml", &[r#"errors="1""#, "(the run)"]);
    }
}

#[test]
fn a_slip_among_joined_flags_leaves_no_green_report() {
    let workspace = with_module();
    for flags in ["-mf r.xml", "-emfr.xml", "-m -f=r.xml"] {
        tux(&workspace, &format!("-d unruly -x1 {flags}")).assert(0, &[]);
        tux(&workspace, &format!("-d unruly -x ten {flags}")).assert(2, &[]);
        workspace.assert_junit("r.xml", &[r#"errors="1""#, "(the run)"]);
    }
}

#[test]
fn the_listener_hears_of_a_run_that_cannot_start() {
    let workspace = with_module();
    for flags in ["-d unruly -x ten", "-s absent.tux"] {
        let listener = Listener::start(&workspace, "");
        tux(&workspace, &format!("{flags} -k {}", listener.address)).assert(2, &[]);
        listener.finish().assert(1, &["tux/(the run)"]);
    }
}

#[test]
fn a_list_that_cannot_be_written_is_an_error() {
    let workspace = with_module();
    for command in ["tux -d unruly -l", "tux --header", "mkodt -a --list"] {
        let said = workspace.shell(&format!("{command} >/dev/full"));
        said.assert(1, &["cannot print"]);
    }
}

#[test]
fn a_slip_before_or_after_a_remote_command_leaves_no_green_report() {
    let workspace = with_module();
    let device = "device test --port 0 --app $(command -v tux)";
    for slip in [format!("-q {device}"), format!("{device} --slip")] {
        let passing = format!("mkodt {device} -html -- -d unruly -x1");
        workspace.shell(&passing).assert(0, &[]);
        assert_ne!(workspace.shell(&format!("mkodt {slip}")).code, 0);
        for report in ["TestResults.xml", "TestResults.html"] {
            let text = read(&workspace, &format!("test-results/{report}"));
            assert!(text.contains("could not start"), "{slip}: {report}");
        }
    }
}

#[test]
fn a_flag_that_would_be_ignored_is_refused_and_a_filter_is_warned_of() {
    let workspace = with_module();
    for flags in ["-l -m", "-l -x1", "-l -k", "-l -z", "-z -e", "-z -f log"] {
        tux(&workspace, &format!("-d unruly {flags}")).assert(2, &["cannot be used with"]);
    }
    let filtered = "mkodt device test -q --port 0 --app $(command -v tux) --filter Fails \
        -- -d unruly -x1";
    let said = workspace.shell(filtered);
    said.assert(0, &["warning: a filter picks step tests"]);
}

#[test]
fn a_secret_is_in_neither_the_log_nor_the_report() {
    let workspace = with_module();
    for flags in ["-o -f out", "-m -f out", "-e -f out"] {
        let script = format!("DACAPO_SECRET_KEY='sésame <1>' tux -d unruly -x12 {flags}");
        let said = workspace.shell(&script);
        let file = read(&workspace, "out");
        assert!(file.contains("${DACAPO_SECRET_KEY}"), "{file}");
        assert!(!file.contains("sésame"), "{file}");
        // Under -e, what a module prints by itself does not pass through tux.
        assert!(flags.starts_with("-e") || !said.text.contains("sésame"));
    }
}

#[test]
fn a_run_in_which_every_case_is_skipped_warns() {
    let workspace = with_module();
    tux(&workspace, "-d unruly -x16").assert(0, &["nothing was checked"]);
    assert!(!tux(&workspace, "-d unruly -x1,16").text.contains("warning"));

    let remote = "mkodt device test -q --port 0 --app $(command -v tux) -- -d unruly -x16";
    workspace.shell(remote).assert(0, &["nothing was checked"]);
    workspace.write("TestCases/T.sh", r#"cd "$WSROOT"; tux -d unruly -x16"#);
    workspace.run("-s T -q").assert(0, &["checked nothing"]);
}

#[test]
fn a_case_that_fails_and_then_skips_is_not_mended() {
    let workspace = with_module();
    let script = r#"cd "$WSROOT"; trap 'touch skip' EXIT; tux -d unruly -x1,21"#;
    workspace.write("TestCases/T.sh", script);
    let retried = workspace.run("-a --retries 1");
    retried.assert(1, &["Fails or skips, so the failure stands"]);
    for _ in 0..2 {
        let again = workspace.run("--failed -q -xml");
        again.assert(0, &["stays in --failed", "Fails or skips did not run"]);
        workspace.assert_junit("TestResults.xml", &["stays in --failed"]);
    }
}

#[test]
fn neither_the_log_nor_the_report_replaces_the_suite_or_a_module() {
    let workspace = with_module();
    fs::write(workspace.root().join("suite"), "unruly -x1").unwrap();
    workspace.shell("mkdir X.rec; echo 'read HOME' >X.rec/capture.env");
    for flags in [
        "-f X.rec/capture.env",
        "-f suite",
        "-a -f ./suite",
        "-m -f suite",
        "-f libunruly.so",
    ] {
        tux(&workspace, &format!("-s suite {flags}")).assert(2, &["is not written over"]);
    }
    tux(&workspace, "-d unruly -c suite -f suite").assert(2, &["is not written over"]);
    tux(&workspace, "-s suite").assert(0, &["Passed:  1"]);
}

#[test]
fn device_test_warns_of_a_program_that_it_kills_in_the_background() {
    let workspace = with_module();
    let wrapper = "tux -d unruly -x1; { sleep 600; tux -d unruly -x20; } &";
    let remote = format!("mkodt device test -q --port 0 --app /bin/sh -- -c '{wrapper}'");
    let said = workspace.shell(&remote);
    said.assert(0, &["left a program in the background"]);
}
