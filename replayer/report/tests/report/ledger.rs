//! A run passes on evidence alone, and its exit code and its files agree.

use std::fs;

use dacapo_protocol::Failure;
use dacapo_report::files::{self, Destination, Form, Reports};
use dacapo_report::{ExitRule, Ledger, Report, Run, RunState, TestResult, Verdict};

const RULES: [ExitRule; 4] = [
    ExitRule::Count,
    ExitRule::Single,
    ExitRule::Listener,
    ExitRule::Merge,
];

fn ledger() -> Ledger {
    Ledger::new("program", Run::begin(Some("7")))
}

fn passed(name: &str) -> TestResult {
    TestResult::case("F", name, None)
}

fn failed(name: &str) -> TestResult {
    TestResult::case("F", name, Some(Failure::new(20, "it differs", "")))
}

fn is_green(junit: &str) -> bool {
    !junit.contains("<failure") && !junit.contains("<error")
}

fn junit(report: &Report) -> String {
    let mut bytes = Vec::new();
    Form::Junit.write(report, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn of_all_that_can_befall_two_tests_only_a_pass_of_each_is_green() {
    /// What is entered for a test, and whether that lets the run pass.
    type Fate = (fn(&mut Ledger, &str), bool);
    let fates: [Fate; 6] = [
        (|ledger, name| ledger.finish(passed(name)), true),
        (|ledger, name| ledger.finish(failed(name)), false),
        (|_, _| {}, false),
        (|ledger, name| ledger.start("F", name), false),
        (|ledger, _| ledger.finish(TestResult::default()), false),
        (|ledger, _| ledger.finish(passed("Other")), false),
    ];
    for (first, first_passes) in fates {
        for (second, second_passes) in fates {
            for is_stopped in [false, true] {
                let mut ledger = ledger();
                ledger.expect("F", "A");
                ledger.expect("F", "B");
                first(&mut ledger, "A");
                second(&mut ledger, "B");
                if is_stopped {
                    ledger.stop();
                }
                let report = ledger.close();
                let passes = first_passes && second_passes && !is_stopped;
                assert_eq!(is_green(&junit(&report)), passes, "{report:?}");
                for rule in RULES {
                    assert_eq!(report.exit_code_by(rule) == 0, passes, "{report:?}");
                }
            }
        }
    }
}

#[test]
fn a_run_with_no_test_has_not_passed() {
    let report = ledger().close();
    assert_eq!(report.exit_code(), 1);
    assert!(junit(&report).contains("<error"));
}

#[test]
fn a_pass_does_not_replace_a_failure_of_the_same_name() {
    let mut ledger = ledger();
    ledger.start("F", "A");
    ledger.finish(failed("A"));
    ledger.finish(passed("A"));
    let report = ledger.close();
    assert_eq!(report.count(Verdict::Failed), 1);
    assert_eq!(report.count(Verdict::Passed), 1);
}

#[test]
fn each_rule_gives_its_own_code() {
    let codes = |ledger: Ledger| {
        let report = ledger.close();
        RULES.map(|rule| report.exit_code_by(rule))
    };
    let mut one_failure = ledger();
    one_failure.finish(failed("A"));
    assert_eq!(codes(one_failure), [1, 20, 1, 1]);

    let mut stopped = ledger();
    stopped.finish(passed("A"));
    stopped.stop();
    assert_eq!(codes(stopped), [130, 130, 2, 1]);

    let mut many = ledger();
    for _ in 0..256 {
        many.finish(failed("A"));
    }
    assert_eq!(codes(many), [125, 125, 1, 125]);
}

#[test]
fn the_files_are_unfinished_from_the_start_of_a_run_until_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let [json, xml] =
        [Form::Json, Form::Junit].map(|it| Destination::named(it, folder.path(), None));
    let is_xml_green = || is_green(&fs::read_to_string(&xml.path).unwrap());
    for _night in 0..2 {
        let mut ledger = ledger();
        let reports = Reports::begin(vec![json.clone(), xml.clone()], &ledger).unwrap();
        assert!(!is_xml_green());
        let run = files::read(&json.path).unwrap().run;
        assert_eq!(run.state, RunState::Unfinished);
        assert_eq!(run.id.as_deref(), Some("7"));

        ledger.finish(passed("A"));
        let code = reports.conclude(&ledger.close(), ExitRule::Count, |_| {});
        assert_eq!(code.unwrap(), 0);
        assert!(is_xml_green());
    }
}

#[test]
fn voiding_makes_no_file_and_spares_one_that_is_no_report() {
    let folder = tempfile::tempdir().unwrap();
    let destinations = ["absent.xml", "notes.txt"].map(|name| Destination {
        form: Form::Junit,
        path: folder.path().join(name),
    });
    fs::write(&destinations[1].path, "mine").unwrap();
    Reports::void(&destinations, "program", "a slip");
    assert!(!destinations[0].path.exists());
    assert_eq!(fs::read_to_string(&destinations[1].path).unwrap(), "mine");
}
