//! What all the parts of one run share, and the jobs that follow from its configuration.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

use dacapo_process::Cancellation;
use dacapo_protocol::{Coverage, Request, Route, Screen};
use dacapo_store::{Operation, RECORD_FILE};

use super::config::{Config, Task};
use super::event::{Event, EventSender};
use super::executor::{Echo, ExecuteError, Execution, Executor, Job};
use super::input_copy::InputCopies;
use super::parts::SharedParts;
use super::{inputs, parallel, written_secrets};
use crate::suite::workspace::Test;

pub(crate) struct Context<'a> {
    pub(crate) config: &'a Config,
    /// All the run's changes to records and baselines, which are undone together.
    pub(crate) operation: Operation,
    pub(crate) parts: SharedParts,
    pub(crate) input_copies: InputCopies,
    executor: &'a dyn Executor,
    cancellation: &'a Cancellation,
    events: EventSender,
    workers: usize,
    /// Of all the tests so far.
    coverage: Mutex<Coverage>,
    /// The warnings on changed inputs that have been given.
    put_back: Mutex<BTreeSet<String>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        config: &'a Config,
        executor: &'a dyn Executor,
        cancellation: &'a Cancellation,
        events: EventSender,
    ) -> Self {
        Self {
            config,
            operation: operation(config, cancellation),
            parts: SharedParts::default(),
            input_copies: InputCopies::default(),
            executor,
            cancellation,
            events,
            workers: workers(config),
            coverage: Mutex::default(),
            put_back: Mutex::default(),
        }
    }

    pub(crate) fn emit(&self, event: Event) {
        self.events.emit(event);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancellation.is_cancelled()
    }

    /// Works on as many items at once as the run may have tests.
    pub(crate) fn in_parallel<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> T + Sync,
    ) -> Vec<T> {
        parallel::map(self.workers, items, work)
    }

    /// The same for tests. In an update, those that give parts their files run first, one by one.
    pub(crate) fn parts_first<T: Send>(
        &self,
        tests: &[Test],
        work: impl Fn(&Test) -> T + Sync,
    ) -> Vec<T> {
        let mut done = BTreeMap::new();
        if request(self.config).update {
            for first in self.parts.open(tests) {
                if self.parts.needs(&first) {
                    done.entry(first.test)
                        .or_insert_with(|| work(&tests[first.test]));
                }
            }
            self.parts.close();
        }
        let rest: Vec<usize> = (0..tests.len())
            .filter(|it| !done.contains_key(it))
            .collect();
        let results = self.in_parallel(&rest, |position| work(&tests[*position]));
        done.extend(rest.into_iter().zip(results));
        done.into_values().collect()
    }

    /// The test's own run, which gives its verdict.
    pub(crate) fn job(&self, test: &'a Test) -> Job<'a> {
        let config = self.config;
        let results = config.folders.results.as_deref();
        Job {
            test,
            is_capture: config.is_capture(),
            request: request(config),
            input_folder: test.input_folder(),
            output_folder: test.output_folder(results),
            traces: test.traces(results),
            echo: self.echo(test),
            has_time_limit: !config.script.no_max_time && !config.task.is_interactive(),
            hang_after: None,
            variables: Vec::new(),
            is_isolated: false,
            keep_temporary: config.script.keep_temporary,
            cancellation: self.cancellation,
        }
    }

    /// A run beside the test's own. It shows nothing, changes no baseline, takes the stored
    /// answers, and has its outputs in `scratch`.
    pub(crate) fn scratch_job(&self, test: &'a Test, scratch: &Path) -> Job<'a> {
        let mut job = self.job(test);
        job.output_folder = test.output_folder(Some(scratch));
        job.traces = test.traces(Some(scratch));
        job.echo = None;
        job.keep_temporary = false;
        job.request.screen = Screen::Headless;
        job.request.update = false;
        job.request.live = false;
        job.request.strict = self.config.replay.strict;
        job.request.coverage = false;
        // The system's input needs a display. The view's is the nearest to it that does not.
        if job.request.route == Route::Os {
            job.request.route = Route::View;
        }
        job
    }

    /// If the script asks for rows and the job has none, it is run with the first. So a capture or
    /// an exploration works on such a test too.
    pub(crate) fn execute(&self, job: &Job<'_>) -> Result<Execution, ExecuteError> {
        let execution = self.execute_once(job)?;
        let Some(file) = execution.awaited_data(job) else {
            return Ok(execution);
        };
        let rows = job.test.rows(file)?;
        let mut job = job.clone();
        job.test = &rows[0];
        self.execute_once(&job)
    }

    /// The script may end at its `Data=`.
    pub(crate) fn execute_once(&self, job: &Job<'_>) -> Result<Execution, ExecuteError> {
        // The application does this too, for what has been cut short since, and for a replay by
        // hand. But the record is read here first, and one of the first release does not do it.
        dacapo_store::recover(&job.test.record_folder().join(RECORD_FILE))?;
        written_secrets::learn(job.test, &self.config.record_of(job.test));
        let mut put_back = Vec::new();
        let mut execution = inputs::execute(self.executor, job, &self.operation, &mut put_back);
        self.warn_of_inputs(job, put_back, execution.as_mut().ok());
        let mut execution = execution?;
        if let Some(replies) = &mut execution.replies
            && let Some(outcome) = &mut replies.outcome
        {
            self.coverage().merge(mem::take(&mut outcome.coverage));
        }
        Ok(execution)
    }

    /// Such a warning may say where a person's edit has gone. So it is an event if no result will
    /// show it, as after a trial or a trace.
    fn warn_of_inputs(
        &self,
        job: &Job<'_>,
        mut warnings: Vec<String>,
        execution: Option<&mut Execution>,
    ) {
        if warnings.is_empty() {
            return;
        }
        let results = self.config.folders.results.as_deref();
        let is_own_run = job.output_folder == job.test.output_folder(results);
        let mut given = self.put_back.lock().unwrap_or_else(PoisonError::into_inner);
        if is_own_run && let Some(execution) = execution {
            given.extend(warnings.iter().cloned());
            execution.params.warnings.append(&mut warnings);
        }
        for warning in warnings {
            if given.insert(warning.clone()) {
                self.emit(Event::Warning {
                    id: job.test.id(),
                    text: warning,
                });
            }
        }
    }

    pub(crate) fn take_coverage(&self) -> Coverage {
        mem::take(&mut self.coverage())
    }

    fn coverage(&self) -> MutexGuard<'_, Coverage> {
        self.coverage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn echo(&self, test: &Test) -> Option<Echo> {
        if !self.config.script.emit_output {
            return None;
        }
        let events = self.events.clone();
        let id = test.id();
        Some(Arc::new(move |bytes| {
            events.emit(Event::Output {
                id: id.clone(),
                bytes: bytes.to_vec(),
            });
        }))
    }
}

fn operation(config: &Config, cancellation: &Cancellation) -> Operation {
    let description = match config.task {
        Task::Heal => "mkodt --heal --update",
        Task::Splice(_) => "the change to the middle of a record",
        _ => "mkodt --update",
    };
    let cancellation = cancellation.clone();
    Operation::undoable(description).cancelled_by(move || cancellation.is_cancelled())
}

fn request(config: &Config) -> Request {
    let replay = &config.replay;
    // A repair never accepts new effects, and a splice only those that it shows.
    let update = replay.update && !matches!(config.task, Task::Heal | Task::Splice(_));
    Request {
        record: replay.record.clone(),
        screen: replay.screen,
        route: replay.route,
        // An application of the first release refuses input behind a modal dialog only if asked.
        strict: replay.strict || update,
        stop: replay.stop_after.clone(),
        after_part: replay.after_part,
        update,
        live: config.is_live(),
        coverage: replay.coverage,
        ..Request::default()
    }
}

fn workers(config: &Config) -> usize {
    // There is only one real mouse.
    if config.replay.route == Route::Os && config.replay.screen == Screen::Headed {
        return 1;
    }
    match config.schedule.jobs {
        Some(jobs) => jobs.get(),
        None => thread::available_parallelism().map_or(1, NonZeroUsize::get),
    }
}
