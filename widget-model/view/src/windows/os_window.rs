//! What is known of one real window, and how its size and the model's keep in step.
//!
//! Each follows the other. A new size in the model is asked of the windowing system. A size that
//! the window has and the model lacks is an input, whether a person or the window manager gave it.

use std::time::{Duration, Instant};

use dacapo_model::NodeId;
use iced::{Point, Rectangle, Size, window};

use super::event::SystemInfo;
use super::retained::SavedState;
use crate::driver::Placed;

/// A resize is finished when the size has kept still this long.
pub(super) const RESIZE_PAUSE: Duration = Duration::from_millis(300);
/// What a window manager does to a window this soon after it opens is its first placement.
const FIRST_PLACEMENT: Duration = Duration::from_secs(1);
/// A window manager that has not resized a window by now will not.
const LONGEST_RESIZE: Duration = Duration::from_secs(3);

pub(super) struct OsWindow {
    pub(super) surface: NodeId,
    pub(super) id: window::Id,
    pub(super) size: Size,
    pub(super) position: Option<Point>,
    pub(super) system: Option<SystemInfo>,
    /// It is kept off the screen until it has been placed, and tied to its owner.
    pub(super) is_hidden: bool,
    pub(super) has_keyboard: bool,
    /// The windowing system's number for the window that it has been told to stay above.
    pub(super) stays_above: Option<u64>,
    /// When the resize that is under way will count as finished.
    pub(super) resize_due: Option<Instant>,
    /// When a window of the wanted size is to take its place.
    pub(super) replacement_due: Option<Instant>,
    /// Where its widgets' state waits for the window that takes its place.
    pub(super) saved_state: SavedState,
    opened_at: Option<Instant>,
    opening_size: Size,
    /// The size that the model last wanted.
    wanted_size: Size,
    /// A size that the window manager would not give, so that asking again is no use.
    refused_size: Option<Size>,
    /// The model has been told of the present size, though it may have settled on another.
    is_size_told: bool,
    /// The resizes that have been asked for and not yet seen, oldest first.
    requests: Vec<ResizeRequest>,
}

struct ResizeRequest {
    size: Size,
    made_at: Instant,
}

impl OsWindow {
    pub(super) fn new(surface: NodeId, id: window::Id, size: Size) -> Self {
        Self {
            surface,
            id,
            size,
            position: None,
            system: None,
            is_hidden: false,
            has_keyboard: false,
            stays_above: None,
            resize_due: None,
            replacement_due: None,
            saved_state: SavedState::default(),
            opened_at: None,
            opening_size: size,
            wanted_size: size,
            refused_size: None,
            is_size_told: false,
            requests: Vec::new(),
        }
    }

    /// Carries on from the window whose place it takes.
    pub(super) fn take_over_from(&mut self, earlier: Self) {
        self.saved_state = earlier.saved_state;
        self.wanted_size = earlier.wanted_size;
    }

    /// The size for a window that takes its place.
    pub(super) fn size_of_successor(&self) -> Size {
        match self.replacement_due {
            Some(_) => self.wanted_size,
            None => self.size,
        }
    }

    /// Whether the windowing system has made it, and has told all that it will.
    pub(super) fn is_known(&self) -> bool {
        self.opened_at.is_some() && self.system.is_some()
    }

    /// Whether it is on screen, at the size that it will keep.
    pub(super) fn is_ready(&self) -> bool {
        self.is_known() && !self.is_hidden && !self.is_resizing()
    }

    fn is_resizing(&self) -> bool {
        let mut requests = self.requests.iter();
        requests.any(|request| request.made_at.elapsed() < LONGEST_RESIZE)
    }

    /// Where it is on the screen. Some windowing systems never tell.
    pub(super) fn bounds(&self) -> Option<Rectangle> {
        Some(Rectangle::new(self.position?, self.size))
    }

    pub(super) fn placed(&self) -> Option<Placed> {
        let system = self.system?;
        Some(Placed {
            system_id: system.id,
            size: (self.size.width, self.size.height),
            scale: system.scale,
        })
    }

    pub(super) fn opened(&mut self, position: Option<Point>, size: Size) {
        self.position = position;
        self.opened_at = Some(Instant::now());
        self.resized(size);
    }

