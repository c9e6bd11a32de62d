//! Which real window has the keyboard's focus. Keys that go elsewhere are lost with no event.

use std::time::{Duration, Instant};

use iced_program::core::window::Id;

/// A window manager gives a new window the focus within so long of its opening.
const HANDOVER: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct FocusWatch {
    /// Whether a real window is known to lack the focus, and no other to have it.
    is_elsewhere: bool,
    /// The window that has had it last.
    last: Option<Id>,
    /// When the bar opened, if that was after the application did.
    bar_opened: Option<Instant>,
    /// The name of a field that was clicked while no key could reach it, and none has since.
    deaf_field: Option<String>,
}

impl FocusWatch {
    pub(super) fn came(&mut self, window: Id) {
        self.is_elsewhere = false;
        self.last = Some(window);
        self.deaf_field = None;
    }

    /// Notes that none of the application's windows has it. Gives the one that should take it back
    /// from the bar, which is `oldest` if none has had it yet.
    pub(super) fn is_missed(&mut self, now: Instant, oldest: Id) -> Option<Id> {
        self.is_elsewhere = true;
        let opened = self.bar_opened.take()?;
        (now - opened < HANDOVER).then_some(self.last.unwrap_or(oldest))
    }

    pub(super) fn bar_opened_late(&mut self, now: Instant) {
        self.bar_opened = Some(now);
    }

    pub(super) fn field_clicked(&mut self, name: &str) {
        self.deaf_field = self.is_elsewhere.then(|| name.to_owned());
    }

    pub(super) fn key_came(&mut self) {
        self.deaf_field = None;
    }

    /// What to say, once the person has gone on from the field that was clicked last.
    pub(super) fn take_warning(&mut self) -> Option<String> {
        let field = self.deaf_field.take()?;
        Some(format!(
            "{field} was clicked while its window did not have the keyboard's focus, so whatever \
             was typed there is lost; with no window manager, give the focus first, as \
             `xdotool windowfocus` does"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_focus_is_taken_back_once_and_only_as_a_late_bar_opens() {
        let (main, second, start) = (Id::unique(), Id::unique(), Instant::now());
        let mut watch = FocusWatch::default();
        watch.came(second);
        assert_eq!(watch.is_missed(start, main), None);
        watch.bar_opened_late(start);
        assert_eq!(watch.is_missed(start, main), Some(second));
        assert_eq!(watch.is_missed(start, main), None);
        watch.bar_opened_late(start);
        assert_eq!(watch.is_missed(start + HANDOVER, main), None);
    }
}
