//! What a job's thread and the interface share.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, OnceLock};

use dacapo_target::{JobState, panic_message};

/// A job's line to the interface. Only progress bars can read the fraction, so no handler depends
/// on timing.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    /// The bits of an `f32`, of which there is no atomic kind.
    fraction: AtomicU32,
    is_cancelled: AtomicBool,
    /// Set as the thread ends. It outlasts the job's node, and with that the thread's handle.
    end: OnceLock<JobState>,
    /// Whether its panic has failed something already.
    is_panic_claimed: AtomicBool,
}

impl Progress {
    /// Shows how much is done, from 0 to 1.
    pub fn set(&self, fraction: f32) {
        self.0.fraction.store(fraction.to_bits(), Relaxed);
    }

    /// Whether the job's node has been destroyed or its replay is over, so that its result will
    /// not be used.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }

    pub(crate) fn fraction(&self) -> f32 {
        f32::from_bits(self.0.fraction.load(Relaxed))
    }

    pub(crate) fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    /// Does the job's work, and notes how that ends. A panic goes on unwinding.
    pub(crate) fn follow<T>(&self, compute: impl FnOnce(&Self) -> T) -> T {
        let result = panic::catch_unwind(AssertUnwindSafe(|| compute(self)));
        self.0.end.get_or_init(|| match &result {
            Ok(_) => JobState::Returned,
            Err(payload) => JobState::Panicked(panic_message(&**payload).to_owned()),
        });
        result.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    /// Says whether the caller is the first to report the job's panic.
    pub(crate) fn claim_panic(&self) -> bool {
        !self.0.is_panic_claimed.swap(true, Relaxed)
    }

    pub(crate) fn is_panic_claimed(&self) -> bool {
        self.0.is_panic_claimed.load(Relaxed)
    }

    pub(crate) fn state(&self) -> JobState {
        self.0.end.get().cloned().unwrap_or(JobState::Running)
    }
}
