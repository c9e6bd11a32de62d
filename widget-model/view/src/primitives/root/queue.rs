//! Events that wait for a view that is up to date.

use std::collections::VecDeque;

use iced::time::Instant;
use iced::{Event, keyboard, mouse};

#[derive(Default)]
pub(super) struct EventQueue {
    /// Each with the time when it arrived.
    waiting: VecDeque<(Event, Instant)>,
    /// A message has been published since the view was built.
    pub(super) is_view_stale: bool,
    /// The application has been told, since then, that events wait.
    pub(super) is_announced: bool,
}

impl EventQueue {
    pub(super) fn push(&mut self, event: Event) {
        // Motion that the application is too busy to see is thinned before it sees any of it. Of
        // each run, the first and the latest are kept.
        if is_motion(&event) && self.ends_with_two_motions() {
            self.waiting.pop_back();
        }
        self.waiting.push_back((event, Instant::now()));
    }

    /// The next event, unless it has to wait for a view, or is not one that may be taken.
    pub(super) fn pop(&mut self, may_take: fn(&Event) -> bool) -> Option<(Event, Instant)> {
        if self.is_view_stale {
            return None;
        }
        self.waiting.pop_front_if(|(event, _)| may_take(event))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    fn ends_with_two_motions(&self) -> bool {
        let mut latest = self.waiting.iter().rev().take(2);
        self.waiting.len() >= 2 && latest.all(|(event, _)| is_motion(event))
    }
}

/// Whether our widgets can take an event with no clipboard to read.
pub(super) fn never_pastes(event: &Event) -> bool {
    match event {
        Event::Mouse(mouse::Event::ButtonPressed(button)) => *button == mouse::Button::Left,
        Event::Keyboard(keyboard::Event::KeyPressed { key, modifiers, .. }) => {
            let is_plain = (*modifiers - keyboard::Modifiers::SHIFT).is_empty();
            let is_for_pasting = matches!(
                key,
                keyboard::Key::Named(keyboard::key::Named::Insert | keyboard::key::Named::Paste)
            );
            is_plain && !is_for_pasting
        }
        _ => true,
    }
}

fn is_motion(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse::Event::CursorMoved { .. }))
}

#[cfg(test)]
mod tests {
    use iced::Point;

    use super::*;

    #[test]
    fn whatever_may_paste_waits_for_a_frame() {
        use dacapo_model::Modifiers;

        use crate::keyboard::key_press;

        let held = |shift, ctrl| {
            let mut held = Modifiers::default();
            (held.shift, held.ctrl) = (shift, ctrl);
            held
        };
        let letter =
            |modifiers| Event::Keyboard(key_press(dacapo_model::Key::Char('v'), modifiers));
        let press = |button| Event::Mouse(mouse::Event::ButtonPressed(button));
        assert!(never_pastes(&letter(held(true, false))));
        assert!(never_pastes(&press(mouse::Button::Left)));
        for event in [letter(held(false, true)), press(mouse::Button::Middle)] {
            assert!(!never_pastes(&event), "{event:?}");
        }
    }

    fn motion(x: f32) -> Event {
        let position = Point::new(x, 0.0);
        Event::Mouse(mouse::Event::CursorMoved { position })
    }

    #[test]
    fn a_run_of_motion_keeps_its_ends_and_waits_while_the_view_is_stale() {
        let press = Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left));
        let mut queue = EventQueue::default();
        for event in [motion(1.0), motion(2.0), motion(3.0), press.clone()] {
            queue.push(event);
        }

        queue.is_view_stale = true;
        assert!(queue.pop(|_| true).is_none());

        queue.is_view_stale = false;
        let popped = std::iter::from_fn(|| queue.pop(never_pastes));
        let events: Vec<Event> = popped.map(|(event, _)| event).collect();
        assert_eq!(events, [motion(1.0), motion(3.0), press]);
    }
}
