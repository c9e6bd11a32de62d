//! The steps of one test, or of one end of a suite, and how a failure unwinds them.

use std::any::Any;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use dacapo_engine::panics::{self, Unwound};
use dacapo_protocol::{Failure, codes};

use crate::definition::{Definition, Phase, Step};
use crate::stage::Stage;
use crate::watchdog::{Deadline, Watchdog};

pub(crate) struct Sequence {
    pub(crate) definition: &'static Definition,
    /// The test's own value, which its steps have as `self`, once it has been made.
    pub(crate) value: Option<Box<dyn Any>>,
    steps_left: VecDeque<&'static Step>,
    pub(crate) started: Instant,
    /// When the present step was first called.
    step_started: Option<Instant>,
    /// The first, as a later one most often follows from it.
    pub(crate) failure: Option<Failure>,
}

impl Sequence {
    pub(crate) fn new(
        definition: &'static Definition,
        phases: &[Phase],
        value: Option<Box<dyn Any>>,
    ) -> Self {
        let mut steps_left = VecDeque::new();
        for phase in phases {
            steps_left.extend(definition.steps.iter().filter(|step| step.phase == *phase));
        }
        Self {
            definition,
            value,
            steps_left,
            started: Instant::now(),
            step_started: None,
            failure: None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.steps_left.is_empty()
    }

    /// Whether a step has said that it is not done.
    pub(crate) fn is_polling(&self) -> bool {
        self.step_started.is_some()
    }

    /// Calls the present step once.
    pub(crate) fn tick(&mut self, stage: &mut Stage, watchdog: &Watchdog) {
        let Some(&step) = self.steps_left.front() else {
            return;
        };
        let called = self.call_within_limit(step, stage, watchdog);
        // The TearDown steps of a test that is skipped still run as they always do.
        let is_skipping = stage.skipped.is_some() && step.phase != Phase::TearDown;
        match called {
            Err(failure) => {
                self.failure.get_or_insert(failure);
                self.unwind_from(step);
            }
            Ok(_) if is_skipping => self.unwind_from(step),
            Ok(true) => {
                self.steps_left.pop_front();
            }
            Ok(false) => return,
        }
        self.step_started = None;
    }

    /// After a Main step the TearDown steps still run. After any other, nothing does.
    fn unwind_from(&mut self, step: &Step) {
        if step.phase == Phase::Main {
            self.steps_left
                .retain(|later| later.phase == Phase::TearDown);
        } else {
            self.steps_left.clear();
        }
    }

    /// Says whether the step is done.
    fn call_within_limit(
        &mut self,
        step: &Step,
        stage: &mut Stage,
        watchdog: &Watchdog,
    ) -> Result<bool, Failure> {
        let step_started = *self.step_started.get_or_insert_with(Instant::now);
        let deadline = self.deadline(step, step_started);
        watchdog.enter(deadline.clone());
        let called = self.call(step, stage);
        watchdog.leave();

        let is_done = called.map_err(|failure| in_step(failure, step))?;
        match deadline {
            Some(deadline) if Instant::now() > deadline.at => Err(deadline.failure),
            _ => Ok(is_done),
        }
    }

    fn call(&mut self, step: &Step, stage: &mut Stage) -> Result<bool, Failure> {
        let returned = panics::catch_unwound(|| {
            stage.finish_jobs();
            let value = self.value.get_or_insert_with(self.definition.make);
            (step.run)(&mut **value, stage)
        });
        if let Some(failure) = stage.failed_result.take() {
            return Err(failure);
        }
        match returned {
            Ok(Ok(is_done)) => Ok(is_done),
            Ok(Err(error)) => Err(Failure::new(codes::RECORD, error, "")),
            Err(Unwound::Raised(failure)) => Err(failure),
            Err(Unwound::Panicked { message, place }) => Err(failed_assertion(&message, &place)),
        }
    }

    /// `None` if neither the step nor its test has a timeout.
    fn deadline(&self, step: &Step, step_started: Instant) -> Option<Deadline> {
        let timeouts = [step.timeout_ms, self.definition.timeout_ms];
        let limit = Duration::from_millis(timeouts.into_iter().find(|timeout| *timeout > 0)?);
        let failure = Failure::new(
            codes::TIMEOUT,
            format!("the step `{}` timed out", step.name),
            "If it is only slow, raise its timeout.",
        );
        let expected = format!("an end within {} s", limit.as_secs_f64());
        Some(Deadline {
            at: step_started.checked_add(limit)?,
            has_tear_down_left: step.phase != Phase::Setup
                && self
                    .steps_left
                    .iter()
                    .skip(1)
                    .any(|it| it.phase == Phase::TearDown),
            failure: in_step(
                failure.comparing(expected, "that it was still running"),
                step,
            ),
        })
    }
}

fn in_step(failure: Failure, step: &Step) -> Failure {
    failure.noting(format!("in the {:?} step `{}`", step.phase, step.name))
}

/// In a step, a panic is most often an assertion, whose own words say the most. A cause is one
/// line, so the lines after the first become a note.
fn failed_assertion(message: &str, place: &str) -> Failure {
    let text = format!("{message}, at {place}");
    let failure = match text.split_once('\n') {
        Some((cause, details)) => Failure::new(codes::PANIC, cause, "").noting(details),
        None => Failure::new(codes::PANIC, text, ""),
    };
    failure.placed(place)
}
