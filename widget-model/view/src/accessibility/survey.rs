//! Reads a [`WindowLayout`] from iced's widgets.

use std::any::Any;

use iced::advanced::widget::operation::Scrollable;
use iced::advanced::widget::{Id, Operation, Tree, tree};
use iced::widget::text_input::cursor::Cursor;
use iced::{Rectangle, Vector};

use super::layout::{PlacedRow, WindowLayout};
use crate::hit_target::HitTarget;
use crate::primitives::rows::{ROW_HEIGHT, RowsGeometry};
use crate::text::line_field::LineState;

/// What the scroll areas around a widget do to it.
#[derive(Clone, Copy, Default)]
struct Viewport {
    translation: Vector,
    clip: Option<Rectangle>,
}

impl Viewport {
    fn place(self, bounds: Rectangle) -> Rectangle {
        let bounds = bounds - self.translation;
        self.clip.map_or(bounds, |clip| clipped(bounds, clip))
    }
}

/// The operation that visits every widget of a window.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) layout: WindowLayout,
    viewport: Viewport,
    /// That of a scroll area that has announced itself, and whose contents are traversed next.
    entering: Option<Viewport>,
    /// Rows announce themselves straight after their target.
    last_target: Option<HitTarget>,
}

impl Survey {
    fn place_rows(&self, geometry: RowsGeometry, widget: Rectangle) -> Vec<PlacedRow> {
        let body = geometry.body + Vector::new(widget.x, widget.y);
        let scrolled = geometry.body.y - geometry.top(0);
        let first = (scrolled / ROW_HEIGHT) as usize;
        let past_last = ((scrolled + body.height) / ROW_HEIGHT).ceil() as usize;
        let place = |index| {
            let row = Rectangle {
                y: widget.y + geometry.top(index),
                height: ROW_HEIGHT,
                ..body
            };
            let bounds = self.viewport.place(clipped(row, body));
            PlacedRow { index, bounds }
        };
        let indices = first.saturating_sub(1)..geometry.count.min(past_last + 1);
        indices.map(place).collect()
    }
}

impl Operation for Survey {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        let outer = self.viewport;
        self.viewport = self.entering.take().unwrap_or(outer);
        operate(self);
        self.viewport = outer;
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        _: Rectangle,
        translation: Vector,
        _: &mut dyn Scrollable,
    ) {
        self.entering = Some(Viewport {
            translation: self.viewport.translation + translation,
            clip: Some(self.viewport.place(bounds)),
        });
    }

    fn custom(&mut self, _: Option<&Id>, bounds: Rectangle, state: &mut dyn Any) {
        if let Some(target) = state.downcast_ref::<HitTarget>() {
            let placed = self.viewport.place(bounds);
            self.layout.bounds.insert(*target, placed);
            self.last_target = Some(*target);
        } else if let Some(geometry) = state.downcast_ref::<RowsGeometry>()
            && let Some(target) = self.last_target
        {
            let rows = self.place_rows(*geometry, bounds);
            self.layout.rows.insert(target, rows);
        }
    }
}

/// The caret of the focused field. iced tells no operation of it, so the states are searched.
pub(super) fn find_caret(states: &Tree) -> Option<Cursor> {
    if states.tag == tree::Tag::of::<LineState>() {
        let field = states.state.downcast_ref::<LineState>();
        return field.is_focused().then(|| field.cursor());
    }
    states.children.iter().find_map(find_caret)
}

/// What is wholly out of view keeps its place, and has no size.
fn clipped(bounds: Rectangle, clip: Rectangle) -> Rectangle {
    bounds.intersection(&clip).unwrap_or(Rectangle {
        width: 0.0,
        height: 0.0,
        ..bounds
    })
}
