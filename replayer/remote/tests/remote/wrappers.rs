//! `mkodt device test`, where the application is a script.

use std::fs;

use dacapo_testing::workspace::{Said, Workspace};

/// Runs a wrapper that has these lines.
fn run_wrapper(workspace: &Workspace, lines: &str) -> Said {
    fs::write(workspace.root().join("app"), format!("#!/bin/sh\n{lines}")).unwrap();
    workspace.shell("chmod +x app; mkodt device test -q --port 0 --app app")
}

#[test]
fn a_program_that_the_wrapper_went_on_without_gives_a_warning() {
    for (command, words) in [
        ("countre", r#"did not find the command "countre""#),
        ("touch check; ./check | cat", "Permission denied"),
        ("ulimit -c 0; sh -c 'kill -SEGV $$'", "Segmentation fault"),
        ("sh -c 'kill $$'", "was killed"),
        ("timeout 5 countre", "countre"),
        (
            "mkodt -s Absent 2>&1 | tee log >/dev/null",
            "`mkodt -s Absent` exited",
        ),
        (
            "mkodt device test --app absent | cat",
            "--app absent` exited",
        ),
    ] {
        let said = run_wrapper(&Workspace::new(""), &format!("{command}\ncounter"));
        said.assert(0, &["warning", words]);
    }
}

#[test]
fn a_mkodt_that_fails_after_the_application_gives_a_warning() {
    let said = run_wrapper(&Workspace::new("false"), "counter\nmkodt -a | tee log");
    said.assert(0, &["warning", "`mkodt -a` exited with 1"]);
}

#[test]
fn a_wrapper_may_mean_its_mkodt_to_fail() {
    let lines = "DACAPO_EVENTS= mkodt -s Absent\ncounter";
    let said = run_wrapper(&Workspace::new(""), lines);
    said.assert(0, &[]);
    assert!(!said.text.contains("warning"), "{}", said.text);
}

#[test]
fn a_job_that_panics_after_the_last_step_fails() {
    let lines = "DEVICE_RUNNERS_FILTER=a_cancelled_job drills";
    let said = run_wrapper(&Workspace::new(""), lines);
    said.assert(1, &["KO    drills/leftovers.a_cancelled_job"]);
}

#[test]
fn a_password_that_the_wrapper_exports_is_neither_printed_nor_logged() {
    let workspace = Workspace::new("");
    let lines = r#"export DACAPO_SECRET_KEY=open-sesame
        echo "before $DACAPO_SECRET_KEY"
        counter
        echo "after $DACAPO_SECRET_KEY"
        exit 3"#;
    let said = run_wrapper(&workspace, lines);
    let masked = ["before ${DACAPO_SECRET_KEY}", "after ${DACAPO_SECRET_KEY}"];
    said.assert(2, &masked);
    assert!(!said.text.contains("sesame"), "{}", said.text);

    let search = "cat test-results/app.log; ! grep -r sesame test-results";
    workspace.shell(search).assert(0, &masked);
}
