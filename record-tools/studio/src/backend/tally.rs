//! The latest result of each case of each client, and the reports that hold them.

use std::collections::BTreeMap;
use std::path::Path;

use dacapo_protocol::{Failure, codes};
use dacapo_report::files::{Destination, FileError, Form, Reports};
use dacapo_report::{ExitRule, Ledger, Run, TestResult, Verdict};

use crate::messages::tux::Counts;

const PROGRAM: &str = "dacapo-studio";

#[derive(Default)]
pub(super) struct Tally(BTreeMap<String, ClientResults>);

#[derive(Default)]
struct ClientResults {
    /// By module and title.
    cases: BTreeMap<(String, String), TestResult>,
    /// Those of its command line, which stay until it comes with another.
    lasting_faults: Vec<TestResult>,
    /// For each user test that could not be sent or loaded when that was last tried.
    user_test_faults: Vec<TestResult>,
    /// Those outside any case, since its last run started.
    faults: Vec<TestResult>,
    /// Of `cases`. They are kept up to date, as a module may have thousands.
    counts: Counts,
}

impl Tally {
    pub(super) fn join(&mut self, client: &str, faults: Vec<TestResult>) {
        self.of(client).lasting_faults = faults;
    }

    /// Drops all that is known of a client, and gives the keys of its cases.
    pub(super) fn forget(&mut self, client: &str) -> Vec<(String, String)> {
        let results = self.0.remove(client).unwrap_or_default();
        results.cases.into_keys().collect()
    }

    /// For a module that is unloaded, or loaded afresh. Its failures stay until those cases run
    /// again. Gives the keys of the cases whose results are dropped.
    pub(super) fn outdate(&mut self, client: &str, module: &str) -> Vec<(String, String)> {
        let results = self.of(client);
        let is_outdated =
            |_: &_, it: &mut TestResult| it.framework == module && it.verdict != Verdict::Failed;
        let mut keys = Vec::new();
        for (key, result) in results.cases.extract_if(.., is_outdated) {
            *count_of(&mut results.counts, &result) -= 1;
            keys.push(key);
        }
        keys
    }

    pub(super) fn clear_user_test_faults(&mut self, client: &str) {
        self.of(client).user_test_faults.clear();
    }

    pub(super) fn add_user_test_fault(&mut self, client: &str, cause: &str) {
        let mut fault = TestResult::case("tux", "(a user test)", None);
        fault.fail_with_error(Failure::new(codes::RECORD, cause, ""));
        self.of(client).user_test_faults.push(fault);
    }

    /// The earlier results of these cases must not stand for this run's.
    pub(super) fn start_run(&mut self, client: &str, cases: Vec<TestResult>) {
        let results = self.of(client);
        results.faults.clear();
        for case in cases {
            results.enter(case);
        }
    }

    /// Says whether it is the result of a case.
    pub(super) fn finish(&mut self, client: &str, result: TestResult) -> bool {
        let results = self.of(client);
        let is_case = results.cases.contains_key(&result.key());
        if is_case {
            results.enter(result);
        } else {
            results.faults.push(result);
        }
        is_case
    }

    pub(super) fn counts(&mut self, client: &str) -> Counts {
        let results = self.of(client);
        let mut counts = results.counts;
        counts.aborted += results.all_faults().count();
        counts
    }

    /// Writes all three forms. While a run `is_going`, they say that it is unfinished.
    pub(super) fn save(&self, folder: &Path, is_going: bool) -> Result<(), FileError> {
        let mut ledger = Ledger::new(PROGRAM, Run::begin(None));
        let forms = [Form::Json, Form::Junit, Form::Html];
        let destinations = forms.map(|form| Destination::named(form, folder, None));
        let reports = Reports::begin(destinations.into(), &ledger)?;
        if is_going {
            return Ok(());
        }
        for (client, results) in &self.0 {
            for result in results.cases.values().chain(results.all_faults()) {
                ledger.finish(result.clone().on_client(client));
            }
        }
        reports.conclude(&ledger.close(), ExitRule::Count, |_| {})?;
        Ok(())
    }

    fn of(&mut self, client: &str) -> &mut ClientResults {
        self.0.entry(client.to_owned()).or_default()
    }
}

impl ClientResults {
    fn all_faults(&self) -> impl Iterator<Item = &TestResult> {
        let lists = [&self.lasting_faults, &self.user_test_faults, &self.faults];
        lists.into_iter().flatten()
    }

    fn enter(&mut self, result: TestResult) {
        *count_of(&mut self.counts, &result) += 1;
        if let Some(earlier) = self.cases.insert(result.key(), result) {
            *count_of(&mut self.counts, &earlier) -= 1;
        }
    }
}

fn count_of<'a>(counts: &'a mut Counts, result: &TestResult) -> &'a mut usize {
    match result.verdict {
        Verdict::Passed | Verdict::Flaky => &mut counts.passed,
        Verdict::Failed if result.is_error => &mut counts.aborted,
        Verdict::Failed => &mut counts.failed,
        Verdict::Skipped => &mut counts.skipped,
        Verdict::NotRun => &mut counts.not_run,
    }
}

#[cfg(test)]
mod tests {
    use dacapo_report::files;

    use super::*;

    #[test]
    fn a_case_that_is_ordered_again_and_never_runs_is_no_pass() {
        let folder = tempfile::tempdir().unwrap();
        let has_passed = |tally: &Tally, is_going| {
            tally.save(folder.path(), is_going).unwrap();
            let report = files::read(&folder.path().join("TestResults.json"));
            report.unwrap().has_passed()
        };
        let passed = TestResult::case("mine", "1 Adds", None);
        let blank = TestResult {
            verdict: Verdict::NotRun,
            ..passed.clone()
        };
        let mut tally = Tally::default();
        tally.start_run("a", vec![blank.clone()]);
        assert!(tally.finish("a", passed));
        assert!(!has_passed(&tally, true));
        assert!(has_passed(&tally, false));

        tally.start_run("a", vec![blank]);
        let counts = tally.counts("a");
        assert_eq!((counts.passed, counts.not_run), (0, 1));
        assert!(!has_passed(&tally, false));
    }

    #[test]
    fn a_module_that_is_loaded_afresh_loses_its_passes_and_keeps_its_failures() {
        let failure = Failure::new(codes::RECORD, "wrong", "");
        let results = vec![
            TestResult::case("mine", "1 Adds", None),
            TestResult::case("mine", "2 Divides", Some(failure)),
            TestResult::case("other", "1 Adds", None),
        ];
        let mut tally = Tally::default();
        tally.start_run("a", results.clone());
        assert_eq!(tally.outdate("a", "mine"), [results[0].key()]);
        tally.add_user_test_fault("a", "it cannot be loaded");
        let counts = tally.counts("a");
        assert_eq!((counts.passed, counts.failed, counts.aborted), (1, 1, 1));
    }
}
