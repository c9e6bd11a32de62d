//! How a test or a Tux case stands.

use dacapo_report::{TestResult, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum State {
    /// Nothing is known of it as it now is.
    #[default]
    NotRun,
    Waiting,
    Running,
    Passed,
    /// It has passed, with a warning.
    Warned,
    Flaky,
    Failed,
    /// It failed without getting to its verdict.
    Error,
    Skipped,
}

impl State {
    pub(crate) fn of(result: &TestResult) -> Self {
        let has_warning = |it: &TestResult| !it.warnings.is_empty();
        let is_skipped = |it: &TestResult| it.verdict == Verdict::Skipped;
        let cases = &result.cases;
        match result.verdict {
            Verdict::Failed if result.is_interrupted() => Self::NotRun,
            Verdict::Failed if result.is_error => Self::Error,
            Verdict::Passed if !cases.is_empty() && cases.iter().all(is_skipped) => Self::Skipped,
            Verdict::Passed if has_warning(result) || cases.iter().any(has_warning) => Self::Warned,
            verdict => verdict.into(),
        }
    }

    pub(crate) fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::Error)
    }

    pub(crate) fn is_pass(self) -> bool {
        matches!(self, Self::Passed | Self::Warned | Self::Flaky)
    }

    /// Whether a run still owes it a result.
    pub(crate) fn is_pending(self) -> bool {
        matches!(self, Self::Waiting | Self::Running)
    }
}

impl From<Verdict> for State {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Passed => Self::Passed,
            Verdict::Flaky => Self::Flaky,
            Verdict::Failed => Self::Failed,
            Verdict::Skipped => Self::Skipped,
            Verdict::NotRun => Self::NotRun,
        }
    }
}
