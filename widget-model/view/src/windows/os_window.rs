//! What is known of one real window, and which of its resizes a person made.
//!
//! The windowing system reports a resize that we asked for, one by the window manager and one by
//! hand all alike. Only the last is an input, and only once it is finished.

use std::time::{Duration, Instant};

use dacapo_model::NodeId;
use iced::{Point, Rectangle, Size, Task, window};

use super::event::{Event, SystemInfo};
use crate::driver::Placed;

/// A resize is finished when the size has kept still this long.
pub(super) const RESIZE_PAUSE: Duration = Duration::from_millis(300);
/// What a window manager does to a window this soon after it opens is its first placement.
const FIRST_PLACEMENT: Duration = Duration::from_millis(400);
/// A window manager that has not resized a window by now will not.
const LONGEST_RESIZE: Duration = Duration::from_secs(3);

pub(super) struct OsWindow {
    pub(super) surface: NodeId,
    pub(super) id: window::Id,
    pub(super) size: Size,
    pub(super) position: Option<Point>,
    pub(super) system: Option<SystemInfo>,
    /// When the resize that a person is making will count as finished.
    pub(super) resize_due: Option<Instant>,
    opened_at: Option<Instant>,
    /// The size that the model last wanted.
    wanted_size: Size,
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
            resize_due: None,
            opened_at: None,
            wanted_size: size,
            requests: Vec::new(),
        }
    }

    /// Whether it is on screen, at the size that it will keep.
    pub(super) fn is_ready(&self) -> bool {
        let mut requests = self.requests.iter();
        let is_resizing = requests.any(|request| request.made_at.elapsed() < LONGEST_RESIZE);
        self.opened_at.is_some() && self.system.is_some() && !is_resizing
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
        self.size = size;
        self.opened_at = Some(Instant::now());
    }

    pub(super) fn resized(&mut self, size: Size) {
        // A window that is minimised may be said to have no size.
        if size == self.size || size.width < 1.0 || size.height < 1.0 {
            return;
        }
        self.size = size;
        self.resize_due = None;
        let mut requests = self.requests.iter();
        if let Some(granted) = requests.position(|request| is_near(size, request.size)) {
            // The window manager may have skipped those before it.
            self.requests.drain(..=granted);
            return;
        }
        self.requests.clear();
        let opened_at = self.opened_at;
        if opened_at.is_some_and(|opened| opened.elapsed() > FIRST_PLACEMENT) {
            self.resize_due = Some(Instant::now() + RESIZE_PAUSE);
        }
    }

    /// Asks for the size that the model wants, if that has changed and the window does not have it.
    pub(super) fn follow_size(&mut self, wanted: Size) -> Option<Task<Event>> {
        if wanted == self.wanted_size {
            return None;
        }
        self.wanted_size = wanted;
        let coming = self
            .requests
            .last()
            .map_or(self.size, |request| request.size);
        // So it is after a resize by hand, of which the model has just learnt.
        if is_near(coming, wanted) {
            return None;
        }
        self.requests.push(ResizeRequest {
            size: wanted,
            made_at: Instant::now(),
        });
        Some(window::resize(self.id, wanted))
    }
}

/// A scale factor leaves fractions of a pixel.
fn is_near(a: Size, b: Size) -> bool {
    (a.width - b.width).abs() < 1.0 && (a.height - b.height).abs() < 1.0
}
