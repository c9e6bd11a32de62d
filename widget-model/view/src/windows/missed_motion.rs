//! Makes up for a move of the pointer that winit drops under X11.
//!
//! It drops a move to the very pixel of the last one, though it has since told of another position,
//! as it does when a window is entered or focused. A pointer that leaps back there, as a pen's or a
//! remote desktop's may, would click at that other position.

use iced::{Event, Point, mouse, window};

#[derive(Default)]
pub(super) struct MissedMotion {
    /// Where the last true move ended.
    last_move: Option<Point>,
    /// The next position comes with an entry or the focus, and is no move.
    expects_report: bool,
    /// The last position was such a one.
    may_be_stale: bool,
}

impl MissedMotion {
    /// The move that must go before an event, if one was dropped. `locate` asks where the pointer is.
    pub(super) fn before(
        &mut self,
        event: &Event,
        locate: impl FnOnce() -> Option<Point>,
    ) -> Option<Event> {
        match event {
            Event::Mouse(mouse::Event::CursorEntered) | Event::Window(window::Event::Focused) => {
                self.expects_report = true;
            }
            Event::Mouse(mouse::Event::CursorMoved { position }) => {
                self.may_be_stale = std::mem::take(&mut self.expects_report);
                if !self.may_be_stale {
                    self.last_move = Some(*position);
                }
            }
            Event::Mouse(mouse::Event::ButtonPressed(_) | mouse::Event::WheelScrolled { .. })
                if self.may_be_stale =>
            {
                // The pointer may have gone on since, so no other position is taken from the answer.
                let position = self.last_move?;
                if locate()?.distance(position) < 1.0 {
                    return Some(Event::Mouse(mouse::Event::CursorMoved { position }));
                }
            }
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn motion(position: Point) -> Event {
        Event::Mouse(mouse::Event::CursorMoved { position })
    }

    #[test]
    fn a_leap_back_to_the_last_move_is_made_up_for_before_a_click() {
        let button = Point::new(30.0, 6.0);
        let elsewhere = Point::new(45.0, 34.0);
        let entry = Event::Mouse(mouse::Event::CursorEntered);
        let press = Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left));
        let mut missed = MissedMotion::default();
        for event in [motion(button), entry, motion(elsewhere)] {
            assert_eq!(missed.before(&event, || Some(button)), None);
        }
        assert_eq!(missed.before(&press, || Some(elsewhere)), None);
        assert_eq!(missed.before(&press, || Some(button)), Some(motion(button)));
    }
}
