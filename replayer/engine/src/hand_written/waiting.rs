//! Letting messages come and time pass, around a step that has no time of its own.

use std::thread;
use std::time::Duration;

use dacapo_protocol::{Failure, FailureKind};
use dacapo_target::Target;

use crate::context::Context;
use crate::direct;
use crate::outside::Playback;
use crate::record::Record;

/// A step that does not fit is tried again for so many milliseconds of the logical clock.
const PATIENCE: u64 = 10_000;
/// While messages may come, the clock moves by so many milliseconds at a time.
const SLICE: u64 = 10;
/// A stream may never run dry, so one step takes no more messages than this.
pub(crate) const MOST_MESSAGES: usize = 1000;

/// What must move together while a step waits.
pub(crate) struct Waiting<'a, T> {
    pub(crate) context: &'a mut Context<T>,
    pub(crate) playback: &'a mut Playback,
    pub(crate) record: &'a Record,
}

impl<T: Target> Waiting<'_, T> {
    /// Before the present step: lets the time of a `wait` pass, and what has come be delivered.
    pub(crate) fn start_step(&mut self) -> Result<(), Failure> {
        self.catch_up()?;
        let now = self.context.target.now();
        self.context.patient_until = now.saturating_add(PATIENCE);
        let Some(length) = self.record.current().wait() else {
            return Ok(());
        };
        let end = now.saturating_add(length);
        let mut time = now;
        while time < end && !self.context.target.has_ended() {
            time = self.next_moment(time).map_or(end, |next| next.min(end));
            self.advance(time)?;
        }
        Ok(())
    }

    /// Delivers the messages that no step names, and the answers to the calls that those make.
    pub(crate) fn catch_up(&mut self) -> Result<(), Failure> {
        if !self.record.current().is_hand_written() {
            return Ok(());
        }
        for _ in 0..MOST_MESSAGES {
            self.playback.answer_step(self.context, self.record)?;
            if !self.context.target.catch_up() {
                break;
            }
        }
        Ok(())
    }

    /// Lets a moment pass, after which a step that has failed is worth another try.
    ///
    /// Gives the failure back if the step was captured, or if nothing more can happen in time.
    pub(crate) fn outwait(&mut self, failure: Failure) -> Result<(), Failure> {
        let target = &self.context.target;
        let may_wait = self.record.current().is_hand_written()
            && failure.kind != FailureKind::Setup
            && !target.has_ended();
        let next = self.next_moment(target.now());
        let Some(time) = next.filter(|time| may_wait && *time <= self.context.patient_until) else {
            return Err(failure);
        };
        // A thread does not follow the logical clock.
        if target.awaits_messages() {
            thread::sleep(Duration::from_millis(SLICE));
        }
        self.advance(time).map_err(|later| {
            failure.noting(format!(
                "while the step waited, {}. {}",
                later.cause, later.advice
            ))
        })
    }

    /// The first time after `now` at which something may happen.
    fn next_moment(&self, now: u64) -> Option<u64> {
        let target = &self.context.target;
        if target.awaits_messages() {
            return now.checked_add(SLICE);
        }
        Some(target.next_timer()?.max(now.checked_add(1)?))
    }

    fn advance(&mut self, time: u64) -> Result<(), Failure> {
        direct::advance(&mut self.context.target, time)?;
        self.playback.end_timers(self.context, self.record)?;
        self.catch_up()
    }
}
