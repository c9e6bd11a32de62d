//! A case that has failed is mended only by a pass of its own, on a retry as under `--failed`.

use crate::workspace::Workspace;

/// A test whose runs take these lines in turn. Each word is a case's name and status.
fn with_runs(runs: &[&str]) -> Workspace {
    let script = r#"echo >>"$WSROOT/count"
        for case in $(sed -n "$(($(wc -l <"$WSROOT/count")))p" "$WSROOT/runs"); do
          printf '{"type":"result","displayName":"%s","status":"%s"}\n' "${case%=*}" "${case#*=}"
        done >>"$DACAPO_EVENTS"
        echo '{"type":"end"}' >>"$DACAPO_EVENTS""#;
    let workspace = Workspace::new(&[("T", script)]);
    workspace.write("runs", runs.join("\n"));
    workspace
}

#[test]
fn a_retry_is_flaky_only_if_each_case_that_failed_has_passed() {
    for (runs, is_flaky) in [
        (&["a=Failed b=Passed", "a=Passed b=Skipped"][..], true),
        (&["(load)=Failed", "a=Passed"], true),
        (&["a=Failed", "a=Skipped", "a=Passed"], true),
        (&["a=Failed a=Skipped", "a=Passed a=Skipped"], true),
        (&["a=Failed b=Passed", "a=Skipped b=Passed"], false),
        (&["a=Failed b=Passed", "b=Passed"], false),
        (&["a=Failed a=Passed", "a=Skipped a=Passed"], false),
        (
            &["a=Failed", "a=Skipped b=Failed", "a=Skipped b=Passed"],
            false,
        ),
        (&["(load)=Failed", "a=Skipped"], false),
    ] {
        let retries = runs.len() - 1;
        let (code, said) = with_runs(runs).run(&format!("-a --retries {retries}"));
        assert_eq!(code == 0, is_flaky, "{runs:?}: {said}");
        let words = if is_flaky { "FLAKY" } else { "failure stands" };
        assert!(said.contains(words), "{runs:?}: {said}");
    }
}

#[test]
fn a_test_stays_in_failed_until_the_case_that_failed_passes() {
    let skips = "a=Skipped b=Passed";
    let runs = ["a=Failed b=Passed", skips, "b=Passed", skips, "a=Passed"];
    let workspace = with_runs(&runs);
    assert_eq!(workspace.code("-a"), 1);
    for _ in 0..2 {
        let (_, said) = workspace.run("--failed -q");
        assert!(said.contains("its case Tests/a did not run"), "{said}");
    }
    assert_eq!(workspace.code("-a"), 0);
    assert_eq!(workspace.code("--failed"), 0);
    assert_eq!(workspace.code("--failed"), 2);
}

#[test]
fn a_plain_run_forgets_a_failed_case_that_is_gone() {
    let workspace = with_runs(&["a=Failed", "b=Passed"]);
    assert_eq!(workspace.code("-a"), 1);
    assert_eq!(workspace.code("-a"), 0);
    assert_eq!(workspace.code("--failed"), 2);
}
