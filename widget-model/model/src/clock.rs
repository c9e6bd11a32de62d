//! Logical time, and timers.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use crate::{NodeId, Ui};

/// A timer, for [`Ui::stop_timer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timer(u64);

type Action<S> = Rc<dyn Fn(&mut S, &mut Ui<S>)>;

struct Waiting<S> {
    owner: NodeId,
    period: Option<u64>,
    action: Action<S>,
}

pub(crate) struct Clock<S> {
    /// Milliseconds since the start.
    pub(crate) now: u64,
    started: u64,
    /// By the time due, then by age.
    waiting: BTreeMap<(u64, Timer), Waiting<S>>,
}

impl<S> Clock<S> {
    pub(crate) fn new() -> Self {
        Self {
            now: 0,
            started: 0,
            waiting: BTreeMap::new(),
        }
    }

    pub(crate) fn next_due(&self) -> Option<u64> {
        self.waiting.keys().next().map(|(due, _)| *due)
    }

    pub(crate) fn forget(&mut self, owner: NodeId) {
        self.waiting.retain(|_, timer| timer.owner != owner);
    }

    /// Moves to the first timer that is due by `time`, and gives its action.
    #[inline]
    fn pop(&mut self, time: u64) -> Option<Action<S>> {
        let ((due, timer), waiting) = self
            .waiting
            .first_entry()
            .filter(|first| first.key().0 <= time)?
            .remove_entry();
        self.now = due;
        let action = waiting.action.clone();
        if let Some(again) = waiting.period.and_then(|period| due.checked_add(period)) {
            self.waiting.insert((again, timer), waiting);
        }
        Some(action)
    }
}

/// At least one millisecond, so that a timer which restarts itself lets time pass.
fn milliseconds(delay: Duration) -> u64 {
    u64::try_from(delay.as_millis()).unwrap_or(u64::MAX).max(1)
}

impl<S: 'static> Ui<S> {
    /// Runs `action` once, after `delay` of logical time, unless `owner` is destroyed first.
    #[track_caller]
    pub fn after(
        &mut self,
        owner: impl Into<NodeId>,
        delay: Duration,
        action: impl FnOnce(&mut S, &mut Self) + 'static,
    ) -> Timer {
        let action = Cell::new(Some(action));
        let action: Action<S> =
            Rc::new(move |state, ui| action.take().map_or((), |action| action(state, ui)));
        self.start_timer(
            delay,
            Waiting {
                owner: owner.into(),
                period: None,
                action,
            },
        )
    }

    /// Runs `action` after each `period` of logical time, until `owner` is destroyed.
    #[track_caller]
    pub fn every(
        &mut self,
        owner: impl Into<NodeId>,
        period: Duration,
        action: impl Fn(&mut S, &mut Self) + 'static,
    ) -> Timer {
        let waiting = Waiting {
            owner: owner.into(),
            period: Some(milliseconds(period)),
            action: Rc::new(action),
        };
        self.start_timer(period, waiting)
    }

    /// Stops a timer, if it is still running.
    pub fn stop_timer(&mut self, timer: Timer) {
        self.clock.waiting.retain(|(_, other), _| *other != timer);
    }

    #[track_caller]
    fn start_timer(&mut self, delay: Duration, waiting: Waiting<S>) -> Timer {
        self.must_be_there(waiting.owner);
        self.clock.started += 1;
        let timer = Timer(self.clock.started);
        if let Some(due) = self.clock.now.checked_add(milliseconds(delay)) {
            self.clock.waiting.insert((due, timer), waiting);
        }
        timer
    }

    /// Fires the timers due by `time`, in order and each at its own time. The clock never goes back.
    pub(crate) fn advance(&mut self, state: &mut S, time: u64) {
        while !self.tree.has_ended
            && let Some(action) = self.clock.pop(time)
        {
            action(state, self);
            self.settle(state);
        }
        self.clock.now = self.clock.now.max(time);
    }
}
