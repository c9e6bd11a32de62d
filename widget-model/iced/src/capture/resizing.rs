//! Making one step of the many sizes that a window has while its edge is dragged.
//!
//! The application is told only of the last. Until then, the real window shows a preview.

use std::time::{Duration, Instant};

use dacapo_format::iced::RESIZE;
use dacapo_target::Input;
use iced_program::core::Size;
use iced_program::core::window::Id;

use super::Session;
use crate::app::Node;

/// A resize is finished when the size has kept still this long.
const STILLNESS: Duration = Duration::from_millis(300);

pub(super) struct Resize {
    window: Id,
    /// In the system's logical pixels.
    size: Size,
    changed: Instant,
}

impl Session {
    /// `size` is in the application's own pixels.
    pub(super) fn resized(&mut self, window: Id, size: Size) {
        if self.resize.as_ref().is_some_and(|it| it.window != window) {
            self.finish_resize();
        }
        let scale = self.app().with_runtime(|it| Some(it.window(window)?.scale));
        let size = size * scale.flatten().unwrap_or(1.0);
        // A window that is minimised may be said to have no size.
        if size.width >= 1.0 && size.height >= 1.0 {
            self.resize = Some(Resize {
                window,
                size,
                changed: Instant::now(),
            });
        }
    }

    pub(crate) fn is_resizing(&self, window: Id) -> bool {
        self.resize.as_ref().is_some_and(|it| it.window == window)
    }

    pub(super) fn finish_resize_if_still(&mut self) {
        let resize = self.resize.as_ref();
        if resize.is_some_and(|it| it.changed.elapsed() > STILLNESS) {
            self.finish_resize();
        }
    }

    pub(super) fn finish_resize(&mut self) {
        let Some(Resize { window, size, .. }) = self.resize.take() else {
            return;
        };
        let old = self.app().with_runtime(|it| Some(it.window(window)?.size));
        if old.flatten().is_some_and(|old| !is_near(old, size)) {
            let input = Input::new(RESIZE).with(size.width.round() as i64);
            self.deliver(Node::Window(window), input.with(size.height.round() as i64));
        }
    }
}

/// A scale factor leaves fractions of a pixel.
pub(crate) fn is_near(a: Size, b: Size) -> bool {
    (a.width - b.width).abs() < 1.0 && (a.height - b.height).abs() < 1.0
}
