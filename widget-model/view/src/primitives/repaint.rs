//! How much of a window the software renderer paints for a frame.
//!
//! It paints where it finds that two frames differ, but it underrates what a shape covers. It
//! leaves out a stroke's width, a shadow, a glyph's overhang, and the upper half of a text that is
//! centred on its position. So their pixels stay behind when they move, and are blended twice where
//! they lie across the edge of what is painted. An application's own widget may draw any of these,
//! so no care in our widgets would do: a real window is painted whole.

use std::sync::atomic::{AtomicU16, Ordering};

use iced::advanced::Renderer as _;
use iced::{Point, Rectangle, Renderer, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Repaint {
    /// What the renderer finds changed. That will do for frames that nobody looks at.
    #[default]
    Changes,
    /// All of it.
    Whole,
}

impl Repaint {
    /// To be called before anything else is drawn in a frame.
    pub(crate) fn begin_frame(self, renderer: &mut Renderer, window: Size) {
        static FRAMES: AtomicU16 = AtomicU16::new(0);

        if self == Self::Changes {
            return;
        }
        // The renderer repaints all of a layer whose bounds differ from those in the frame that
        // its buffer holds, which may be several frames old.
        let frame = FRAMES.fetch_add(1, Ordering::Relaxed);
        let reach = window.width.max(window.height).ceil() + f32::from(frame);
        // It takes what is centred nearest to the origin first, and merges into it what that
        // holds. So nothing is painted twice.
        let bounds = Rectangle::new(Point::ORIGIN, Size::ZERO).expand(reach);
        renderer.with_layer(bounds, |_| {});
    }
}
