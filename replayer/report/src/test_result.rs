//! All that is known of one test.

use dacapo_protocol::{Failure, Trace, codes};
use serde::{Deserialize, Serialize};

/// How a test ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// Its code is 0.
    Passed,
    /// It failed, then passed when it was tried again.
    Flaky,
    /// Its code is not 0.
    Failed,
    /// Its script excludes this system.
    Skipped,
    /// It was never started. Every test is so until there is evidence of something else.
    #[default]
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
    /// Whether it failed without getting to its verdict: it crashed, or its suite could not be
    /// set up.
    pub is_error: bool,
    /// Whether it is a failure of the run, which stands for results that never came.
    pub is_stand_in: bool,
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
    /// The command that is most likely to help, if it failed.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub next_command: String,
    /// Its last steps.
    pub trace: Option<Trace>,
    /// The step tests and the Tux cases that its script ran.
    pub cases: Vec<TestResult>,
}

impl TestResult {
    /// The result of a test that has no script: it has failed, or else passed.
    pub fn case(program: &str, name: &str, failure: Option<Failure>) -> Self {
        let (verdict, code) = match &failure {
            Some(failure) => (Verdict::Failed, failure.code),
            None => (Verdict::Passed, 0),
        };
        Self {
            framework: program.to_owned(),
            name: name.to_owned(),
            verdict,
            code,
            failure,
            ..Self::default()
        }
    }

    /// Marks it as a test that did not get to its verdict.
    pub fn fail_with_error(&mut self, failure: Failure) {
        self.verdict = Verdict::Failed;
        self.is_error = true;
        self.code = failure.code;
        self.failure = Some(failure);
    }

    /// Marks it as a test that was still running when its run was stopped.
    pub fn interrupt(&mut self) {
        self.fail_with_error(Failure::new(
            codes::INTERRUPTED,
            "the run was stopped while the test was running",
            "If a time limit of the job stopped it, this test may have hung.",
        ));
    }

    /// Whether it was [interrupted](Self::interrupt), and so says nothing of what it tests.
    pub fn is_interrupted(&self) -> bool {
        self.is_error && self.code == codes::INTERRUPTED && self.script_code.is_none()
    }

    /// Its framework and its name, for a map.
    pub fn key(&self) -> (String, String) {
        (self.framework.clone(), self.name.clone())
    }

    /// For a report in which several clients have run the same cases.
    #[must_use]
    pub fn on_client(mut self, client: &str) -> Self {
        self.framework = format!("{client}.{}", self.framework);
        self
    }

    /// `Framework/Name`.
    pub fn id(&self) -> String {
        format!("{}/{}", self.framework, self.name)
    }

    /// Whether an application took up the record, and its replay failed.
    pub(crate) fn has_failed_replay(&self) -> bool {
        self.engine_code.is_some_and(|code| code != 0)
    }

    /// Its cases as tests of their own, after itself unless they say all that there is to say.
    pub(crate) fn flattened(&self) -> Vec<Self> {
        let mut tests = Vec::new();
        if !self.is_explained_by_cases() {
            tests.push(Self {
                cases: Vec::new(),
                ..self.clone()
            });
        }
        // Two programs may each have a case of one name.
        let has_several_programs = self
            .cases
            .iter()
            .any(|case| case.framework != self.cases[0].framework);
        for case in &self.cases {
            let case_name = if has_several_programs {
                case.id()
            } else {
                case.name.clone()
            };
            tests.push(Self {
                framework: self.framework.clone(),
                name: format!("{}/{case_name}", self.name),
                command: self.command.clone(),
                // A row of data has traces of its own.
                traces: if self.traces.is_empty() {
                    &case.traces
                } else {
                    &self.traces
                }
                .clone(),
                ..case.clone()
            });
        }
        // With no entry of its own, the test's warnings would be lost.
        if self.is_explained_by_cases()
            && let Some(first_case) = tests.first_mut()
        {
            first_case.warnings.extend(self.warnings.iter().cloned());
        }
        tests
    }

    fn is_explained_by_cases(&self) -> bool {
        let has_failed = |case: &Self| case.verdict == Verdict::Failed;
        match self.verdict {
            Verdict::Passed => !self.cases.is_empty(),
            Verdict::Failed if self.is_interrupted() => false,
            Verdict::Failed => !self.has_failed_replay() && self.cases.iter().any(has_failed),
            Verdict::Flaky | Verdict::Skipped | Verdict::NotRun => false,
        }
    }
}
