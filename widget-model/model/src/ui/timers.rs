//! Timers, which fire as logical time passes.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::Ui;
use crate::clock::{Repeat, Timer};
use crate::handle::NodeId;

impl<S: 'static> Ui<S> {
    /// The logical time since the start, which is the same at capture and at replay.
    pub fn now(&self) -> Duration {
        Duration::from_millis(self.clock.now())
    }

    /// Runs `action` once, after `delay` of logical time, unless `owner` is destroyed first.
    #[track_caller]
    pub fn after(
        &mut self,
        owner: impl Into<NodeId>,
        delay: Duration,
        action: impl FnOnce(&mut S, &mut Self) + 'static,
    ) -> Timer {
        let owner = owner.into();
        self.tree.assert_present(owner);
        // The clock holds actions that can run many times, so this one is taken from a cell.
        let action = Cell::new(Some(action));
        let run_once = move |state: &mut S, ui: &mut Self| {
            if let Some(action) = action.take() {
                action(state, ui);
            }
        };
        self.clock
            .start(owner, delay, Repeat::Once, Rc::new(run_once))
    }

    /// Runs `action` after each `period` of logical time, until `owner` is destroyed.
    #[track_caller]
    pub fn every(
        &mut self,
        owner: impl Into<NodeId>,
        period: Duration,
        action: impl Fn(&mut S, &mut Self) + 'static,
    ) -> Timer {
        let owner = owner.into();
        self.tree.assert_present(owner);
        self.clock
            .start(owner, period, Repeat::Forever, Rc::new(action))
    }

    /// Stops a timer, if it is still running.
    pub fn stop_timer(&mut self, timer: Timer) {
        self.clock.stop(timer);
    }

    /// Fires the timers due by `time`, in order and each at its own time.
    pub(crate) fn advance(&mut self, state: &mut S, time: u64) {
        while !self.tree.has_ended
            && let Some(action) = self.clock.pop_due(time)
        {
            action(state, self);
            self.settle(state);
        }
        self.clock.move_to(time);
    }
}
