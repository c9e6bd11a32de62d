//! Noticing a native dialog, such as a file chooser, which no record can hold.
//!
//! iced is not told of one. But it takes the focus just after a step, and that step either blocks
//! until it closes, or has started a task that ends when it does.

use std::time::{Duration, Instant};

pub(super) const WARNING: &str = "a native dialog seems to have been open, and cannot be recorded: \
    a replay would open it too. Type the path into a field instead, or open the dialog within \
    `dacapo_iced::outside::call`, which stores what was chosen";

/// A dialog takes the focus within so long of the step that opens it.
const OPENING: Duration = Duration::from_secs(4);
/// Its task ends within so long of the focus coming back.
const CLOSING: Duration = Duration::from_secs(1);
/// No person answers one sooner.
const SHORTEST_USE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct DialogWatch {
    last_step: Option<Step>,
    /// The tasks that were running when the focus went.
    suspects: Vec<String>,
    /// `None` while another program has the focus.
    focus_came_back: Option<Instant>,
}

struct Step {
    ended: Instant,
    has_blocked: bool,
    tasks: Vec<String>,
}

impl DialogWatch {
    /// A person's step has ended, whose last event took so long and which has started these tasks.
    pub(super) fn stepped(&mut self, took: Duration, tasks: Vec<String>) {
        self.last_step = Some(Step {
            ended: Instant::now(),
            has_blocked: took > SHORTEST_USE,
            tasks,
        });
    }

    /// Says whether a dialog has blocked the last step. The event has then waited until now.
    pub(super) fn focus_went(&mut self) -> bool {
        self.focus_came_back = None;
        let Some(step) = self.last_step.take() else {
            return false;
        };
        if step.ended.elapsed() < OPENING {
            self.suspects = step.tasks;
        }
        step.has_blocked && step.ended.elapsed() < CLOSING
    }

    pub(super) fn focus_came(&mut self) {
        self.focus_came_back = Some(Instant::now());
    }

    /// Whether a message from this task is likely a dialog's answer.
    pub(super) fn is_answer(&self, task: &str) -> bool {
        let was_away = self.focus_came_back.is_none_or(|it| it.elapsed() < CLOSING);
        was_away && self.suspects.iter().any(|it| it == task)
    }
}
