//! JUnit as its readers take it. libxml2, which GitLab reads with, stands for them.

use std::io::Write;
use std::process::Command;

use dacapo_protocol::Failure;
use dacapo_report::files::Form;
use dacapo_report::{Report, RunState, TestResult, Verdict};
use tempfile::NamedTempFile;

fn failed(name: &str, cause: &str) -> TestResult {
    TestResult::case("F", name, Some(Failure::new(1, cause, "")))
}

fn written(form: Form, report: &Report) -> NamedTempFile {
    let mut bytes = Vec::new();
    form.write(report, &mut bytes).unwrap();
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(&bytes).unwrap();
    file
}

fn junit(tests: Vec<TestResult>) -> NamedTempFile {
    written(Form::Junit, &Report::new(tests, None, 0.0))
}

fn query(file: &NamedTempFile, xpath: &str) -> String {
    let mut xmllint = Command::new("xmllint");
    xmllint.args(["--xpath", &format!("string({xpath})")]);
    let output = xmllint.arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.strip_suffix('\n').unwrap_or(&text).to_owned()
}

#[test]
fn no_two_cases_have_one_name() {
    let passed = |name| TestResult::case("F", name, None);
    let file = junit(vec![
        passed("a"),
        failed("a", "no"),
        passed("a (2)"),
        passed("b\u{1}"),
        passed("b\u{2}"),
    ]);
    let names = [1, 2, 3, 4, 5].map(|it| query(&file, &format!("//testcase[{it}]/@name")));
    assert_eq!(names, ["a", "a (3)", "a (2)", "b\u{FFFD}", "b\u{FFFD} (2)"]);
    assert_eq!(query(&file, "//testcase[failure]/@name"), "a (3)");
}

#[test]
fn line_ends_and_tabs_are_read_back_as_they_were() {
    let text = "one\ntwo\r\n\tthree &#10;";
    let mut test = failed("a", text);
    test.output = text.to_owned();
    let file = junit(vec![test]);
    assert_eq!(query(&file, "//failure/@message"), text);
    assert_eq!(query(&file, "//system-out"), text);
}

#[test]
fn a_failed_run_of_a_flaky_test_has_a_stack_trace_and_its_own_output() {
    let mut test = failed("a", "it hung");
    test.verdict = Verdict::Flaky;
    test.output = "waiting".to_owned();
    let file = junit(vec![test]);
    assert_eq!(query(&file, "//flakyFailure/stackTrace"), "it hung\n");
    assert_eq!(query(&file, "//flakyFailure/system-out"), "waiting");
    assert_eq!(
        query(&file, "count(//flakyFailure/text()[normalize-space()])"),
        "0"
    );
}

#[test]
fn the_file_stays_below_30_mb_and_keeps_every_test_and_both_ends_of_each_text() {
    let mut test = failed("a", "no");
    test.output = format!("start\n{}\nend", "é<".repeat(100_000)) + &"\n.".repeat(10);
    let file = junit(vec![test; 60]);
    let size = file.path().metadata().unwrap().len();
    assert!((10_000_000..30_000_000).contains(&size), "{size}");
    assert_eq!(query(&file, "count(//failure)"), "60");
    let output = query(&file, "//testcase[60]/system-out");
    assert!(output.starts_with("start") && output.contains("end"));
    assert!(output.contains("bytes cut"));
}

#[test]
fn each_form_says_which_run_it_is_of_and_that_it_was_stopped() {
    let mut report = Report::new(vec![failed("a", "no"), failed("b", "no")], None, 0.0);
    report.run.id = Some("77".to_owned());
    report.run.started = Some("2025-03-01T02:00:00.123Z".to_owned());
    report.run.commit = Some("0123456789abcdef".to_owned());
    report.run.state = RunState::Stopped;

    let file = written(Form::Junit, &report);
    assert_eq!(query(&file, "//@timestamp"), "2025-03-01T02:00:00");
    let commit = query(&file, "//property[@name='commit']/@value");
    assert_eq!(commit, "0123456789abcdef");

    let page = std::fs::read_to_string(written(Form::Html, &report).path()).unwrap();
    for text in [page, report.summary()] {
        assert!(text.contains("Started 2025-03-01 02:00:00 UTC, run 77, commit 0123456789ab"));
        assert!(text.contains("The run was stopped"));
    }
}
