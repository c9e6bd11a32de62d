//! No report, log or shrunk record takes the place of a user's file.

use std::fs;

use dacapo_testing::steps::push;
use dacapo_testing::workspace::{PROBE, Workspace};

const TESTS: &str = "Samples.tst/FunctionTests";
const BASELINE: &str = "OutputRef/plate.json";
const BUILD_MODULE: &str = "echo 'int ShellProc() { return 0; }' | cc -shared -xc - -o libm.so";
/// It ends without a result, but only after its logs have been opened.
const DEVICE_TEST: &str = "mkodt device test --app /bin/echo --port 0 -o results";

fn read(workspace: &Workspace, file: &str) -> String {
    fs::read_to_string(workspace.root().join(file)).unwrap()
}

#[test]
fn a_file_that_is_only_named_like_a_second_report_stays() {
    let workspace = Workspace::new("true");
    workspace.run("-s T --junit res.run2.xml").assert(0, &[]);
    workspace
        .shell("echo mine > TestResults.run2.html")
        .assert(0, &[]);
    workspace.run("-s T --junit res.xml -html").assert(0, &[]);
    assert!(read(&workspace, "res.run2.xml").contains("<testsuite"));
    assert_eq!(read(&workspace, "TestResults.run2.html"), "mine\n");
}

#[test]
fn a_second_report_passes_over_a_users_file_and_only_it_is_removed() {
    let workspace = Workspace::new(r#"cd "$WSROOT"; mkodt -s Inner --junit res.xml"#);
    workspace.write("TestCases/Inner.sh", "true");
    workspace.shell("echo mine > res.run2.xml").assert(0, &[]);
    workspace.run("-s T --junit res.xml").assert(0, &[]);
    assert!(read(&workspace, "res.run3.xml").contains("Inner"));

    workspace.run("-s Inner --junit res.xml").assert(0, &[]);
    assert!(!workspace.root().join("res.run3.xml").exists());
    assert_eq!(read(&workspace, "res.run2.xml"), "mine\n");
}

#[test]
fn no_log_is_written_through_a_hard_link() {
    let workspace = Workspace::new("echo today");
    workspace
        .shell(&format!("{BUILD_MODULE}; mkdir results {TESTS}/Output"))
        .assert(0, &[]);
    let traces = format!("{TESTS}/Output/T.traces");
    let cases = [
        (traces.as_str(), "mkodt -s T"),
        ("log", "tux -d ./libm.so -f log"),
        ("added", "tux -d ./libm.so -f added -a"),
    ];
    for (log, command) in cases {
        workspace.shell(&format!("echo old > {log}; ln -f {log} backup; {command}"));
        assert_eq!(read(&workspace, "backup"), "old\n", "{log}");
        assert_ne!(read(&workspace, log), "old\n", "{log}");
    }
    assert!(read(&workspace, "added").starts_with("old\n"));

    let again = format!("ln -f results/app.log backup; {DEVICE_TEST} -- new");
    workspace.shell(&format!("{DEVICE_TEST} -- old || {{ {again}; }}"));
    assert_eq!(read(&workspace, "backup"), "old\n");
    assert_eq!(read(&workspace, "results/app.log"), "new\n");

    let counter = "mkodt device test --app $(command -v counter) --port 0 -o results";
    let link = "ln -f results/tcp-test-events.jsonl backup";
    workspace.shell(&format!("{counter}; {link}; {DEVICE_TEST}"));
    assert!(read(&workspace, "backup").contains("starts_at_zero"));
    assert_eq!(read(&workspace, "results/tcp-test-events.jsonl"), "");
}

#[test]
fn no_output_is_written_through_a_link_to_a_baseline() {
    let workspace = Workspace::new("true");
    workspace.write(BASELINE, "right");
    workspace
        .shell(&format!("mkdir results {TESTS}/Output"))
        .assert(0, &[]);
    let traces = format!("{TESTS}/Output/T.traces");
    let cases = [
        (traces.as_str(), "mkodt -s T -q", true),
        ("TestResults.xml", "mkodt -s T -xml", false),
        ("TestResults.html", "mkodt -s T -html", false),
        ("results/app.log", DEVICE_TEST, false),
        ("results/tcp-test-events.jsonl", DEVICE_TEST, false),
        ("results/TestResults.json", DEVICE_TEST, false),
    ];
    for (output, command, passes) in cases {
        let link = format!(r#"ln -sf "$PWD/{TESTS}/{BASELINE}" {output}"#);
        let said = workspace.shell(&format!("{link}; {command}"));
        assert!(
            said.text.contains("link to a file that tests read"),
            "{}",
            said.text
        );
        assert_eq!(said.code == 0, passes, "{output}");
        assert_eq!(workspace.read(BASELINE), "right", "{output}");
        fs::remove_file(workspace.root().join(output)).unwrap();
    }
}

#[test]
fn a_typed_name_replaces_no_module_and_no_read_only_file() {
    let workspace = Workspace::new("true");
    let files = "cp libm.so libother.so.1; echo '<testsuite/>' > kept.xml; chmod 444 kept.xml";
    workspace
        .shell(&format!("{BUILD_MODULE}; {files}"))
        .assert(0, &[]);
    for command in [
        "mkodt -s T --junit",
        "tux -d ./libm.so -f",
        "tux -d ./libm.so -m -f",
    ] {
        for file in ["libother.so.1", "kept.xml"] {
            let said = workspace.shell(&format!("{command} {file}"));
            assert!(said.text.contains("is not written over"), "{}", said.text);
            assert_ne!(said.code, 0);
        }
    }
    workspace.shell("cmp libm.so libother.so.1").assert(0, &[]);
    assert_eq!(read(&workspace, "kept.xml"), "<testsuite/>\n");
}

#[test]
fn a_shrunk_record_replaces_only_one_that_mkodt_made() {
    let workspace = Workspace::with_record(PROBE, &[push("Add"), push("Gone")]);
    for _ in 0..2 {
        workspace
            .run("-s T --shrink -o o")
            .assert(1, &["T.min.rec"]);
    }
    let other = workspace
        .root()
        .join("o/Samples/T.min%run2.rec/capture.rec");
    assert!(!other.exists());

    let record = "o/Samples/T.min.rec/capture.rec";
    fs::write(workspace.root().join(record), "mine").unwrap();
    workspace
        .run("-s T --shrink -o o -q")
        .assert(1, &["left alone", "T.min%run2.rec"]);
    assert_eq!(read(&workspace, record), "mine");
    assert!(other.exists());
}
