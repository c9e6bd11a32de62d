//! Keeps a key that is held down from acting in any window but the one where it went down.
//!
//! The `repeat` flag is not enough. Under X11 the first repeat after a change of window lacks it,
//! and looks like a new press. What gives it away is that the key has not come up in between.

use dacapo_model::NodeId;
use iced::keyboard::key::{NativeCode, Physical};
use iced::{Event, keyboard, mouse};

/// The last key that went down in any of an application's windows, until it comes up.
#[derive(Default)]
pub(crate) struct HeldKey(Option<Held>);

struct Held {
    key: Physical,
    /// Where it went down. `None` once the release may have been lost, as when that window closes.
    surface: Option<NodeId>,
    /// A press that may be a new one or a repeat, and its window. The next event tells which.
    undecided: Option<(NodeId, Event)>,
}

impl HeldKey {
    /// The events that a window should act on, now that it has got this one.
    pub(crate) fn filter(&mut self, surface: NodeId, event: Event) -> Vec<Event> {
        match event {
            Event::Keyboard(keyboard::Event::KeyPressed {
                physical_key,
                repeat,
                ..
            }) => self.press(surface, physical_key, repeat, event),
            Event::Keyboard(keyboard::Event::KeyReleased { physical_key, .. })
                if self.0.as_ref().is_some_and(|held| held.key == physical_key) =>
            {
                self.forget_before(surface, event)
            }
            Event::Mouse(mouse::Event::ButtonPressed(_)) => self.forget_before(surface, event),
            _ => vec![event],
        }
    }

    /// Takes note of which windows are still there.
    pub(crate) fn prune(&mut self, is_open: impl Fn(NodeId) -> bool) {
        if let Some(held) = &mut self.0 {
            held.surface.take_if(|surface| !is_open(*surface));
        }
    }

    /// Takes note that another program's window has had the keyboard, and perhaps the release.
    pub(crate) fn doubt_release(&mut self) {
        if let Some(held) = &mut self.0 {
            held.surface = None;
        }
    }

    fn press(
        &mut self,
        surface: NodeId,
        key: Physical,
        is_repeat: bool,
        event: Event,
    ) -> Vec<Event> {
        // A gesture off screen has no real keys, and never releases one.
        if key == Physical::Unidentified(NativeCode::Unidentified) {
            return vec![event];
        }
        if let Some(held) = &mut self.0
            && held.key == key
            && held.surface != Some(surface)
        {
            let may_be_new = !is_repeat && held.surface.is_none();
            held.undecided = may_be_new.then_some((surface, event));
            return Vec::new();
        }
        let events = self.forget_before(surface, event);
        self.0 = Some(Held {
            key,
            surface: Some(surface),
            undecided: None,
        });
        events
    }

    /// No repeat has followed an undecided press, so it was a new one, and goes before `event`.
    fn forget_before(&mut self, surface: NodeId, event: Event) -> Vec<Event> {
        match self.0.take().and_then(|held| held.undecided) {
            Some((pressed_in, press)) if pressed_in == surface => vec![press, event],
            _ => vec![event],
        }
    }
}
