//! What a person sees at a point, where layers lie above each other.

use iced_program::core::{Point, Rectangle};

use super::boxes::{BoxId, Boxes};
use super::{Part, Scene, Scroll};

impl Scene {
    /// The widget that is seen at a point on screen, or else the window.
    ///
    /// A box that paints its background, as a dialog or its backdrop does, hides all that comes
    /// before it. One that does not, such as a layer for notifications, is seen through.
    pub(crate) fn topmost(&self, point: Point, scrolls: &[Scroll]) -> Part {
        let is_there = |part: Part| {
            let (id, bounds) = self.place(part);
            self.shows(id, bounds, point, scrolls)
        };
        let mut filled = self.filled.iter().copied();
        let cover = filled.rfind(|id| is_there(Part::Box(*id)));
        let cover = cover.unwrap_or(Boxes::WINDOW);

        let mut parts = (0..self.widgets.len()).rev().map(Part::Widget);
        let above = parts.find(|part| self.place(*part).0 >= cover && is_there(*part));
        above.unwrap_or_else(|| self.standing_for(cover))
    }

    /// Whether a box paints its background.
    pub(crate) fn is_filled(&self, id: BoxId) -> bool {
        self.filled.binary_search(&id).is_ok()
    }

    /// What a painted box is taken for, where none of its widgets is.
    fn standing_for(&self, cover: BoxId) -> Part {
        // A button is known by its text, but a page or a backdrop is not.
        let within = self.widgets_within(cover);
        let has_only_label = within.len() == 1 && self.boxes[cover].end <= cover + 2;
        let fills_window = self.boxes[cover].bounds == self.boxes[Boxes::WINDOW].bounds;
        if has_only_label && !fills_window {
            return Part::Widget(within.start);
        }
        let mut widgets = self.widgets.iter();
        let around = widgets.rposition(|it| self.boxes.is_within(cover, it.layout_box));
        around.map_or(Part::WINDOW, Part::Widget)
    }

    /// As much of a part as is in the window and not scrolled away, if any is.
    pub(crate) fn visible_bounds(&self, part: Part, scrolls: &[Scroll]) -> Option<Rectangle> {
        let (id, bounds) = self.place(part);
        let on_screen = bounds + self.shift_of(id, scrolls);
        let mut visible = on_screen.intersection(&self.boxes[Boxes::WINDOW].bounds)?;
        for scroll in self.scrolls_around(id, scrolls) {
            let frame = scroll.layout_box;
            let frame = self.boxes[frame].bounds + self.shift_of(frame, scrolls);
            visible = visible.intersection(&frame)?;
        }
        Some(visible)
    }
}
