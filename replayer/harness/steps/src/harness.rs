//! All the suites, from `begin` to the report.

use std::collections::VecDeque;
use std::time::Duration;
use std::{mem, thread};

use dacapo_engine::panics;
use dacapo_model::{Application, Input, NodeId};
use dacapo_protocol::{Failure, codes};
use dacapo_remote::Sender;
use dacapo_report::{Ledger, Report, Run, TestResult, Verdict, say, warn};
use dacapo_target::Target;
use dacapo_toolkit_app::Build;
use dacapo_view::{Driver, InputResult, Interactivity, Next, Recipient};

use crate::definition::{Definition, Phase};
use crate::no_start::{report_empty, report_no_start};
use crate::reporter::{Outcome, ResultSink, judge};
use crate::sequence::Sequence;
use crate::stage::Stage;
use crate::suites::{self, Selection};
use crate::watchdog::Watchdog;

/// The time from one call of a polled step to the next.
const POLL: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
enum Task {
    /// Starts a suite, which may have steps of its own.
    OpenSuite(Option<&'static Definition>),
    Test(&'static Definition),
    CloseSuite(&'static Definition),
}

/// Why the tests of a suite cannot run.
#[derive(Clone)]
enum Hindrance {
    SetupFailed(Failure),
    /// Its Setup has skipped them, for this reason.
    Skipped(String),
}

/// A run of step tests. [`run`](Self::run) it with no display, or give it to the view as its
/// driver.
pub struct Harness {
    stage: Stage,
    tasks: VecDeque<Task>,
    /// That of the first task, once it has begun.
    sequence: Option<Sequence>,
    /// That of the present suite.
    hindrance: Option<Hindrance>,
    has_opened_suite: bool,
    program: String,
    sender: Sender,
    sink: ResultSink,
    watchdog: Watchdog,
    ledger: Ledger,
}

impl Harness {
    /// Builds the application, and tells whoever listens that a run begins.
    pub fn begin(build: Build) -> Result<Self, Failure> {
        let selection = suites::select().inspect_err(report_no_start)?;
        Self::begin_with(build, selection, ResultSink::default())
    }

    pub(crate) fn begin_with(
        build: Build,
        selection: Selection,
        sink: ResultSink,
    ) -> Result<Self, Failure> {
        for warning in &selection.warnings {
            warn("dacapo", warning);
        }
        if selection.suites.is_empty() {
            return Err(report_empty(&selection));
        }
        let mut tasks = VecDeque::new();
        for suite in selection.suites {
            tasks.push_back(Task::OpenSuite(suite.own_steps));
            tasks.extend(suite.tests.into_iter().map(Task::Test));
            if let Some(own_steps) = suite.own_steps {
                tasks.push_back(Task::CloseSuite(own_steps));
            }
        }
        let program = suites::program_name();
        let sender = Sender::begin(None)
            .inspect_err(|error| Sender::tell_script_of_error(&program, error))
            .map_err(|error| Failure::new(codes::RECORD, error, "Start `mkodt listen` first."))?;
        for warning in &selection.warnings {
            sender.warn(warning);
        }
        let stage = panics::catch(|| Stage::new(build))?;

        let mut ledger = Ledger::new(&program, Run::begin(None));
        for task in &tasks {
            if let Task::Test(test) = task {
                let name = test.full_name();
                ledger.expect(&program, &name);
                sender.planned(&TestResult::case(&program, &name, None));
            }
        }
        Ok(Self {
            stage,
            tasks,
            sequence: None,
            hindrance: None,
            has_opened_suite: false,
            program,
            watchdog: Watchdog::start(&sender, sink.clone()),
            sink,
            sender,
            ledger,
        })
    }

    /// Runs to the end, with no display.
    pub fn run(&mut self) {
        while let Next::After(delay) = self.next() {
            thread::sleep(delay);
            self.tick();
        }
    }

    /// Prints the summary, and gives the exit code: the number of tests that failed, as `mkodt`
    /// does.
    pub fn end(self) -> Result<u8, Failure> {
        Ok(self.close()?.exit_code())
    }

    pub(crate) fn close(mut self) -> Result<Report, Failure> {
        if !self.tasks.is_empty() {
            let cause = "the run was ended early, so the steps that were left, TearDown included, did not run";
            let mut result = TestResult::case(&self.program, "(the run)", None);
            result.fail_with_error(Failure::new(codes::RECORD, cause, ""));
            self.report(result);
        }
        self.put_back_inputs();
        let mut report = self.ledger.close();
        report.warn_if_all_skipped("dacapo");
        let failed = report.count(Verdict::Failed);
        if self.sink.is_console() {
            let count = report.tests.len();
            say(&format!("## {count} step tests, {failed} KO."));
        }
        let ended = self.sender.end();
        ended.map_err(|error| Failure::new(codes::RECORD, error, ""))?;
        Ok(report)
    }

    pub(crate) fn add_result(&mut self, name: &str, outcome: &dyn Outcome) {
        // A result must not take the place of another.
        let is_test = |task: &Task| matches!(task, Task::Test(test) if test.full_name() == name);
        let is_taken =
            self.tasks.iter().any(is_test) || self.ledger.results().any(|it| it.name == name);
        if is_taken {
            return self.add_result(&format!("{name} (added)"), outcome);
        }
        let judged = judge(outcome);
        let mut result = TestResult::case(&self.program, name, judged.clone().err());
        result.remarks.extend(judged.ok());
        self.report(result);
    }

    /// `None` if the task has no step to run.
    fn start(&mut self, task: Task) -> Option<Sequence> {
        self.prepare_stage(task);
        if let Some(hindrance) = self.hindrance.clone() {
            if let Task::Test(test) = task {
                self.report_hindered(test, hindrance);
            }
            return None;
        }
        let (sequence, name) = match task {
            Task::OpenSuite(None) => return None,
            Task::OpenSuite(Some(suite)) => {
                let sequence = Sequence::new(suite, &[Phase::Setup], None);
                (sequence, suite.name_in_suite("(Setup)"))
            }
            Task::Test(test) => {
                let phases = [Phase::Setup, Phase::Main, Phase::TearDown];
                (Sequence::new(test, &phases, None), test.full_name())
            }
            Task::CloseSuite(suite) => {
                let sequence = Sequence::new(suite, &[Phase::TearDown], self.stage.suite.take());
                (sequence, suite.full_name())
            }
        };
        let running = TestResult::case(&self.program, &name, None);
        self.sender.started(&running);
        self.watchdog.follow(running, self.has_suite_tear_down());
        Some(sequence)
    }

    /// Whether the present suite has TearDown steps after the present task.
    fn has_suite_tear_down(&self) -> bool {
        let mut later = self.tasks.iter().skip(1);
        match later.find(|task| !matches!(task, Task::Test(_))) {
            Some(Task::CloseSuite(suite)) => {
                suite.steps.iter().any(|it| it.phase == Phase::TearDown)
            }
            _ => false,
        }
    }

    /// A suite starts afresh, and so does a test whose forerunner has ended the application.
    fn prepare_stage(&mut self, task: Task) {
        let is_new_suite = matches!(task, Task::OpenSuite(_));
        if is_new_suite {
            self.put_back_inputs();
            self.hindrance = None;
            self.stage.suite = None;
        }
        self.stage.skipped = None;
        self.stage.passed_result = None;

        // The first suite has the application that `begin` built.
        let follows_another_suite = is_new_suite && mem::replace(&mut self.has_opened_suite, true);
        let needs_restart = follows_another_suite || self.stage.app.has_ended();
        if needs_restart
            && self.hindrance.is_none()
            && let Err(failure) = panics::catch(|| self.stage.rebuild())
        {
            self.hindrance = Some(Hindrance::SetupFailed(failure));
        }
    }

    /// Not before the suite's end, as a later test may go on with the application, and press Save.
    fn put_back_inputs(&mut self) {
        for warning in self.stage.put_back_inputs() {
            self.sender.warn(&warning);
        }
    }

    /// Fails the sequence for what its steps have left behind: no later step may come to notice it.
    fn check_leftovers(&mut self, task: Task, sequence: &mut Sequence) {
        let checked = if self.is_last_use_of_application(task, sequence) {
            panics::catch(|| self.stage.end_application())
        } else {
            panics::catch(|| self.stage.verify_sound())
        };
        if let Err(failure) = checked.and_then(|result| result) {
            let failure = failure.noting("it was found after the last step");
            sequence.failure.get_or_insert(failure);
        }
        for warning in self.stage.take_warnings() {
            self.sender.warn(&warning);
        }
    }

    fn is_last_use_of_application(&self, task: Task, sequence: &Sequence) -> bool {
        let ends_suite = matches!(self.tasks.get(1), None | Some(Task::OpenSuite(_)));
        let is_cut_short = sequence.failure.is_some() || self.stage.skipped.is_some();
        let hinders_suite = matches!(task, Task::OpenSuite(_)) && is_cut_short;
        ends_suite || hinders_suite || self.stage.app.has_ended()
    }

    fn finish(&mut self, task: Task, sequence: Sequence) {
        let seconds = sequence.started.elapsed().as_secs_f64();
        let skipped = self.stage.skipped.take();
        match task {
            Task::OpenSuite(_) => {
                let failed = sequence.failure.map(Hindrance::SetupFailed);
                self.hindrance = failed.or(skipped.map(Hindrance::Skipped));
                // A suite with no Setup step has not made its value yet, and its tests may ask for
                // it.
                let make = || panics::catch(sequence.definition.make).ok();
                self.stage.suite = sequence.value.or_else(make);
            }
            // A suite's TearDown is reported only if it fails.
            Task::CloseSuite(_) if sequence.failure.is_none() => {}
            Task::CloseSuite(_) | Task::Test(_) => {
                let mut result = self.result(sequence.definition, sequence.failure, skipped);
                result.seconds = seconds;
                if result.verdict == Verdict::Passed {
                    result.remarks.extend(self.stage.passed_result.take());
                }
                self.report(result);
            }
        }
    }

    fn report_hindered(&mut self, test: &Definition, hindrance: Hindrance) {
        let result = match hindrance {
            Hindrance::Skipped(reason) => self.result(test, None, Some(reason)),
            Hindrance::SetupFailed(failure) => {
                let failure = failure.noting("the suite's Setup failed, so this test did not run");
                let mut result = self.result(test, Some(failure), None);
                result.is_error = true;
                result
            }
        };
        self.report(result);
    }

    /// A failure counts even in a test that has asked to be skipped.
    fn result(
        &self,
        definition: &Definition,
        failure: Option<Failure>,
        skipped: Option<String>,
    ) -> TestResult {
        let mut result = TestResult::case(&self.program, &definition.full_name(), failure);
        if let Some(reason) = skipped
            && result.failure.is_none()
        {
            result.verdict = Verdict::Skipped;
            result.remarks = vec![reason];
        }
        result
    }

    fn report(&mut self, result: TestResult) {
        self.sink.tell(&result);
        self.sender.result(&result);
        self.ledger.finish(result);
    }
}

impl Recipient for Harness {
    fn app(&self) -> &dyn Application {
        self.stage.app.model()
    }

    /// A person who watches the tests cannot disturb them.
    fn input(&mut self, _: NodeId, _: Input) -> InputResult {
        InputResult::Held
    }

    fn interactivity(&self) -> Interactivity {
        Interactivity::None
    }
}

impl Driver for Harness {
    fn next(&self) -> Next {
        if self.tasks.is_empty() {
            return Next::Exit;
        }
        match &self.sequence {
            Some(sequence) if sequence.is_polling() => Next::After(POLL),
            _ => Next::After(Duration::ZERO),
        }
    }

    fn tick(&mut self) {
        let Some(&task) = self.tasks.front() else {
            return;
        };
        if let Some(mut sequence) = self.sequence.take().or_else(|| self.start(task)) {
            sequence.tick(&mut self.stage, &self.watchdog);
            if !sequence.is_over() {
                self.sequence = Some(sequence);
                return;
            }
            self.check_leftovers(task, &mut sequence);
            self.finish(task, sequence);
        }
        self.tasks.pop_front();
    }
}
