//! The harness, for an application that runs it from a loop of its own.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt;

use dacapo_engine::panics;
use dacapo_model::{App, Ui};
use dacapo_protocol::Failure;
use dacapo_store::redact;
use dacapo_toolkit_app::{Build, ToolkitApp};
use dacapo_view::{Driver, Next};

use crate::harness::Harness;
use crate::no_start::report_no_start;
use crate::reporter::{Case, Outcome, Reporter, ResultSink};
use crate::suites::{self, Selection};

/// Why a run cannot begin or be reported.
#[derive(Debug)]
pub struct HarnessError(String);

impl fmt::Display for HarnessError {
    fn fmt(&self, output: &mut fmt::Formatter<'_>) -> fmt::Result {
        output.write_str(&self.0)
    }
}

impl Error for HarnessError {}

impl From<Failure> for HarnessError {
    fn from(failure: Failure) -> Self {
        Self(redact::text(&failure.cause).into_owned())
    }
}

/// The tests of one type or module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suite {
    /// The last name of that type or module.
    pub name: String,
    /// Each as `Suite.Test`, in the order in which they run.
    pub tests: Vec<String>,
    /// Whether it will run.
    pub is_enabled: bool,
}

/// The program's step tests, before they run.
pub struct TestHarness {
    build: Build,
    selection: Selection,
    disabled: BTreeSet<String>,
    sink: ResultSink,
}

impl TestHarness {
    /// Has every test that `DEVICE_RUNNERS_FILTER` leaves, enabled. `build` makes the application
    /// under test, as for `dacapo::run`.
    pub fn new<S: 'static>(
        build: impl Fn(&mut Ui<S>) -> S + 'static,
    ) -> Result<Self, HarnessError> {
        redact::start();
        Ok(Self {
            build: Box::new(move |outside, settings| {
                ToolkitApp::new(Box::new(App::behind(outside, settings, &build)))
            }),
            selection: suites::select().inspect_err(report_no_start)?,
            disabled: BTreeSet::new(),
            sink: ResultSink::default(),
        })
    }

    /// In the order in which they run.
    pub fn suites(&self) -> Vec<Suite> {
        let describe = |suite: &suites::Suite| Suite {
            name: suite.name().to_owned(),
            tests: suite.tests.iter().map(|test| test.full_name()).collect(),
            is_enabled: !self.disabled.contains(suite.name()),
        };
        self.selection.suites.iter().map(describe).collect()
    }

    /// An error if no suite has this name.
    pub fn set_enabled(&mut self, suite: &str, is_enabled: bool) -> Result<(), HarnessError> {
        if !self.selection.suites.iter().any(|it| it.name() == suite) {
            return Err(HarnessError(format!("there is no suite {suite:?}")));
        }
        if is_enabled {
            self.disabled.remove(suite);
        } else {
            self.disabled.insert(suite.to_owned());
        }
        Ok(())
    }

    /// The console then shows warnings only.
    pub fn set_reporter(&mut self, reporter: impl Reporter + 'static) {
        self.sink = ResultSink::of(reporter);
    }

    /// Builds the application. An error if no test is enabled.
    pub fn begin(mut self) -> Result<TestRun, HarnessError> {
        let suites = &mut self.selection.suites;
        suites.retain(|suite| !self.disabled.contains(suite.name()));
        if suites.is_empty() && !self.disabled.is_empty() {
            let cause = "every suite of step tests is disabled";
            let failure = Failure::new(dacapo_protocol::codes::RECORD, cause, "");
            report_no_start(&failure);
            return Err(failure.into());
        }
        panics::watch();
        let harness = Harness::begin_with(self.build, self.selection, self.sink)?;
        Ok(TestRun(harness))
    }
}

/// Step tests that are running, with no windows.
#[must_use = "tick it until it has finished, and end it"]
pub struct TestRun(Harness);

impl TestRun {
    /// Calls the present step once. After the last, it does nothing.
    pub fn tick(&mut self) {
        self.0.tick();
    }

    /// Whether every test has its result.
    pub fn is_finished(&self) -> bool {
        matches!(self.0.next(), Next::Exit)
    }

    /// Adds a case that is no step test, such as a check that the application makes of itself.
    pub fn add_result(&mut self, name: &str, outcome: impl Outcome) {
        self.0.add_result(name, &outcome);
    }

    /// A test that has not finished is reported as not run, and fails the run.
    pub fn end(self) -> Result<Report, HarnessError> {
        let report = self.0.close()?;
        Ok(Report {
            cases: report.tests.iter().map(Case::of).collect(),
            exit_code: report.exit_code(),
        })
    }
}

/// What became of a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Every test that was enabled, and every result that was added.
    pub cases: Vec<Case>,
    /// What `main` should return. It is 0 only if none has failed or is left.
    pub exit_code: u8,
}
