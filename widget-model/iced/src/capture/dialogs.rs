//! Noticing a native dialog, such as a file chooser, which no record can hold.
//!
//! iced is not told of one. But it takes the focus just after a step, and that step either blocks
//! until it closes, or has started a task that ends when it does. The capture bar and the
//! application's other windows take the focus too, and must not be taken for one.

use std::time::{Duration, Instant};

pub(super) const WARNING: &str = "a native dialog seems to have been open, and cannot be recorded: \
    a replay would open it too. Type the path into a field instead, or open the dialog within \
    `dacapo_iced::outside::call`, which stores what was chosen";

/// A dialog takes the focus within so long of the step that opens it.
const OPENING: Duration = Duration::from_secs(4);
/// Its task ends within so long of the focus coming back.
const CLOSING: Duration = Duration::from_secs(1);
/// No person answers one sooner.
const SHORTEST_USE: Duration = Duration::from_millis(700);

/// Each method is given the present time.
#[derive(Default)]
pub(super) struct DialogWatch {
    last_step: Option<Step>,
    absence: Option<Absence>,
}

struct Step {
    ended: Instant,
    has_blocked: bool,
    tasks: Vec<String>,
}

/// A time in which another program has had the focus, from just after a step.
struct Absence {
    began: Instant,
    ended: Option<Instant>,
    /// The tasks that the step has started.
    suspects: Vec<String>,
}

impl DialogWatch {
    /// A person's step has ended, whose last event took so long and which has started these tasks.
    pub(super) fn stepped(&mut self, now: Instant, took: Duration, tasks: Vec<String>) {
        self.last_step = Some(Step {
            ended: now,
            has_blocked: took > SHORTEST_USE,
            tasks,
        });
    }

    /// Says whether a dialog has blocked the last step. The event has then waited until now.
    pub(super) fn focus_went(&mut self, now: Instant) -> bool {
        let Some(step) = self.last_step.take() else {
            return false;
        };
        let since_step = now - step.ended;
        self.absence = (since_step < OPENING).then_some(Absence {
            began: now,
            ended: None,
            suspects: step.tasks,
        });
        step.has_blocked && since_step < CLOSING
    }

    pub(super) fn focus_came(&mut self, now: Instant) {
        self.forget_brief_absence(now);
        if let Some(absence) = &mut self.absence {
            absence.ended.get_or_insert(now);
        }
    }

    /// This may be heard before the application's window says that the focus went, or after.
    pub(super) fn bar_took_focus(&mut self, now: Instant) {
        self.last_step = None;
        self.forget_brief_absence(now);
    }

    fn forget_brief_absence(&mut self, now: Instant) {
        self.absence.take_if(|it| now - it.began < SHORTEST_USE);
    }

    /// Whether a message from this task is likely a dialog's answer.
    pub(super) fn is_answer(&self, now: Instant, task: &str) -> bool {
        self.absence.as_ref().is_some_and(|absence| {
            let is_in_time = absence.ended.is_none_or(|ended| now - ended < CLOSING);
            let has_lasted = now - absence.began >= SHORTEST_USE;
            is_in_time && has_lasted && absence.suspects.iter().any(|it| it == task)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A watch whose step has just started the task `Open`, and the time so many tenths of a second
    /// later.
    fn after_step(took: Duration) -> (DialogWatch, impl Fn(u64) -> Instant) {
        let start = Instant::now();
        let mut watch = DialogWatch::default();
        watch.stepped(start, took, vec!["Open".to_owned()]);
        let at = move |tenths| start + Duration::from_millis(100 * tenths);
        (watch, at)
    }

    #[test]
    fn a_task_that_ends_as_the_focus_comes_back_was_a_dialog() {
        let (mut watch, at) = after_step(Duration::ZERO);
        assert!(!watch.focus_went(at(2)));
        watch.focus_came(at(50));
        assert!(watch.is_answer(at(51), "Open"));
        assert!(!watch.is_answer(at(51), "Another"));
        assert!(!watch.is_answer(at(90), "Open"));
    }

    #[test]
    fn a_step_that_blocks_while_the_focus_goes_was_a_dialog_unless_the_bar_took_it() {
        let (mut watch, at) = after_step(Duration::from_secs(3));
        assert!(watch.focus_went(at(0)));

        let (mut watch, at) = after_step(Duration::from_secs(3));
        watch.bar_took_focus(at(0));
        assert!(!watch.focus_went(at(0)));
    }

    #[test]
    fn neither_the_bar_nor_another_window_of_the_application_is_a_dialog() {
        for take_focus in [DialogWatch::bar_took_focus, DialogWatch::focus_came] {
            let (mut watch, at) = after_step(Duration::ZERO);
            watch.focus_went(at(2));
            assert!(!watch.is_answer(at(2), "Open"));
            take_focus(&mut watch, at(3));
            assert!(!watch.is_answer(at(12), "Open"));
        }
    }

    #[test]
    fn a_look_at_the_bar_while_a_dialog_is_open_does_not_hide_it() {
        let (mut watch, at) = after_step(Duration::ZERO);
        watch.focus_went(at(2));
        watch.bar_took_focus(at(30));
        assert!(watch.is_answer(at(60), "Open"));
    }
}
