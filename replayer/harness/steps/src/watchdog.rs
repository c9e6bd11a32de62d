//! A side thread that says that the steps are going on, and ends a process whose step is blocked past its timeout.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use dacapo_protocol::{Failure, codes};
use dacapo_remote::Sender;
use dacapo_report::TestResult;

/// A step that returns within so long after its timeout fails alone, and the other tests still run.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Watch {
    has_ticked: bool,
    test: TestResult,
    /// Of the step that is being called, with the failure that passing it gives.
    deadline: Option<(Instant, Failure)>,
}

#[derive(Clone, Default)]
pub(crate) struct Watchdog(Arc<Mutex<Watch>>);

impl Watchdog {
    pub(crate) fn start(sender: &Sender) -> Self {
        let watchdog = Self::default();
        let own = watchdog.clone();
        sender.beat(move |sender| {
            let mut watch = own.lock();
            if let Some((_, failure)) = watch.deadline.take_if(|(deadline, _)| deadline.elapsed() > GRACE) {
                let failure =
                    failure.noting("it never returned, so the application was ended, and the later tests did not run");
                let result = TestResult::case(&watch.test.framework, &watch.test.name, Some(failure));
                sender.result(&result);
                eprintln!("{}", result.paragraph());
                std::process::exit(codes::TIMEOUT.into());
            }
            std::mem::take(&mut watch.has_ticked)
        });
        watchdog
    }

    pub(crate) fn follow(&self, test: TestResult) {
        self.lock().test = test;
    }

    pub(crate) fn enter(&self, deadline: Option<(Instant, Failure)>) {
        self.lock().deadline = deadline;
    }

    pub(crate) fn leave(&self) {
        let mut watch = self.lock();
        (watch.deadline, watch.has_ticked) = (None, true);
    }

    fn lock(&self) -> MutexGuard<'_, Watch> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
