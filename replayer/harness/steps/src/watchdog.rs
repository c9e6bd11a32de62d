//! A side thread that says that the steps are going on, and ends a process whose step is blocked
//! past its timeout.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, process};

use dacapo_protocol::{Failure, codes};
use dacapo_remote::Sender;
use dacapo_report::{TestResult, say_error};

/// A step that returns within so long after its timeout fails alone, and the other tests still run.
const GRACE: Duration = Duration::from_secs(2);

/// When a step must have ended, and the failure that it gives if it has not.
#[derive(Clone)]
pub(crate) struct Deadline {
    pub(crate) at: Instant,
    pub(crate) failure: Failure,
}

#[derive(Default)]
struct Watch {
    /// Whether a step has returned since the last heartbeat.
    has_ticked: bool,
    test: TestResult,
    /// That of the step that is being called.
    deadline: Option<Deadline>,
}

#[derive(Clone, Default)]
pub(crate) struct Watchdog(Arc<Mutex<Watch>>);

impl Watchdog {
    pub(crate) fn start(sender: &Sender) -> Self {
        let watchdog = Self::default();
        let in_thread = watchdog.clone();
        sender.beat(move |sender| {
            let mut watch = in_thread.lock();
            if let Some(missed) = watch.deadline.take_if(|it| it.at.elapsed() > GRACE) {
                give_up(&watch.test, missed.failure, sender);
            }
            mem::take(&mut watch.has_ticked)
        });
        watchdog
    }

    /// Learns which test is running.
    pub(crate) fn follow(&self, test: TestResult) {
        self.lock().test = test;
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

/// A thread cannot be stopped from outside, so the only way out of a blocked step is to exit.
fn give_up(test: &TestResult, failure: Failure, sender: &Sender) -> ! {
    let note = "it never returned, so the application was ended, and the later tests did not run";
    let mut result = test.clone();
    result.fail_with_error(failure.noting(note));
    sender.result(&result);
    say_error!("{}", result.paragraph());
    process::exit(codes::TIMEOUT.into());
}
