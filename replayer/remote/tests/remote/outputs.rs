//! `device test` gives each run an empty output folder, and replaces nothing of a user's.

use dacapo_testing::workspace::{Said, Workspace};

/// It passes only if its output folder is empty, and leaves a file there.
const APPLICATION: &str = r#"test -z "$(ls -A "$ADL_ODT_OUT")" || exit 3
    mkdir "$ADL_ODT_OUT/a"; echo new >"$ADL_ODT_OUT/a/b"
    counter"#;

fn run(workspace: &Workspace, flags: &str) -> Said {
    let command = format!("mkodt device test -q --port 0 --app /bin/sh {flags}");
    workspace.shell(&format!("{command} -- -c '{APPLICATION}'"))
}

#[test]
fn each_run_starts_with_an_empty_output_folder() {
    let workspace = Workspace::new("");
    for _ in 0..2 {
        let said = run(&workspace, "");
        said.assert(0, &[]);
        assert!(!said.text.contains("warning"), "{}", said.text);
        let afterwards = "cd test-results/Output; cat a/b; cp a/b compared";
        workspace.shell(afterwards).assert(0, &["new"]);
    }
}

#[test]
fn a_users_log_and_output_folder_are_left_alone() {
    let workspace = Workspace::new("");
    let prepare = "mkdir Output; echo mine | tee app.log Output/notes";
    workspace.shell(prepare).assert(0, &[]);
    for _ in 0..2 {
        let said = run(&workspace, "-o .");
        said.assert(0, &["warning", "./app.run2.log", "./Output.run2"]);
        let check = "grep -x mine app.log; grep -x mine Output/notes; cat app.run2.log";
        workspace.shell(check).assert(0, &["## 2 step tests"]);
    }
}

#[test]
fn what_a_user_has_put_in_the_place_of_our_outputs_is_left_alone() {
    let workspace = Workspace::new("");
    run(&workspace, "-o .").assert(0, &[]);
    let replace = "mv Output old; mkdir Output; echo mine | tee app.log Output/notes";
    workspace.shell(replace).assert(0, &[]);
    run(&workspace, "-o .").assert(0, &["warning"]);
    let check = "grep -x mine app.log; grep -x mine Output/notes";
    workspace.shell(check).assert(0, &[]);
}

#[test]
fn an_earlier_output_that_is_this_runs_input_is_kept() {
    let workspace = Workspace::new("");
    run(&workspace, "").assert(0, &[]);
    run(&workspace, "--input-data test-results/Output/a").assert(0, &["Output.run2"]);
}

#[test]
fn the_outputs_of_the_first_release_make_way_and_are_kept() {
    let workspace = Workspace::new("");
    let earlier = "mkdir -p test-results/Output; cd test-results
        echo old | tee app.log Output/notes tcp-test-events.jsonl";
    workspace.shell(earlier).assert(0, &[]);
    run(&workspace, "").assert(0, &["is now test-results/Output.earlier"]);
    let check = "cd test-results; grep -x new Output/a/b && grep -x old Output.earlier/notes &&
        grep -x old app.earlier.log && cat app.log";
    workspace.shell(check).assert(0, &["## 2 step tests"]);
}

#[test]
fn a_transcript_that_no_run_left_so_is_left_alone() {
    let listen = "mkodt listen --port 0 --connection-timeout 1 -o .";
    let check = "grep -x mine tcp-test-events.jsonl && cat tcp-test-events.run2.jsonl";
    for has_run_before in [false, true] {
        let workspace = Workspace::new("");
        if has_run_before {
            run(&workspace, "-o .").assert(0, &[]);
        }
        let write = "echo mine >tcp-test-events.jsonl";
        workspace.shell(write).assert(0, &[]);
        workspace.shell(listen).assert(1, &["may be yours"]);
        run(&workspace, "-o .").assert(0, &["./tcp-test-events.run2.jsonl"]);
        workspace.shell(check).assert(0, &["starts_at_zero"]);
    }
}

#[test]
fn the_transcript_of_the_first_releases_listener_makes_way_and_is_kept() {
    let workspace = Workspace::new("");
    let earlier = "echo old | tee tcp-test-events.jsonl TestResults.xml";
    workspace.shell(earlier).assert(0, &[]);
    run(&workspace, "-o .").assert(0, &["is now ./tcp-test-events.earlier.jsonl"]);
    let check = "grep -x old tcp-test-events.earlier.jsonl && cat tcp-test-events.jsonl";
    workspace.shell(check).assert(0, &["starts_at_zero"]);
}