    pub(super) fn resized(&mut self, size: Size) {
        // A window that is minimised may be said to have no size.
        if size == self.size || size.width < 1.0 || size.height < 1.0 {
            return;
        }
        self.size = size;
        self.is_size_told = false;
        self.resize_due = Some(Instant::now() + RESIZE_PAUSE);
        let mut requests = self.requests.iter();
        if let Some(granted) = requests.position(|request| is_near(size, request.size)) {
            // The window manager may have skipped those before it.
            self.requests.drain(..=granted);
            self.refused_size = None;
            return;
        }
        let is_first_placement = self
            .opened_at
            .is_none_or(|opened| opened.elapsed() < FIRST_PLACEMENT);
        self.refused_size = match self.requests.last() {
            Some(request) => Some(request.size),
            None => is_first_placement.then_some(self.opening_size),
        };
        self.requests.clear();
    }

    /// The size, if it is here to stay and the model has yet to learn of it.
    pub(super) fn untold_size(&self) -> Option<Size> {
        let is_changing = !self.is_ready() || self.replacement_due.is_some();
        if is_changing || self.is_size_told || is_near(self.size, self.wanted_size) {
            return None;
        }
        Some(self.size)
    }

    /// Notes that the model has had the size as an input.
    pub(super) fn size_was_told(&mut self) {
        self.is_size_told = true;
        // If a handler sets the earlier size again, that is then seen as a change.
        self.wanted_size = self.size;
        if let Some(unanswered) = self.requests.pop() {
            self.refused_size = Some(unanswered.size);
        }
        self.requests.clear();
    }

    /// Notes the size that the model wants. `true` if that has changed, and must be asked for.
    pub(super) fn wants(&mut self, wanted: Size) -> bool {
        if wanted == self.wanted_size {
            return false;
        }
        self.wanted_size = wanted;
        let is_refused = self.refused_size.is_some_and(|it| is_near(it, wanted));
        if is_refused || is_near(self.coming_size(), wanted) {
            self.replacement_due = None;
            return false;
        }
        true
    }

    /// Notes that a size is asked for. `false` if there is no need to ask.
    pub(super) fn request(&mut self, size: Size) -> bool {
        self.is_size_told = false;
        if is_near(self.coming_size(), size) {
            return false;
        }
        let made_at = Instant::now();
        self.requests.push(ResizeRequest { size, made_at });
        true
    }

    fn coming_size(&self) -> Size {
        let last = self.requests.last();
        last.map_or(self.size, |request| request.size)
    }
}

/// A scale factor leaves fractions of a pixel.
fn is_near(a: Size, b: Size) -> bool {
    (a.width - b.width).abs() < 1.0 && (a.height - b.height).abs() < 1.0
}

#[cfg(test)]
mod tests {
    use dacapo_model::{App, Application, Settings};

    use super::*;

    const ASKED: Size = Size::new(640.0, 440.0);
    const TILE: Size = Size::new(500.0, 900.0);

    fn opened_at(size: Size) -> OsWindow {
        let node = App::new(Settings::none(), |_| ()).tree().application();
        let mut window = OsWindow::new(node, window::Id::unique(), ASKED);
        window.system = Some(SystemInfo { id: 1, scale: 1.0 });
        window.opened(None, size);
        window
    }

    #[test]
    fn a_size_that_the_window_manager_gives_at_once_is_told_once() {
        assert_eq!(opened_at(ASKED).untold_size(), None);
        let mut window = opened_at(TILE);
        assert_eq!(window.untold_size(), Some(TILE));
        window.size_was_told();
        assert_eq!(window.untold_size(), None);
    }

    #[test]
    fn a_size_that_the_model_asked_for_is_no_input() {
        let mut window = opened_at(ASKED);
        assert!(window.wants(TILE) && window.request(TILE));
        window.resized(TILE);
        assert!(window.is_ready());
        assert_eq!(window.untold_size(), None);
    }

    #[test]
    fn a_size_that_was_refused_is_not_asked_for_again() {
        let mut window = opened_at(TILE);
        window.size_was_told();
        assert!(!window.wants(ASKED));
        assert_eq!(window.untold_size(), None);
    }
}
