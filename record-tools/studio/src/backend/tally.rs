//! The latest result of each case of each client, and the reports that hold them.

use std::collections::BTreeMap;
use std::path::Path;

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
    /// Those outside any case, since its last run started.
    faults: Vec<TestResult>,
    /// Of `cases`. They are kept up to date, as a module may have thousands.
    counts: Counts,
}

impl Tally {
    pub(super) fn join(&mut self, client: &str, faults: Vec<TestResult>) {
        self.of(client).lasting_faults = faults;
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
        let is_case = results.cases.contains_key(&key(&result));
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
        counts.aborted += results.lasting_faults.len() + results.faults.len();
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
            let faults = results.lasting_faults.iter().chain(&results.faults);
            for result in results.cases.values().chain(faults) {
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
    fn enter(&mut self, result: TestResult) {
        *count_of(&mut self.counts, &result) += 1;
        if let Some(earlier) = self.cases.insert(key(&result), result) {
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

fn key(result: &TestResult) -> (String, String) {
    (result.framework.clone(), result.name.clone())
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
}
