//! The steps of one test, or of one end of a suite, and how a failure unwinds them.

use std::any::Any;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use dacapo_engine::panics;
use dacapo_protocol::{Failure, codes};

use crate::watchdog::Watchdog;
use crate::{Definition, Phase, Stage, Step};

pub(crate) struct Sequence {
    pub(crate) definition: &'static Definition,
    /// The test's own value, once it has been made.
    pub(crate) this: Option<Box<dyn Any>>,
    left: VecDeque<&'static Step>,
    pub(crate) started: Instant,
    /// When the present step was first called.
    since: Option<Instant>,
    /// The first.
    pub(crate) failure: Option<Failure>,
}

impl Sequence {
    pub(crate) fn new(
        definition: &'static Definition,
        phases: &[Phase],
        this: Option<Box<dyn Any>>,
    ) -> Self {
        let left = phases
            .iter()
            .flat_map(|phase| definition.steps.iter().filter(|step| step.phase == *phase))
            .collect();
        Self {
            definition,
            this,
            left,
            started: Instant::now(),
            since: None,
            failure: None,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.left.is_empty()
    }

    /// Whether a step has said that it is not done.
    pub(crate) fn is_polling(&self) -> bool {
        self.since.is_some()
    }

    /// Calls the present step once.
    pub(crate) fn tick(&mut self, stage: &mut Stage, watchdog: &Watchdog) {
        let Some(&step) = self.left.front() else {
            return;
        };
        let since = *self.since.get_or_insert_with(Instant::now);
        let limit = [step.timeout_ms, self.definition.timeout_ms]
            .into_iter()
            .find(|limit| *limit > 0)
            .map(Duration::from_millis);
        let placed = |failure: Failure| {
            failure.noting(format!("in the {:?} step `{}`", step.phase, step.name))
        };
        let timeout = |limit: Duration| {
            let failure = Failure::new(
                codes::TIMEOUT,
                format!("the step `{}` timed out", step.name),
                "If it is only slow, raise its timeout.",
            );
            placed(failure.comparing(
                format!("an end within {} s", limit.as_secs_f64()),
                "that it was still running",
            ))
        };
        watchdog.enter(limit.and_then(|limit| Some((since.checked_add(limit)?, timeout(limit)))));
        let called = panics::catch(|| {
            stage.finish_jobs();
            (step.run)(
                &mut **self.this.get_or_insert_with(self.definition.make),
                stage,
            )
        });
        watchdog.leave();
        let called = called
            .map_err(led_by_its_message)
            .and_then(|returned| returned.map_err(|error| Failure::new(codes::RECORD, error, "")))
            .map_err(placed);
        let called = called.and_then(|is_done| {
            limit
                .filter(|limit| since.elapsed() > *limit)
                .map(timeout)
                .map_or(Ok(is_done), Err)
        });
        let is_skipping = stage.skipped.is_some() && step.phase != Phase::TearDown;
        match called {
            Ok(false) if !is_skipping => return,
            Ok(true) if !is_skipping => drop(self.left.pop_front()),
            ended => {
                self.failure = self.failure.take().or(ended.err());
                self.left
                    .retain(|later| step.phase == Phase::Main && later.phase == Phase::TearDown);
            }
        }
        self.since = None;
    }
}

/// In a step, a panic is most often an assertion, whose own words say the most.
fn led_by_its_message(failure: Failure) -> Failure {
    if failure.code != codes::PANIC || failure.step.is_some() {
        return failure;
    }
    let (cause, rest) = failure
        .found
        .split_once('\n')
        .unwrap_or((&failure.found, ""));
    (!rest.is_empty()).then_some(rest).into_iter().fold(
        Failure::new(codes::PANIC, cause, "").placed(&failure.place),
        Failure::noting,
    )
}
