//! Moving the logical clock, and the frames that come as it moves.

use std::time::Instant;

use iced_program::core::Event;
use iced_program::core::event::Status;
use iced_program::core::window::{Event as WindowEvent, Id, RedrawRequest};
use iced_program::futures::subscription;

use super::Runtime;
use crate::system::clock;

/// The clock moves by so many milliseconds at a time. A timer that starts when another fires is
/// then due at the same time in a capture, which moves often, and in a replay, which jumps.
pub(crate) const TICK: u64 = 10;
/// The milliseconds from one frame of an animation to the next.
const FRAME: u64 = 20;

impl Runtime {
    /// Gives a frame to the widgets that want one. They work out their looks in it, and some send
    /// messages.
    pub(super) fn redraw(&mut self) {
        let now = Instant::now();
        let frame = Event::Window(WindowEvent::RedrawRequested(now));
        for id in self.window_ids() {
            let wanted = self.window(id).map(|window| window.interface.redraw);
            if wanted.is_some_and(|wanted| wanted <= RedrawRequest::At(now)) {
                let (messages, _) = self.send_to_widgets(id, &frame);
                self.messages.extend(messages);
            }
        }
    }

    /// Gives a window a frame now. Says whether a widget has sent a message in it, as a sensor may.
    pub(crate) fn notices(&mut self, id: Id) -> bool {
        let frame = Event::Window(WindowEvent::RedrawRequested(Instant::now()));
        let (messages, _) = self.send_to_widgets(id, &frame);
        let has_sent = !messages.is_empty();
        self.messages.extend(messages);
        has_sent
    }

    pub(crate) fn now(&self) -> u64 {
        self.now
    }

    /// Moves the clock on to the last tick before `time`.
    pub(crate) fn advance(&mut self, time: u64) {
        let end = time - time % TICK;
        while self.now < end && !self.has_ended && !self.is_endless {
            let step = if self.is_timeless() {
                end - self.now
            } else {
                TICK
            };
            self.now += step;
            clock::set(self.now);
            self.timers.turn(step);
            if self.now.is_multiple_of(FRAME) {
                self.animate();
            }
            self.settle();
        }
    }

    /// Whether nothing could notice that time passes.
    fn is_timeless(&self) -> bool {
        let mut interfaces = self.windows.iter().map(|window| &window.interface);
        let is_still = interfaces.all(|it| it.redraw == RedrawRequest::Wait);
        is_still && self.sources.is_empty() && !self.timers.has_tasks()
    }

    /// Real frames come at no steady rate, so `window::frames` gets these instead.
    fn animate(&mut self) {
        self.redraw();
        for window in self.window_ids() {
            let frame = subscription::Event::Interaction {
                window,
                event: Event::Window(WindowEvent::RedrawRequested(Instant::now())),
                status: Status::Ignored,
            };
            let messages = self.sources.broadcast(&frame, self.now);
            self.messages.extend(messages);
        }
    }
}
