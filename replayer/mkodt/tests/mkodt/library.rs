//! The runner as a library: its events, its cancelling, and what it asks of an executor.

use std::num::NonZeroUsize;
use std::sync::{Barrier, Mutex};
use std::thread;

use dacapo_protocol::{Failure, Outcome, Replies, codes};
use dacapo_testing::steps::{self, push};
use mkodt::runner::{
    Cancellation, Config, Ending, Event, ExecuteError, Execution, Executor, Job, LocalExecutor,
    Report, Runner, Screen, Suite, Task, Test, Tracing, Verdict,
};

use crate::workspace::Workspace;

/// Answers each job with a function, and starts no process.
struct Mock<F>(F);

impl<F> Executor for Mock<F>
where
    F: Fn(&Job<'_>) -> Result<Execution, ExecuteError> + Sync,
{
    fn execute(&self, job: &Job<'_>) -> Result<Execution, ExecuteError> {
        (self.0)(job)
    }
}

fn mock(answer: impl Fn(&Job<'_>) -> Result<Execution, ExecuteError> + Sync) -> impl Executor {
    Mock(answer)
}

fn exited(code: u8) -> Result<Execution, ExecuteError> {
    Ok(Execution::new(Ending::Exited(code)))
}

/// An application that took up the record, and failed in its first step.
fn failed_replay() -> Result<Execution, ExecuteError> {
    let mut outcome = Outcome::from(Failure::new(codes::STATE, "it is disabled", ""));
    outcome.started = 1;
    let mut execution = Execution::new(Ending::Exited(codes::STATE));
    execution.replies = Some(Replies {
        outcome: Some(outcome),
        ..Replies::default()
    });
    Ok(execution)
}

fn until_cancelled(job: &Job<'_>) -> Result<Execution, ExecuteError> {
    while !job.cancellation.is_cancelled() {
        thread::yield_now();
    }
    Ok(Execution::new(Ending::Cancelled))
}

/// Some tests, which are run one at a time.
struct Fixture {
    workspace: Workspace,
    tests: Vec<Test>,
    config: Config,
    cancellation: Cancellation,
}

impl Fixture {
    fn new(names: &[&str]) -> Self {
        let scripts: Vec<_> = names.iter().map(|name| (*name, "")).collect();
        Self::with_scripts(&scripts)
    }

    fn with_scripts(scripts: &[(&str, &str)]) -> Self {
        let workspace = Workspace::new(scripts);
        let found = mkodt::runner::Workspace::find(Some(&workspace.path(""))).unwrap();
        let mut config = Config::default();
        config.schedule.jobs = NonZeroUsize::new(1);
        Self {
            workspace,
            tests: found.tests(Suite::Full).unwrap(),
            config,
            cancellation: Cancellation::new(),
        }
    }

    /// The events in words, and the report.
    fn run(&self, executor: &dyn Executor) -> (Vec<String>, Report) {
        self.run_and(executor, |_| {})
    }

    fn run_and(
        &self,
        executor: &dyn Executor,
        mut on_event: impl FnMut(&Event),
    ) -> (Vec<String>, Report) {
        let mut events = Vec::new();
        let runner = Runner::new(&self.config, executor);
        let report = runner.run(&self.tests, &self.cancellation, |event| {
            events.push(in_words(event));
            on_event(event);
        });
        (events, report)
    }
}

fn in_words(event: &Event) -> String {
    match event {
        Event::RunStarted { tests, .. } => format!("run of {tests}"),
        Event::TestStarted { id, .. } => format!("{id} started"),
        Event::Output { id, bytes, .. } => {
            format!("{id} printed {}", String::from_utf8_lossy(bytes).trim())
        }
        Event::TestFinished { result, .. } => format!("{} {:?}", result.id(), result.verdict),
        Event::UpkeepStarted => "upkeep".to_owned(),
        Event::UpkeepFinished {
            result, summary, ..
        } => format!("{}: {}", result.id(), summary.lines().next().unwrap()),
        Event::RunFinished { report, .. } => format!("exit {}", report.exit_code()),
        other => format!("{other:?}"),
    }
}

#[test]
fn each_test_starts_prints_and_finishes_between_the_runs_first_and_last_events() {
    let mut fixture = Fixture::new(&["A", "B"]);
    fixture.config.script.emit_output = true;
    let (events, report) = fixture.run(&mock(|job| {
        job.echo.as_ref().unwrap()(b"hello");
        exited(if job.test.name == "A" { 0 } else { 3 })
    }));
    let expected = [
        "run of 2",
        "F/A started",
        "F/A printed hello",
        "F/A Passed",
        "F/B started",
        "F/B printed hello",
        "F/B Failed",
        "exit 1",
    ];
    assert_eq!(events, expected);
    assert_eq!(report.tests[1].code, 3);
    assert!(
        !fixture
            .workspace
            .path("F.tst/FunctionTests/Output")
            .exists()
    );
}

#[test]
fn tests_run_at_once_and_their_events_come_on_the_callers_thread() {
    let mut fixture = Fixture::new(&["A", "B", "C"]);
    fixture.config.schedule.jobs = NonZeroUsize::new(3);
    let all_running = Barrier::new(3);
    let executor = mock(|_| {
        all_running.wait();
        exited(0)
    });
    let caller = thread::current().id();
    let (events, report) = fixture.run_and(&executor, |_| {
        assert_eq!(thread::current().id(), caller);
    });
    assert!(events[1..4].iter().all(|event| event.ends_with("started")));
    assert_eq!(report.count(Verdict::Passed), 3);
}

#[test]
fn cancelling_ends_the_running_test_starts_no_more_and_still_reports_all() {
    let fixture = Fixture::new(&["A", "B", "C"]);
    let executor = mock(|job| match job.test.name.as_str() {
        "A" => exited(0),
        "B" => until_cancelled(job),
        other => panic!("{other} was started"),
    });
    let (events, report) = fixture.run_and(&executor, |event| {
        if in_words(event) == "F/B started" {
            fixture.cancellation.cancel();
        }
    });
    let expected = [
        "run of 3",
        "F/A started",
        "F/A Passed",
        "F/B started",
        "F/B Failed",
        "F/C NotRun",
        "exit 130",
    ];
    assert_eq!(events, expected);
    assert!(report.tests[1].is_error);
    assert_eq!(report.count(Verdict::NotRun), 1);
}

#[test]
fn cancelling_one_run_leaves_the_next_alone() {
    let executor = mock(|_| exited(0));
    let cancelled = Fixture::new(&["A"]);
    cancelled.cancellation.cancel();
    let (events, _) = cancelled.run(&executor);
    assert_eq!(events, ["run of 1", "F/A NotRun", "exit 130"]);

    let (_, report) = Fixture::new(&["A"]).run(&executor);
    assert_eq!(report.exit_code(), 0);
}

#[test]
fn cancelling_ends_a_real_script() {
    let mut fixture = Fixture::with_scripts(&[("T", "echo ready; sleep 600")]);
    fixture.config.script.emit_output = true;
    let executor = LocalExecutor::new(&fixture.config.folders).unwrap();
    let (events, report) = fixture.run_and(&executor, |event| {
        if matches!(event, Event::Output { .. }) {
            fixture.cancellation.cancel();
        }
    });
    assert_eq!(events[2], "F/T printed ready");
    assert!(report.tests[0].is_interrupted());
}

#[test]
fn retries_are_one_test_and_a_cancelled_retry_leaves_the_failure() {
    let endings = [
        (Ending::Exited(0), "F/A Flaky"),
        (Ending::Cancelled, "F/A Failed"),
    ];
    for (second, finish) in endings {
        let mut fixture = Fixture::new(&["A"]);
        fixture.config.schedule.retries = 5;
        let endings = Mutex::new([Ending::Exited(1), second].into_iter());
        let (events, _) = fixture.run(&mock(|_| {
            Ok(Execution::new(endings.lock().unwrap().next().unwrap()))
        }));
        assert_eq!(events[1..events.len() - 1], ["F/A started", finish]);
    }
}

#[test]
fn an_executors_error_fails_that_test_alone() {
    let (events, report) = Fixture::new(&["A", "B"]).run(&mock(|job| {
        if job.test.name == "A" {
            return Err("the machine is gone".into());
        }
        exited(0)
    }));
    assert_eq!(events[2..5], ["F/A Failed", "F/B started", "F/B Passed"]);
    let failure = report.tests[0].failure.as_ref().unwrap();
    assert_eq!(failure.cause, "the machine is gone");
}

#[test]
#[should_panic(expected = "a scoped thread panicked")]
fn an_executors_panic_reaches_the_caller() {
    Fixture::new(&["A"]).run(&mock(|_| panic!("a bug")));
}

#[test]
fn a_trace_is_a_second_job_that_shows_nothing_and_has_outputs_of_its_own() {
    let mut fixture = Fixture::new(&["A"]);
    fixture.config.tracing = Tracing::Failures;
    fixture.config.replay.screen = Screen::Headed;
    fixture.config.replay.update = true;
    let jobs = Mutex::new(Vec::new());
    let (events, report) = fixture.run(&mock(|job| {
        let is_own_output = job.output_folder.ends_with("FunctionTests/Output/A");
        let seen = (job.request.screen, job.request.update, is_own_output);
        jobs.lock().unwrap().push(seen);
        failed_replay()
    }));
    assert_eq!(
        *jobs.lock().unwrap(),
        [
            (Screen::Headed, true, true),
            (Screen::Headless, false, false)
        ]
    );
    assert_eq!(events, ["run of 1", "F/A started", "F/A Failed", "exit 1"]);
    assert!(report.tests[0].trace.is_some());
}

#[test]
fn upkeep_comes_after_the_tests_goes_through_the_executor_and_can_be_cancelled() {
    let mut fixture = Fixture::new(&["A"]);
    fixture.config.task = Task::Shrink;
    fixture.workspace.write(
        "F.tst/FunctionTests/InputData/A.rec/capture.rec",
        steps::bytes(&[push("Add"), push("Quit")]),
    );
    let (events, _) = fixture.run(&mock(|_| failed_replay()));
    assert_eq!(events[2..4], ["F/A Failed", "upkeep"]);
    assert!(events[4].starts_with("F/A: shrunk from 2 steps to 1"));

    let (events, _) = fixture.run(&mock(|job| {
        let is_trial = job.hang_after.is_some();
        if is_trial {
            job.cancellation.cancel();
        }
        failed_replay()
    }));
    assert_eq!(events[4], "F/A: not shrunk: it was interrupted");
}
