//! Where a box is on screen, and scrolling it into view.

use iced_program::core::widget::Id;
use iced_program::core::widget::operation::scrollable::AbsoluteOffset;
use iced_program::core::widget::operation::{Operation, Scrollable};
use iced_program::core::{Point, Rectangle, Vector};

use super::Scene;
use super::boxes::BoxId;
use crate::runtime::Interface;

/// How far a scrollable is scrolled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Scroll {
    pub(crate) layout_box: BoxId,
    pub(crate) translation: Vector,
    /// The most that the translation can be.
    pub(crate) range: Vector,
}

impl Scroll {
    /// From 0 to 1 on each axis.
    pub(crate) fn fraction(&self) -> Vector {
        let fraction = |part: f32, whole: f32| if whole > 0.0 { part / whole } else { 0.0 };
        Vector::new(
            fraction(self.translation.x, self.range.x),
            fraction(self.translation.y, self.range.y),
        )
    }
}

impl Scene {
    /// Those of all scrollables, in their order.
    pub(crate) fn scrolls(&self, interface: &mut Interface<'_>) -> Vec<Scroll> {
        let mut scrolls = Vec::new();
        self.visit_scrollables(interface, |seen| {
            scrolls.push(Scroll {
                layout_box: seen.layout_box,
                translation: seen.translation,
                range: seen.range,
            });
        });
        scrolls
    }

    /// What to add to a position in this box, to get that on screen.
    pub(crate) fn shift_of(&self, id: BoxId, scrolls: &[Scroll]) -> Vector {
        let around = self.scrolls_around(id, scrolls);
        around.fold(Vector::ZERO, |shift, it| shift - it.translation)
    }

    /// Whether a point on screen is on a part of these bounds that is not scrolled away.
    pub(crate) fn shows(&self, id: BoxId, bounds: Rectangle, at: Point, all: &[Scroll]) -> bool {
        let has = |id, bounds: Rectangle| (bounds + self.shift_of(id, all)).contains(at);
        let mut frames = self.scrolls_around(id, all).map(|it| it.layout_box);
        has(id, bounds) && frames.all(|frame| has(frame, self.boxes[frame].bounds))
    }

    pub(super) fn scrolls_around(
        &self,
        id: BoxId,
        all: &[Scroll],
    ) -> impl DoubleEndedIterator<Item = Scroll> {
        let is_around =
            move |it: &Scroll| it.layout_box != id && self.boxes.is_within(id, it.layout_box);
        all.iter().copied().filter(is_around)
    }

    /// Scrolls a point of a box into view, if it is not, and gives the box's shift after that.
    pub(crate) fn reveal(&self, id: BoxId, point: Point, interface: &mut Interface<'_>) -> Vector {
        let scrolls = self.scrolls(interface);
        let mut shift = Vector::ZERO;
        for scroll in self.scrolls_around(id, &scrolls).rev() {
            let frame = self.boxes[scroll.layout_box].bounds;
            let inner = point + shift - frame.position();
            let wanted = Vector::new(
                revealing(inner.x, frame.width, scroll.translation.x, scroll.range.x),
                revealing(inner.y, frame.height, scroll.translation.y, scroll.range.y),
            );
            shift -= self.scroll_to(scroll, wanted, interface);
        }
        shift
    }

    /// Gives the translation that it then has, which iced rounds.
    pub(crate) fn scroll_to(
        &self,
        from: Scroll,
        to: Vector,
        interface: &mut Interface<'_>,
    ) -> Vector {
        if from.translation == to {
            return to;
        }
        let mut reached = self.set_offset(from.layout_box, to, interface);
        // One that is anchored at its end counts from there, and does not say so.
        let other_way = |to: f32, reached: f32, range: f32| {
            if (reached - to).abs() > 1.0 {
                range - to
            } else {
                to
            }
        };
        let offset = Vector::new(
            other_way(to.x, reached.x, from.range.x),
            other_way(to.y, reached.y, from.range.y),
        );
        if offset != to {
            reached = self.set_offset(from.layout_box, offset, interface);
        }
        reached
    }

    fn set_offset(&self, id: BoxId, offset: Vector, interface: &mut Interface<'_>) -> Vector {
        self.visit_scrollables(interface, |seen| {
            if seen.layout_box == id {
                seen.state.scroll_to(AbsoluteOffset {
                    x: Some(offset.x),
                    y: Some(offset.y),
                });
            }
        });
        let mut scrolls = self.scrolls(interface).into_iter();
        let scroll = scrolls.find(|it| it.layout_box == id);
        scroll.map_or(offset, |it| it.translation)
    }

    fn visit_scrollables(&self, interface: &mut Interface<'_>, visit: impl FnMut(Seen<'_>) + Send) {
        let mut operation = EachScrollable {
            left: &self.scrollables,
            visit,
        };
        interface.operate_on_base(&mut operation);
        if !operation.left.is_empty() {
            interface.operate_on_overlay(&mut operation);
        }
    }

    /// Scrolls a copy of the window as the window itself is.
    pub(crate) fn copy_scrolls(&self, scrolls: &[Scroll], copy: &mut Interface<'_>) {
        for (from, to) in self.scrolls(copy).into_iter().zip(scrolls) {
            self.scroll_to(from, to.translation, copy);
        }
    }
}

/// The translation that has a place in view: the present one, or else one that centres it.
fn revealing(place: f32, extent: f32, present: f32, range: f32) -> f32 {
    if (1.0..extent - 1.0).contains(&(place - present)) {
        return present;
    }
    (place - extent / 2.0).round().clamp(0.0, range)
}

struct Seen<'a> {
    layout_box: BoxId,
    translation: Vector,
    range: Vector,
    state: &'a mut dyn Scrollable,
}

struct EachScrollable<'a, F> {
    /// The boxes of those that it has yet to meet.
    left: &'a [BoxId],
    visit: F,
}

impl<F: FnMut(Seen<'_>) + Send> Operation for EachScrollable<'_, F> {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        if !self.left.is_empty() {
            operate(self);
        }
    }

    fn scrollable(
        &mut self,
        _id: Option<&Id>,
        bounds: Rectangle,
        content: Rectangle,
        translation: Vector,
        state: &mut dyn Scrollable,
    ) {
        let Some(&layout_box) = self.left.split_off_first() else {
            return;
        };
        let range = Vector::new(
            (content.width - bounds.width).max(0.0),
            (content.height - bounds.height).max(0.0),
        );
        (self.visit)(Seen {
            layout_box,
            translation,
            range,
            state,
        });
    }
}
