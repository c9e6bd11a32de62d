//! Logical time, and timers. It knows nothing of the wall clock, or of what a timer's action is.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::handle::NodeId;

/// A timer, for [`Ui::stop_timer`](crate::Ui::stop_timer).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timer(u64);

/// How often a timer fires.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeat {
    Once,
    Forever,
}

/// Timers fire in this order: by the time due, then by age.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Deadline {
    due: u64,
    timer: Timer,
}

struct Waiting<A> {
    owner: NodeId,
    delay: u64,
    repeat: Repeat,
    action: A,
}

/// All its times are milliseconds since the start.
pub(crate) struct Clock<A> {
    now: u64,
    timers_started: u64,
    waiting: BTreeMap<Deadline, Waiting<A>>,
}

impl<A: Clone> Clock<A> {
    pub(crate) fn new() -> Self {
        Self {
            now: 0,
            timers_started: 0,
            waiting: BTreeMap::new(),
        }
    }

    pub(crate) fn now(&self) -> u64 {
        self.now
    }

    pub(crate) fn next_due(&self) -> Option<u64> {
        self.waiting.keys().next().map(|deadline| deadline.due)
    }

    pub(crate) fn start(
        &mut self,
        owner: NodeId,
        delay: Duration,
        repeat: Repeat,
        action: A,
    ) -> Timer {
        self.timers_started += 1;
        let timer = Timer(self.timers_started);
        let waiting = Waiting {
            owner,
            delay: milliseconds(delay),
            repeat,
            action,
        };
        self.schedule(timer, waiting);
        timer
    }

    pub(crate) fn stop(&mut self, timer: Timer) {
        self.waiting.retain(|deadline, _| deadline.timer != timer);
    }

    /// Stops the timers of a node.
    pub(crate) fn forget(&mut self, owner: NodeId) {
        self.waiting.retain(|_, waiting| waiting.owner != owner);
    }

    /// Moves to the first timer that is due by `time`, and gives its action.
    #[inline]
    pub(crate) fn pop_due(&mut self, time: u64) -> Option<A> {
        let first = self.waiting.first_entry()?;
        if first.key().due > time {
            return None;
        }
        let (deadline, waiting) = first.remove_entry();
        self.now = deadline.due;
        let action = waiting.action.clone();
        if waiting.repeat == Repeat::Forever {
            self.schedule(deadline.timer, waiting);
        }
        Some(action)
    }

    /// The clock never goes back.
    pub(crate) fn move_to(&mut self, time: u64) {
        self.now = self.now.max(time);
    }

    fn schedule(&mut self, timer: Timer, waiting: Waiting<A>) {
        // A timer that is due after the end of time never fires.
        if let Some(due) = self.now.checked_add(waiting.delay) {
            self.waiting.insert(Deadline { due, timer }, waiting);
        }
    }
}

/// At least one millisecond, so that a timer which restarts itself lets time pass.
fn milliseconds(delay: Duration) -> u64 {
    u64::try_from(delay.as_millis()).unwrap_or(u64::MAX).max(1)
}
