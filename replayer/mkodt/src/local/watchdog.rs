//! Whether a running script must be ended.

use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

use dacapo_protocol::Replies;

use super::limits::Limits;
use crate::run::executor::{Ending, Job, Params};

pub(super) struct Watchdog<'a> {
    job: &'a Job<'a>,
    limits: Limits,
    read_params: &'a dyn Fn() -> Params,
    reply_file: &'a Path,
    /// The number of the interaction that was last seen running.
    step: Cell<u64>,
    /// How long the script had run when that interaction was first seen.
    step_seen_at: Cell<Duration>,
}

impl<'a> Watchdog<'a> {
    pub(super) fn new(
        job: &'a Job<'a>,
        limits: Limits,
        read_params: &'a dyn Fn() -> Params,
        reply_file: &'a Path,
    ) -> Self {
        Self {
            job,
            limits,
            read_params,
            reply_file,
            step: Cell::default(),
            step_seen_at: Cell::default(),
        }
    }

    /// `taken` is how long the script has run.
    pub(super) fn reason_to_stop(&self, taken: Duration) -> Option<Ending> {
        if self.job.cancellation.is_cancelled() {
            return Some(Ending::Cancelled);
        }
        // A script may call `SetOdtParam` at any time, so they are read anew.
        let params = (self.read_params)();
        if params.error.is_some() {
            return Some(Ending::BadParam);
        }
        let limit = self.limits.of(params.max_time);
        if self.job.has_time_limit && taken > limit {
            return Some(Ending::TimedOut(limit));
        }
        if let Some(limit) = self.job.hang_after
            && self.time_in_step(taken) > limit
        {
            return Some(Ending::Hung(limit));
        }
        None
    }

    /// How long the running interaction has taken. Before the first and after the last it is zero.
    fn time_in_step(&self, taken: Duration) -> Duration {
        let step = match Replies::read(self.reply_file) {
            Ok(Some(replies)) if replies.outcome.is_none() => replies.progress,
            _ => 0,
        };
        if step == 0 || step != self.step.get() {
            self.step.set(step);
            self.step_seen_at.set(taken);
        }
        taken - self.step_seen_at.get()
    }
}
