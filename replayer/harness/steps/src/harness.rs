//! All the suites, from `begin` to the report.

use std::collections::VecDeque;
use std::time::{Duration, Instant};
use std::{env, thread};

use dacapo_engine::panics;
use dacapo_model::{Application, Input, NodeId};
use dacapo_protocol::{Failure, codes};
use dacapo_remote::Sender;
use dacapo_report::say;
use dacapo_report::{Report, TestResult, Verdict};
use dacapo_view::{Attention, Driver, Next, Reception, Recipient};

use crate::definition::{self, Definition, Phase};
use crate::sequence::Sequence;
use crate::watchdog::Watchdog;
use crate::{Build, Stage};

/// The time from one call of a polled step to the next.
const POLL: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
enum Task {
    /// Starts a suite, which may have steps of its own.
    Open(Option<&'static Definition>),
    Test(&'static Definition),
    Close(&'static Definition),
}

/// The names of the tests that are enabled.
pub fn list() -> Vec<String> {
    definition::enabled()
        .into_iter()
        .flat_map(|(_, tests)| tests)
        .map(Definition::full_name)
        .collect()
}

/// A run of step tests. [`run`](Self::run) it with no display, or give it to the view as its driver.
pub struct Harness {
    stage: Stage,
    tasks: VecDeque<Task>,
    /// That of the first task, once it has begun.
    sequence: Option<Sequence>,
    /// Why the present suite's tests cannot run: its Setup's failure, or the reason that it gave to skip them.
    hindrance: Option<Result<String, Failure>>,
    program: String,
    sender: Sender,
    watchdog: Watchdog,
    results: Vec<TestResult>,
    started: Instant,
}

impl Harness {
    /// Builds the application, and tells whoever listens that a run begins.
    pub fn begin(build: Build) -> Result<Self, Failure> {
        let tasks = definition::enabled()
            .into_iter()
            .flat_map(|(suite, tests)| {
                [Task::Open(suite)]
                    .into_iter()
                    .chain(tests.into_iter().map(Task::Test))
                    .chain(suite.map(Task::Close))
            });
        let tasks: VecDeque<Task> = tasks.collect();
        if tasks.is_empty() {
            return Err(Failure::new(
                codes::RECORD,
                "there is no step test to run",
                "Build the application with its tests, and check --filter or DEVICE_RUNNERS_FILTER.",
            ));
        }
        let sender = Sender::begin(None)
            .map_err(|error| Failure::new(codes::RECORD, error, "Start `mkodt listen` first."))?;
        Ok(Self {
            stage: panics::catch(|| Stage::new(build))?,
            tasks,
            sequence: None,
            hindrance: None,
            program: env::current_exe()
                .unwrap_or_default()
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            watchdog: Watchdog::start(&sender),
            sender,
            results: Vec::new(),
            started: Instant::now(),
        })
    }

    /// Runs to the end, with no display.
    pub fn run(&mut self) {
        while let Next::After(delay) = self.next() {
            thread::sleep(delay);
            self.tick();
        }
    }

    /// Prints the summary, and gives the exit code: the number of tests that failed, as `mkodt` does.
    pub fn end(self) -> Result<u8, Failure> {
        let report = Report::new(self.results, None, self.started.elapsed().as_secs_f64());
        say(&format!(
            "## {} step tests, {} KO.",
            report.tests.len(),
            report.count(Verdict::Failed)
        ));
        self.sender
            .end()
            .map(|()| report.exit_code())
            .map_err(|error| Failure::new(codes::RECORD, error, ""))
    }

    /// `None` if the task has no step to run.
    fn start(&mut self, task: Task) -> Option<Sequence> {
        let is_new_suite = matches!(task, Task::Open(_));
        if is_new_suite {
            (self.hindrance, self.stage.suite) = (None, None);
        }
        self.stage.skipped = None;
        // A suite starts afresh, and so does a test whose forerunner has ended the application.
        if self.hindrance.is_none()
            && (is_new_suite && !self.results.is_empty() || self.stage.app.tree().has_ended())
        {
            self.hindrance = panics::catch(|| self.stage.restart()).err().map(Err);
        }
        let sequence = match (task, self.hindrance.clone()) {
            (Task::Test(test), Some(hindrance)) => {
                let failure = hindrance.clone().err().map(|failure| {
                    failure.noting("the suite's Setup failed, so this test did not run")
                });
                self.report(TestResult {
                    is_error: failure.is_some(),
                    ..self.result(test, failure, hindrance.ok())
                });
                return None;
            }
            (Task::Open(None), _) | (_, Some(_)) => return None,
            (Task::Open(Some(suite)), _) => Sequence::new(suite, &[Phase::Setup], None),
            (Task::Test(test), _) => {
                Sequence::new(test, &[Phase::Setup, Phase::Main, Phase::TearDown], None)
            }
            (Task::Close(suite), _) => {
                Sequence::new(suite, &[Phase::TearDown], self.stage.suite.take())
            }
        };
        let mut running = self.result(sequence.definition, None, None);
        if is_new_suite {
            running.name = running.name.replace("(TearDown)", "(Setup)");
        }
        self.sender.started(&running);
        self.watchdog.follow(running);
        Some(sequence)
    }

    fn finish(&mut self, task: Task, sequence: Sequence) {
        let (seconds, skipped) = (
            sequence.started.elapsed().as_secs_f64(),
            self.stage.skipped.take(),
        );
        match task {
            Task::Open(_) => {
                self.hindrance = sequence.failure.map(Err).or(skipped.map(Ok));
                self.stage.suite = sequence
                    .this
                    .or_else(|| panics::catch(sequence.definition.make).ok());
            }
            Task::Close(_) if sequence.failure.is_none() => {}
            _ => self.report(TestResult {
                seconds,
                ..self.result(sequence.definition, sequence.failure, skipped)
            }),
        }
    }

    fn result(
        &self,
        definition: &Definition,
        failure: Option<Failure>,
        skipped: Option<String>,
    ) -> TestResult {
        let result = TestResult::case(&self.program, &definition.full_name(), failure);
        match skipped.filter(|_| result.failure.is_none()) {
            Some(reason) => TestResult {
                verdict: Verdict::Skipped,
                remarks: vec![reason],
                ..result
            },
            None => result,
        }
    }

    fn report(&mut self, result: TestResult) {
        say(&result.paragraph());
        self.sender.result(&result);
        self.results.push(result);
    }
}

impl Recipient for Harness {
    fn app(&self) -> &dyn Application {
        &*self.stage.app
    }

    fn input(&mut self, _: NodeId, _: Input) -> Reception {
        Reception::Held
    }

    fn attention(&self) -> Attention {
        Attention::None
    }
}

impl Driver for Harness {
    fn next(&self) -> Next {
        match &self.sequence {
            _ if self.tasks.is_empty() => Next::Exit,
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
            self.finish(task, sequence);
        }
        self.tasks.pop_front();
    }
}
