//! A side thread that says that the steps are going on, and ends a process whose step is blocked
//! past its timeout.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, process};

use dacapo_engine::panics;
use dacapo_protocol::{Failure, codes};
use dacapo_remote::Sender;
use dacapo_report::{TestResult, say_error};

use crate::reporter::ResultSink;

/// A step that returns within so long after its timeout fails alone, and the other tests still run.
const GRACE: Duration = Duration::from_secs(2);

/// When a step must have ended, and the failure that it gives if it has not.
#[derive(Clone)]
pub(crate) struct Deadline {
    pub(crate) at: Instant,
    pub(crate) failure: Failure,
    /// Whether the test has TearDown steps that are due after this one.
    pub(crate) has_tear_down_left: bool,
}

#[derive(Default)]
struct Watch {
    /// Whether a step has returned since the last heartbeat.
    has_ticked: bool,
    test: TestResult,
    /// Whether its suite has TearDown steps that are yet to start.
    has_suite_tear_down: bool,
    /// That of the step that is being called.
    deadline: Option<Deadline>,
}

#[derive(Clone, Default)]
pub(crate) struct Watchdog(Arc<Mutex<Watch>>);

impl Watchdog {
    pub(crate) fn start(sender: &Sender, sink: ResultSink) -> Self {
        let watchdog = Self::default();
        let in_thread = watchdog.clone();
        sender.beat(move |sender| {
            let mut watch = in_thread.lock();
            if let Some(missed) = watch.deadline.take_if(|it| it.at.elapsed() > GRACE) {
                give_up(&watch, missed, sender, &sink);
            }
            mem::take(&mut watch.has_ticked)
        });
        watchdog
    }

    /// Learns which test is running.
    pub(crate) fn follow(&self, test: TestResult, has_suite_tear_down: bool) {
        let mut watch = self.lock();
        watch.test = test;
        watch.has_suite_tear_down = has_suite_tear_down;
    }

    /// A step is about to be called.
    pub(crate) fn enter(&self, deadline: Option<Deadline>) {
        self.lock().deadline = deadline;
    }

    /// The step has returned.
    pub(crate) fn leave(&self) {
        let mut watch = self.lock();
        watch.deadline = None;
        watch.has_ticked = true;
    }

    fn lock(&self) -> MutexGuard<'_, Watch> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A thread cannot be stopped from outside, so the only way out of a blocked step is to exit. No
/// TearDown can run meanwhile, as that step holds the test and the application.
fn give_up(watch: &Watch, missed: Deadline, sender: &Sender, sink: &ResultSink) -> ! {
    let note = "it never returned, so the application was ended, and the later tests did not run";
    let mut failure = missed.failure.noting(note);
    if missed.has_tear_down_left {
        failure = failure.noting("the test's TearDown could not run");
    }
    if watch.has_suite_tear_down {
        failure = failure.noting("the suite's TearDown could not run");
    }
    let mut result = watch.test.clone();
    result.fail_with_error(failure);
    sender.result(&result);
    if sink.is_console() {
        say_error!("{}", result.paragraph());
    } else {
        // A reporter that panics must not keep the process alive.
        let _ = panics::catch(|| sink.tell(&result));
    }
    process::exit(codes::TIMEOUT.into());
}
