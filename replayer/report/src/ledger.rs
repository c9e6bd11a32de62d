//! The account of a run, kept while it goes on.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use dacapo_protocol::{Failure, codes};

use crate::report::{Report, Shard};
use crate::run::{Run, RunState};
use crate::test_result::{TestResult, Verdict};

/// Stands for a test's name in a failure that belongs to no test.
const WHOLE_RUN: &str = "(the run)";

/// The account of a run, in which a test has not run until its result is entered.
///
/// A report that it gives has either passed or holds a failed result, so that no form of it needs
/// a rule of its own to show that something is wrong.
///
/// ```
/// use dacapo_report::{Ledger, Run, TestResult};
///
/// let mut ledger = Ledger::new("tux", Run::begin(None));
/// ledger.finish(TestResult::case("Maths", "adds", None));
/// ledger.start("Maths", "divides");
/// let report = ledger.close();
/// assert!(report.tests[1].is_error);
/// assert_eq!(report.exit_code(), 1);
/// ```
#[derive(Debug)]
pub struct Ledger {
    program: String,
    run: Run,
    shard: Option<Shard>,
    opened: Instant,
    entries: Vec<Entry>,
    /// By framework and name, the entries that have no result yet, the oldest first.
    open: HashMap<(String, String), VecDeque<usize>>,
}

#[derive(Debug)]
struct Entry {
    stage: Stage,
    result: TestResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Expected,
    Started,
    Finished,
}

impl Ledger {
    /// An error of the run itself is listed under `program`.
    pub fn new(program: &str, run: Run) -> Self {
        Self {
            program: program.to_owned(),
            run,
            shard: None,
            opened: Instant::now(),
            entries: Vec::new(),
            open: HashMap::new(),
        }
    }

    /// Says which part of a larger selection the run has.
    #[must_use]
    pub fn with_shard(mut self, shard: Option<Shard>) -> Self {
        self.shard = shard;
        self
    }

    /// Enters the checksums of that selection: see [`Run::selection`] and [`Run::scripts`].
    pub fn set_selection(&mut self, names: u32, scripts: u32) {
        self.run.selection = Some(names);
        self.run.scripts = Some(scripts);
    }

    /// Enters a test that is to be run. Unless it is started, it is reported as not run.
    pub fn expect(&mut self, framework: &str, name: &str) {
        self.open_entry(framework, name, Stage::Expected);
    }

    /// Enters the start of a test. Unless it gets a result, it is reported as an error.
    pub fn start(&mut self, framework: &str, name: &str) {
        let open = self.open.get(&key(framework, name));
        let mut indices = open.into_iter().flatten().copied();
        match indices.find(|index| self.entries[*index].stage == Stage::Expected) {
            Some(index) => self.entries[index].stage = Stage::Started,
            None => self.open_entry(framework, name, Stage::Started),
        }
    }

    fn open_entry(&mut self, framework: &str, name: &str, stage: Stage) {
        let open = self.open.entry(key(framework, name)).or_default();
        open.push_back(self.entries.len());
        let result = TestResult {
            framework: framework.to_owned(),
            name: name.to_owned(),
            ..TestResult::default()
        };
        self.entries.push(Entry { stage, result });
    }

    /// Enters a result, for the oldest test of its name that has none, or else as a new test.
    ///
    /// It never replaces another result, so a pass cannot hide a failure of the same name.
    pub fn finish(&mut self, result: TestResult) {
        let open = self.open.get_mut(&key(&result.framework, &result.name));
        let entry = Entry {
            stage: Stage::Finished,
            result,
        };
        match open.and_then(VecDeque::pop_front) {
            // A test that was started cannot go back to not having been.
            Some(index) if entry.result.verdict == Verdict::NotRun => {
                self.entries[index].result = entry.result;
            }
            Some(index) => self.entries[index] = entry,
            None => self.entries.push(entry),
        }
    }

    /// Enters a failed result that stands for others which never came.
    pub fn add_stand_in(&mut self, mut result: TestResult) {
        result.is_stand_in = true;
        result.is_error = true;
        self.finish(result);
    }

    /// Enters a failure of the run itself.
    pub fn add_error(&mut self, failure: Failure) {
        self.finish(run_error(&self.program, failure));
    }

    /// Keeps a warning for the report. It prints nothing.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.run.warnings.push(text.into());
    }

    /// Whether it has kept this warning.
    pub fn has_warning(&self, text: &str) -> bool {
        self.run.warnings.iter().any(|warning| warning == text)
    }

    /// Adds to what was logged outside any test.
    pub fn log(&mut self, text: &str) {
        self.run.log.push_str(text);
    }

    /// Enters that the run was told to stop.
    pub fn stop(&mut self) {
        self.run.state = RunState::Stopped;
    }

    /// The results that have been entered.
    pub fn results(&self) -> impl Iterator<Item = &TestResult> {
        let finished = |entry: &&Entry| entry.stage == Stage::Finished;
        let entries = self.entries.iter().filter(finished);
        entries.map(|entry| &entry.result)
    }

    /// What the run's reports say until it ends.
    pub fn unfinished(&self) -> Report {
        self.unfinished_for(Failure::new(
            codes::RECORD,
            "the run has not finished",
            "If it is not still going, it was killed or could not start: read its log.",
        ))
    }

    /// The same, for a run that is known to go no further.
    pub fn unfinished_for(&self, failure: Failure) -> Report {
        let tests = vec![run_error(&self.program, failure)];
        let mut report = Report::new(tests, self.shard, 0.0);
        report.run = self.run.clone();
        report.run.state = RunState::Unfinished;
        report
    }

    /// Ends the run.
    pub fn close(self) -> Report {
        let is_stopped = self.run.state == RunState::Stopped;
        let mut tests = Vec::new();
        for Entry { stage, mut result } in self.entries {
            if stage == Stage::Started && is_stopped {
                result.interrupt();
            } else if stage == Stage::Started {
                let cause = "the test was started, and gave no result";
                result.fail_with_error(Failure::new(codes::RECORD, cause, ""));
            }
            tests.push(result);
        }
        if let Some(failure) = unreported_failure(&tests, is_stopped, self.shard) {
            tests.push(run_error(&self.program, failure));
        }
        let mut report = Report::new(tests, self.shard, self.opened.elapsed().as_secs_f64());
        report.run = self.run;
        report
    }
}

fn key(framework: &str, name: &str) -> (String, String) {
    (framework.to_owned(), name.to_owned())
}

pub(crate) fn run_error(program: &str, failure: Failure) -> TestResult {
    TestResult {
        is_error: true,
        is_stand_in: true,
        ..TestResult::case(program, WHOLE_RUN, Some(failure))
    }
}

/// Why the run has not passed, if none of its results says so.
pub(crate) fn unreported_failure(
    tests: &[TestResult],
    is_stopped: bool,
    shard: Option<Shard>,
) -> Option<Failure> {
    let has = |verdict| tests.iter().any(|test| test.verdict == verdict);
    if is_stopped && !tests.iter().any(|test| test.is_error) {
        let cause = "the run was stopped before its end";
        Some(Failure::new(codes::INTERRUPTED, cause, ""))
    } else if has(Verdict::NotRun) && !has(Verdict::Failed) {
        Some(Failure::new(codes::RECORD, "some tests were not run", ""))
    } else if tests.is_empty() && shard.is_none() {
        Some(Failure::new(codes::RECORD, "no test was run", ""))
    } else {
        None
    }
}
