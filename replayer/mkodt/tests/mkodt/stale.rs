//! What an earlier run has left does not pass for today's result.

use std::fs;

use crate::workspace::Workspace;

const SCRIPT: &str = "F.tst/FunctionTests/TestCases/T.sh";

#[test]
fn a_run_that_fails_leaves_no_green_report_though_it_asked_for_none() {
    let workspace = Workspace::new(&[("T", "true")]);
    assert_eq!(workspace.code("-a -xml -html"), 0);
    let first = workspace.read("TestResults.xml");
    assert_eq!(workspace.code("-a"), 0);
    assert_eq!(workspace.read("TestResults.xml"), first);

    workspace.write(SCRIPT, "false");
    let (code, said) = workspace.run("-a -q");
    assert_eq!(code, 1, "{said}");
    assert!(said.contains("TestResults.xml showed an earlier"), "{said}");
    assert!(!workspace.is_green("TestResults.xml"));
    for file in ["TestResults.json", "TestResults.html"] {
        assert!(
            workspace.read(file).contains("a later run failed"),
            "{file}"
        );
    }
}

#[test]
fn a_merge_that_fails_leaves_no_green_report_though_it_asked_for_none() {
    let workspace = Workspace::new(&[("T", "true")]);
    assert_eq!(workspace.code("-a --shard 1/1 -o out"), 0);
    assert_eq!(workspace.code("--merge out -xml"), 0);
    assert_eq!(workspace.code("--merge absent"), 1);
    assert!(!workspace.is_green("TestResults.xml"));
}

#[test]
fn a_run_that_fails_spares_a_red_report_a_named_one_and_a_file_that_is_not_ours() {
    let workspace = Workspace::new(&[("T", "true"), ("U", "false")]);
    let assert_is_spared = |file| {
        let before = workspace.read(file);
        assert_eq!(workspace.code("-s U"), 1);
        assert_eq!(workspace.read(file), before, "{file}");
    };
    assert_eq!(workspace.code("-s T -xml --junit named.xml"), 0);
    workspace.write("TestResults.xml", r#"<testsuite name="pytest"/>"#);
    assert_is_spared("TestResults.xml");
    assert_is_spared("named.xml");

    assert_eq!(workspace.code("-a -xml"), 1);
    assert_is_spared("TestResults.xml");
}

#[test]
fn a_whole_run_that_was_merged_before_or_is_old_gives_a_warning() {
    let workspace = Workspace::new(&[("T", "true")]);
    for merge in ["--merge out -q -o merged", "--merge out -q -o out"] {
        assert_eq!(workspace.code("-a -o out"), 0);
        let (_, said) = workspace.run(merge);
        assert!(!said.contains("warning"), "{said}");
        for _ in 0..2 {
            let (code, said) = workspace.run(merge);
            assert_eq!(code, 0, "{said}");
            assert_eq!(said.matches("merged before").count(), 1, "{said}");
        }
    }

    let file = "out/TestResults.json";
    let mut run: serde_json::Value = serde_json::from_str(&workspace.read(file)).unwrap();
    run["run"]["started"] = "2020-01-01T00:00:00.000Z".into();
    workspace.write(file, run.to_string());
    let (_, said) = workspace.run("--merge out -q");
    assert!(said.contains("over 12 hours old"), "{said}");
}

#[test]
fn a_failed_test_that_is_gone_is_named_until_all_the_tests_have_run() {
    let workspace = Workspace::new(&[("T", "false"), ("U", r#"test -e "$WSROOT/mended""#)]);
    assert_eq!(workspace.code("-a"), 2);
    let renamed = workspace.path(&SCRIPT.replace("T.sh", "New.sh"));
    fs::rename(workspace.path(SCRIPT), renamed).unwrap();
    workspace.write("mended", "");

    // U passes in the first run, which leaves the second nothing to run.
    for expected_code in [0, 2] {
        let (code, said) = workspace.run("--failed -q");
        assert_eq!(code, expected_code, "{said}");
        assert!(said.contains("F/T has been renamed or removed"), "{said}");
        assert_eq!(workspace.code("-s U"), 0);
    }

    assert_eq!(workspace.code("-a"), 1);
    assert_eq!(workspace.list("--failed"), "F/New");
}

#[test]
fn a_shard_that_fails_leaves_no_green_report_of_the_last_merge() {
    let workspace = Workspace::new(&[("T", "test ! -e \"$WSROOT/broken\"")]);
    assert_eq!(workspace.code("-a --shard 1/1 -o out"), 0);
    assert_eq!(workspace.code("--merge out -o out -xml"), 0);
    workspace.write("broken", "");
    assert_eq!(workspace.code("-a --shard 1/1 -o out"), 1);
    assert!(!workspace.is_green("out/TestResults.xml"));
}
