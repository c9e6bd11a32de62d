//! A test with `SetOdtParam Data=`: a run for each row, and one result that has those as its cases.
//!
//! Only the script knows that it has rows. With none in its environment it ends at that line, and is
//! then run again with each.

use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::{RowIndex, redact};

use super::attempt::{self, Attempt};
use super::config::Config;
use super::{rerun, verdict};
use crate::suite::data_file::safe_name;
use crate::suite::workspace::Test;

/// The runs of one test.
pub(crate) struct Runs {
    /// One for each row, or else the test alone.
    pub(crate) tests: Vec<Test>,
    pub(crate) attempts: Vec<Attempt>,
}

impl Runs {
    pub(crate) fn single(test: &Test, attempt: Attempt) -> Self {
        Self {
            tests: vec![test.clone()],
            attempts: vec![attempt],
        }
    }

    /// Runs the test, or each of its rows if it turns out to have some.
    pub(crate) fn of(config: &Config, test: &Test, run: impl Fn(&Test) -> Attempt) -> Self {
        let mut first = run(test);
        let Some(file) = first.data_file.take() else {
            return Self::single(test, first);
        };
        match test.rows(&file) {
            Ok(tests) => Self {
                attempts: tests.iter().map(run).collect(),
                tests,
            },
            Err(error) => {
                verdict::fail(&mut first.result, unusable(error));
                first.result.command = rerun::command(config, test, None);
                Self::single(test, first)
            }
        }
    }

    pub(crate) fn result(&self, config: &Config) -> TestResult {
        let results = self.attempts.iter().map(|it| it.result.clone());
        joined(config, &self.tests, results.collect())
    }

    /// The position of the run that a repair or a shrinking starts from: the first that has failed.
    pub(crate) fn most_telling(&self) -> usize {
        let has_failed = |it: &Attempt| it.result.verdict == Verdict::Failed;
        self.attempts.iter().position(has_failed).unwrap_or(0)
    }
}

fn unusable(error: String) -> Failure {
    let advice =
        "Data= names a file in InputData: a line of headings, and then a line for each run.";
    Failure::new(codes::RECORD, error, advice).of_kind(FailureKind::Setup)
}

/// One result for all the runs of one test. `results` are in the order of `tests`.
fn joined(config: &Config, tests: &[Test], mut results: Vec<TestResult>) -> TestResult {
    let first = &tests[0];
    if first.data.is_none() {
        return results.swap_remove(0);
    }
    let mut whole = attempt::blank_result(config, first);
    whole.traces.clear();
    for (test, result) in tests.iter().zip(results) {
        whole.seconds += result.seconds;
        whole.interactions += result.interactions;
        if !result.command.is_empty() {
            whole.command.clone_from(&result.command);
        }
        add_cases(&mut whole.cases, test, result);
    }
    if config.replay.update {
        whole.warnings.extend(orphan_warning(tests));
    }
    whole.warnings.extend(secret_name_warning(tests));
    judge(&mut whole);
    whole
}

/// A name is in the names of files, where nothing can mask it.
fn secret_name_warning(tests: &[Test]) -> Option<String> {
    let mut rows = tests.iter().filter_map(Test::row);
    let heading = rows.find_map(|row| {
        let is_in_name = |cell: &str| row.name.starts_with(&safe_name(cell));
        let is_secret = |cell: &str| redact::text(cell) != cell;
        let mut cells = row.cells.iter();
        let (heading, _) = cells.find(|(_, cell)| is_secret(cell) && is_in_name(cell))?;
        Some(heading)
    })?;
    Some(format!(
        "the column {heading} holds a secret, and names the rows and their files: add a column `case`"
    ))
}

/// A row's own step tests follow it, as no report has cases within cases.
fn add_cases(cases: &mut Vec<TestResult>, test: &Test, mut result: TestResult) {
    let row = test.row().map_or("", |row| &row.name);
    let inner = std::mem::take(&mut result.cases);
    result.framework.clone_from(&test.name);
    row.clone_into(&mut result.name);
    cases.push(result);
    for mut case in inner {
        case.framework.clone_from(&test.name);
        case.name = format!("{row}/{}", case.name);
        cases.push(case);
    }
}

/// It passes only if every row was run, and none has failed.
fn judge(whole: &mut TestResult) {
    let cases = std::mem::take(&mut whole.cases);
    let with = |verdict| cases.iter().filter(move |case| case.verdict == verdict);
    let failed: Vec<&TestResult> = with(Verdict::Failed)
        .filter(|case| !case.is_interrupted())
        .collect();
    if let Some(first) = failed.first() {
        let (count, all) = (failed.len(), cases.len());
        let cause = format!("{count} of its {all} cases failed, first {}", first.name);
        let differences = first.failure.iter().flat_map(|it| it.differences.clone());
        let failure = Failure::new(first.code, cause, "").differing(differences);
        verdict::fail(whole, failure);
    } else if with(Verdict::Failed).chain(with(Verdict::NotRun)).count() > 0 {
        whole.interrupt();
    } else if let Some(flaky) = with(Verdict::Flaky).next() {
        whole.verdict = Verdict::Flaky;
        whole.failure.clone_from(&flaky.failure);
    } else if with(Verdict::Passed).count() > 0 {
        whole.verdict = Verdict::Passed;
    } else {
        whole.verdict = Verdict::Skipped;
    }
    whole.cases = cases;
}

/// Baselines are users' files, so those of a row that has gone are not removed unasked.
fn orphan_warning(rows: &[Test]) -> Option<String> {
    let test = &rows[0];
    let shared = test
        .baseline_folder()
        .join(format!("{}.effects", test.name));
    let mut orphans = RowIndex::default().beside(&shared);
    for row in rows.iter().filter_map(Test::row) {
        orphans.remove(&row.name);
    }
    let files = orphans.iter().map(|row| format!("{}@{row}.*", test.name));
    let names = Vec::from_iter(files).join(", ");
    let file = test.data.as_ref()?.file.file_name()?.display();
    (!orphans.is_empty()).then(|| format!("no row of {file} has these baselines any more: {names}"))
}
