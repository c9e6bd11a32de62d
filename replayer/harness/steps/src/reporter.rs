//! Results as an application gives them, and as it is told of them.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict, say};

/// A result of the application's own, such as a measurement with its tolerance.
///
/// Its text goes into the reports: as the cause if it is a failure, and as a remark if not.
pub trait Outcome: Display {
    /// Whether it fails the test.
    fn is_failure(&self) -> bool;
}

impl Outcome for bool {
    fn is_failure(&self) -> bool {
        !self
    }
}

/// The remark, or else the failure, that an outcome stands for.
pub(crate) fn judge(outcome: &dyn Outcome) -> Result<String, Failure> {
    let text = format!("its result is {outcome}");
    if outcome.is_failure() {
        return Err(Failure::new(codes::STATE, text, ""));
    }
    Ok(text)
}

/// Is told of each test as it ends, in place of the console. A listener and a script are told too.
///
/// For a step that never returns it is called on another thread, just before the process ends.
pub trait Reporter: Send {
    /// The test has passed, failed or been skipped.
    fn finished(&mut self, case: &Case);
}

impl<F: FnMut(&Case) + Send> Reporter for F {
    fn finished(&mut self, case: &Case) {
        self(case);
    }
}

/// What became of one test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// `Suite.Test`.
    pub name: String,
    /// Whether it has passed.
    pub status: Status,
    /// How long it took.
    pub seconds: f64,
    /// What the console would show of it, with secrets masked.
    pub text: String,
}

/// How a test has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// All its steps were done.
    Passed,
    /// A step has failed or timed out, or its suite's Setup has.
    Failed,
    /// It has asked to be.
    Skipped,
    /// The run was ended before it had a result.
    NotRun,
}

impl Case {
    pub(crate) fn of(result: &TestResult) -> Self {
        let status = match result.verdict {
            Verdict::Passed | Verdict::Flaky => Status::Passed,
            Verdict::Failed => Status::Failed,
            Verdict::Skipped => Status::Skipped,
            Verdict::NotRun => Status::NotRun,
        };
        Self {
            name: result.name.clone(),
            status,
            seconds: result.seconds,
            text: dacapo_store::redact::text(&result.paragraph()).into_owned(),
        }
    }
}

/// The application's reporter, which the watchdog shares, or else the console.
#[derive(Clone, Default)]
pub(crate) struct ResultSink(Option<Arc<Mutex<dyn Reporter>>>);

impl ResultSink {
    pub(crate) fn of(reporter: impl Reporter + 'static) -> Self {
        Self(Some(Arc::new(Mutex::new(reporter))))
    }

    pub(crate) fn is_console(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn tell(&self, result: &TestResult) {
        let Some(reporter) = &self.0 else {
            return say(&result.paragraph());
        };
        let mut reporter = reporter.lock().unwrap_or_else(PoisonError::into_inner);
        reporter.finished(&Case::of(result));
    }
}
