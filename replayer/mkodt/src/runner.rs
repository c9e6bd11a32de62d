//! `mkodt` as a library. **This module may still change in any release.**
//!
//! A [`Runner`] does to some [`Test`]s what a [`Config`] says. It starts them through an
//! [`Executor`], tells its caller what happens as [`Event`]s, and stops when its [`Cancellation`]
//! says so. It prints nothing, writes no report, and knows nothing of flags or signals.
//!
//! ```no_run
//! use mkodt::runner::{Cancellation, Config, Event, LocalExecutor, Runner, Suite, Workspace};
//!
//! let tests = Workspace::find(None)?.tests(Suite::Full)?;
//! let mut config = Config::default();
//! config.folders.programs.push("target/debug".into());
//! config.schedule.retries = 1;
//! let executor = LocalExecutor::new(&config.folders)?;
//!
//! // A clone of it can go to a Stop button.
//! let cancellation = Cancellation::new();
//! let report = Runner::new(&config, &executor).run(&tests, &cancellation, |event| {
//!     if let Event::TestFinished { result, .. } = event {
//!         println!("{}", result.line());
//!     }
//! });
//! println!("{}", report.summary());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;

pub use dacapo_process::Cancellation;
pub use dacapo_protocol::{Route, Screen};
use dacapo_report::{Ledger, Run};
pub use dacapo_report::{Report, TestResult, Verdict};

use crate::capture_check;
pub use crate::local::executor::LocalExecutor;
pub use crate::local::limits::LimitsError;
use crate::run::attempt::{self, Attempt};
pub use crate::run::config::{
    Config, ExploreOptions, Folders, Place, ReplayOptions, Schedule, ScriptOptions, SpliceOptions,
    Task, Tracing,
};
use crate::run::context::Context;
pub use crate::run::event::Event;
use crate::run::event::EventSender;
pub use crate::run::executor::{
    Echo, Ending, ExecuteError, Execution, Executor, Job, NetworkUse, Params,
};
use crate::run::rows::Runs;
use crate::run::tracing;
pub use crate::suite::workspace::{Suite, Test, Workspace, WorkspaceError};
use crate::upkeep::{explore, heal, recheck, shrink, splice};

/// Runs tests.
pub struct Runner<'a> {
    config: Config,
    executor: &'a dyn Executor,
}

impl<'a> Runner<'a> {
    /// The relative paths of `config` start at the current folder.
    pub fn new(config: &Config, executor: &'a dyn Executor) -> Self {
        Self {
            config: config.with_absolute_paths(),
            executor,
        }
    }

    /// Starts the tests in their order, and returns when all have ended.
    ///
    /// `on_event` is called on this thread, and the tests do not wait for it. A run that is
    /// cancelled still gives every test a result, and ends with [`Event::RunFinished`].
    pub fn run(
        &self,
        tests: &[Test],
        cancellation: &Cancellation,
        on_event: impl FnMut(&Event),
    ) -> Report {
        let mut run = Run::begin(None);
        run.is_live = self.config.is_live();
        run.mode = self.config.unusual_mode();
        let ledger = Ledger::new("mkodt", run).with_shard(self.config.shard);
        self.run_in(ledger, tests, cancellation, on_event)
    }

    /// The same, in a ledger that has been begun.
    pub(crate) fn run_in(
        &self,
        ledger: Ledger,
        tests: &[Test],
        cancellation: &Cancellation,
        mut on_event: impl FnMut(&Event),
    ) -> Report {
        let (sender, events) = mpsc::channel();
        let context = Context::new(
            &self.config,
            self.executor,
            cancellation,
            EventSender(sender),
        );
        let report = thread::scope(|scope| {
            scope.spawn(move || conduct(&context, ledger, tests));
            // The channel may never close: a process that got away can keep a test's output open.
            for event in events {
                on_event(&event);
                if let Event::RunFinished { report } = event {
                    return Some(report);
                }
            }
            None
        });
        report.expect("a run ends with its report, or with a panic that the scope passes on")
    }
}

