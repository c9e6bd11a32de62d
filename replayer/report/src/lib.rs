//! The results of a run of tests, and their forms: console, JUnit, HTML, and JSON for merging.

mod console;
#[cfg(feature = "files")]
mod html;
#[cfg(feature = "files")]
mod junit;
mod merge;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use self::console::{last_lines, say};
pub use self::merge::MergeError;
use dacapo_protocol::{Coverage, Failure, Trace};

/// The version of `TestResults.json`.
pub const FORMAT: u32 = 1;

/// How a test ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// Its code is 0.
    #[default]
    Passed,
    /// It failed, then passed when it was tried again.
    Flaky,
    /// Its code is not 0.
    Failed,
    /// Its script excludes this system.
    Skipped,
    /// The run stopped before it ended, or began.
    NotRun,
}

/// All that is known of one test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TestResult {
    /// The framework's name, without `.tst`.
    pub framework: String,
    /// The test's name.
    pub name: String,
    /// How it ended.
    pub verdict: Verdict,
    /// The test's code.
    pub code: u8,
    /// Whether it failed without getting to its verdict: it crashed, or its suite could not be set up.
    pub is_error: bool,
    /// The script's exit code, if it exited.
    pub script_code: Option<u8>,
    /// The engine's code, if an application took up the record.
    pub engine_code: Option<u8>,
    /// How long its last run took.
    pub seconds: f64,
    /// How many interactions were replayed.
    pub interactions: u64,
    /// Why it failed, or first failed if it is flaky.
    pub failure: Option<Failure>,
    /// What fails nothing, but should be known.
    pub warnings: Vec<String>,
    /// What was done beside the plain replay.
    pub remarks: Vec<String>,
    /// The file with all that the script printed.
    pub traces: String,
    /// The end of that, if it failed.
    pub output: String,
    /// The command that runs it again, if it failed or was traced.
    pub command: String,
    /// Its last steps.
    pub trace: Option<Trace>,
    /// The step tests and the Tux cases that its script ran.
    pub cases: Vec<TestResult>,
}

impl TestResult {
    /// The result of a test that has no script: it has failed, or else passed.
    pub fn case(program: &str, name: &str, failure: Option<Failure>) -> Self {
        let (verdict, code) = failure.as_ref().map_or((Verdict::Passed, 0), |failure| {
            (Verdict::Failed, failure.code)
        });
        Self {
            framework: program.to_owned(),
            name: name.to_owned(),
            verdict,
            code,
            failure,
            ..Self::default()
        }
    }

    /// Its cases in its place, and itself too unless they say all that there is to say.
    fn rows(&self) -> impl Iterator<Item = Self> {
        let has_several = self
            .cases
            .iter()
            .any(|case| case.framework != self.cases[0].framework);
        let cases = self.cases.iter().map(move |case| Self {
            framework: self.framework.clone(),
            name: format!(
                "{}/{}",
                self.name,
                if has_several {
                    case.id()
                } else {
                    case.name.clone()
                }
            ),
            command: self.command.clone(),
            traces: self.traces.clone(),
            ..case.clone()
        });
        let is_explained = match self.verdict {
            Verdict::Failed if self.engine_code.is_some_and(|code| code != 0) => false,
            Verdict::Failed => self
                .cases
                .iter()
                .any(|case| case.verdict == Verdict::Failed),
            verdict => verdict == Verdict::Passed && !self.cases.is_empty(),
        };
        (!is_explained)
            .then(|| Self {
                cases: Vec::new(),
                ..self.clone()
            })
            .into_iter()
            .chain(cases)
    }

    /// `Framework/Name`.
    pub fn id(&self) -> String {
        format!("{}/{}", self.framework, self.name)
    }
}

/// One part of a selection that was split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which part, from 1.
    pub index: usize,
    /// Of how many.
    pub count: usize,
    /// How many tests all the parts have together.
    pub selected: usize,
}

/// A run's results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// [`FORMAT`].
    pub format: u32,
    /// `None` for a whole selection.
    pub shard: Option<Shard>,
    /// How long the run took.
    pub seconds: f64,
    /// By framework, then by name.
    pub tests: Vec<TestResult>,
    /// `None` unless it was asked for.
    #[serde(default)]
    pub coverage: Option<Coverage>,
}

impl Report {
    /// A report of these tests.
    pub fn new(mut tests: Vec<TestResult>, shard: Option<Shard>, seconds: f64) -> Self {
        tests.sort_by(|a, b| (&a.framework, &a.name).cmp(&(&b.framework, &b.name)));
        Self {
            format: FORMAT,
            shard,
            seconds,
            tests,
            coverage: None,
        }
    }

    /// How many tests ended so.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.tests
            .iter()
            .filter(|test| test.verdict == verdict)
            .count()
    }

    /// The exit code of a run of several tests: how many failed, at most 125. A run that was stopped has not passed.
    pub fn exit_code(&self) -> u8 {
        match self.count(Verdict::Failed) {
            0 => u8::from(self.count(Verdict::NotRun) > 0),
            failed => failed.min(125) as u8,
        }
    }

    /// With each case as a test of its own.
    pub fn flattened(&self) -> Cow<'_, Self> {
        if self.tests.iter().all(|test| test.cases.is_empty()) {
            return Cow::Borrowed(self);
        }
        let tests = self.tests.iter().flat_map(TestResult::rows).collect();
        Cow::Owned(Self {
            tests,
            coverage: self.coverage.clone(),
            ..*self
        })
    }

    /// The failed tests by cause, the most common first. One renamed button is one cause, at whatever step it is met.
    pub fn causes(&self) -> Vec<Vec<&TestResult>> {
        let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
        for test in self
            .tests
            .iter()
            .filter(|test| test.verdict == Verdict::Failed)
        {
            groups
                .entry(test.failure.as_ref().map(Failure::signature))
                .or_default()
                .push(test);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|tests| std::cmp::Reverse(tests.len()));
        groups
    }
}