/// The whole run, from its first event to its last.
fn conduct(context: &Context<'_>, mut ledger: Ledger, tests: &[Test]) {
    let config = context.config;
    for test in tests {
        ledger.expect(&test.framework, &test.name);
    }
    context.emit(Event::RunStarted { tests: tests.len() });

    let results = match &config.task {
        Task::Replay | Task::Capture | Task::HandOver => {
            let runs = run_all(context, tests);
            runs.iter().map(|it| it.result(config)).collect()
        }
        Task::Heal => {
            let mut changed = Vec::new();
            let mut results = run_with_upkeep(context, tests, |tests, results| {
                changed = heal::heal(context, tests, results);
            });
            recheck::users_of_parts(context, &changed, tests, &mut results);
            results
        }
        Task::Shrink => run_with_upkeep(context, tests, |tests, results| {
            for (test, result) in tests.iter().zip(results) {
                shrink::shrink(context, test, result);
            }
        }),
        Task::Splice(options) => tests
            .iter()
            .flat_map(|test| splice::splice(context, options, test))
            .collect(),
        Task::Explore(options) => tests
            .iter()
            .flat_map(|test| explore::explore(context, options, test))
            .collect(),
    };

    for result in results {
        ledger.finish(result);
    }
    if context.is_cancelled() {
        ledger.stop();
    }
    let mut report = ledger.close();
    if config.replay.coverage {
        report.coverage = Some(context.take_coverage());
    }
    context.emit(Event::RunFinished { report });
}

/// Runs a test and, if that was a capture whose script asks for it, checks the new record.
fn run_one(context: &Context<'_>, test: &Test) -> Attempt {
    let mut attempt = attempt::as_scheduled(context, test);
    let has_captured = context.config.is_capture() && attempt.result.verdict == Verdict::Passed;
    if has_captured && attempt.verifies_capture {
        let stale_step = attempt.stale_step.as_deref();
        capture_check::check(context, test, stale_step, &mut attempt.result);
    }
    attempt
}

/// Runs the tests, and then has `upkeep` work on each, or on one of its rows.
fn run_with_upkeep(
    context: &Context<'_>,
    tests: &[Test],
    upkeep: impl FnOnce(&[Test], &mut [TestResult]),
) -> Vec<TestResult> {
    let mut runs = run_all(context, tests);
    let mut subjects = Vec::new();
    let mut results = Vec::new();
    for of_test in &runs {
        let position = of_test.most_telling();
        subjects.push(of_test.tests[position].clone());
        results.push(of_test.attempts[position].result.clone());
    }
    context.emit(Event::UpkeepStarted);
    upkeep(&subjects, &mut results);

    for (of_test, result) in runs.iter_mut().zip(results) {
        let position = of_test.most_telling();
        // Rows share their record, so the repair of one is a change to all.
        let may_be_repaired = context.config.replay.update
            && of_test.attempts[position].result.verdict == Verdict::Failed;
        of_test.attempts[position].result = result;
        for (other, test) in of_test.tests.iter().enumerate() {
            if may_be_repaired && other != position && !context.is_cancelled() {
                of_test.attempts[other] = attempt::as_scheduled(context, test);
            }
        }
    }
    runs.iter().map(|it| it.result(context.config)).collect()
}

/// Runs the tests, and then traces those that are to be. The runs are in the tests' order.
fn run_all(context: &Context<'_>, tests: &[Test]) -> Vec<Runs> {
    let config = context.config;
    let has_failed = AtomicBool::new(false);
    let run_test_or_row = |test: &Test| {
        if test.row().is_some() && context.is_cancelled() {
            return Attempt::not_run(config, test);
        }
        run_one(context, test)
    };
    let mut runs = context.parts_first(tests, |test| {
        let fails_fast = config.schedule.fail_fast && has_failed.load(Ordering::Relaxed);
        let runs = if fails_fast || context.is_cancelled() {
            Runs::single(test, Attempt::not_run(config, test))
        } else {
            context.emit(Event::TestStarted { id: test.id() });
            Runs::of(config, test, run_test_or_row)
        };
        let result = runs.result(config);
        if result.verdict == Verdict::Failed {
            has_failed.store(true, Ordering::Relaxed);
        }
        context.emit(Event::TestFinished { result });
        runs
    });
    tracing::add_traces(context, &mut runs);
    runs
}
