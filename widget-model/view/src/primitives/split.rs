//! Two panes with a handle between them.

use dacapo_model::{Slot, Tree};
use iced::advanced::layout::Node;
use iced::advanced::{Layout, Renderer as _, Shell, renderer};
use iced::{Event, Point, Rectangle, Renderer, Size, Theme, mouse};

use super::arranged::{Arrangement, Cells};
use crate::message::Message;
use crate::style;

const HANDLE_THICKNESS: f32 = 5.0;
const LINE_THICKNESS: f32 = 1.0;
const SMALLEST_PANE: f32 = 48.0;

/// The direction in which the panes follow each other: the main axis. The other is the cross axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    pub(crate) fn main(self, x: f32, y: f32) -> f32 {
        match self {
            Self::Horizontal => x,
            Self::Vertical => y,
        }
    }

    pub(crate) fn cross(self, x: f32, y: f32) -> f32 {
        self.main(y, x)
    }

    pub(crate) fn point(self, main: f32, cross: f32) -> Point {
        match self {
            Self::Horizontal => Point::new(main, cross),
            Self::Vertical => Point::new(cross, main),
        }
    }

    fn size(self, main: f32, cross: f32) -> Size {
        let corner = self.point(main, cross);
        Size::new(corner.x, corner.y)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Split {
    pub(crate) slot: Slot,
    pub(crate) axis: Axis,
    /// The first pane's share of the room, as the model has it.
    share: f32,
}

#[derive(Default)]
pub(crate) struct State {
    /// The share during a drag. The model learns of it at the end.
    share: Option<f32>,
    is_held: bool,
}

impl Split {
    /// `None` if the layout is of another kind.
    pub(crate) fn of(tree: &Tree, slot: Slot) -> Option<Self> {
        let (layout, _) = tree.slot(slot);
        let (axis, share) = match layout.arrangement {
            dacapo_model::Arrangement::SplitAcross { share } => (Axis::Horizontal, share),
            dacapo_model::Arrangement::SplitDown { share } => (Axis::Vertical, share),
            _ => return None,
        };
        Some(Self { slot, axis, share })
    }

    /// How far along a room of this length the middle of the handle is.
    pub(crate) fn handle_middle(&self, length: f32) -> f32 {
        first_length(length, self.share) + (HANDLE_THICKNESS / 2.0).floor()
    }

    /// The gap before the second pane, narrowed to `thickness`.
    fn handle(&self, layout: Layout<'_>, thickness: f32) -> Rectangle {
        let axis = self.axis;
        let bounds = layout.bounds();
        let second = layout.child(1).position();
        let start = axis.main(second.x, second.y) - (HANDLE_THICKNESS + thickness) / 2.0;
        Rectangle::new(
            axis.point(start, axis.cross(second.x, second.y)),
            axis.size(thickness, axis.cross(bounds.width, bounds.height)),
        )
    }

    fn is_over_handle(&self, layout: Layout<'_>, cursor: mouse::Cursor) -> bool {
        cursor.is_over(self.handle(layout, HANDLE_THICKNESS))
    }
}

fn first_length(length: f32, share: f32) -> f32 {
    // Not `clamp`, which panics when there is no room for two panes.
    (length * share)
        .min(length - SMALLEST_PANE)
        .max(SMALLEST_PANE)
        .round()
}

impl Arrangement for Split {
    type State = State;

    fn place(&self, state: &State, cells: &mut Cells<'_, '_>, room: Size) -> Node {
        let axis = self.axis;
        let length = axis.main(room.width, room.height);
        let breadth = axis.cross(room.width, room.height);

        let first_length = first_length(length, state.share.unwrap_or(self.share));
        let second_length = length - first_length - HANDLE_THICKNESS;

        let first = cells.lay_out(0, axis.size(first_length, breadth));
        let second = cells.lay_out(1, axis.size(second_length, breadth));
        let second = second.move_to(axis.point(first_length + HANDLE_THICKNESS, 0.0));
        Node::with_children(room, vec![first, second])
    }

    fn handle_event(
        &self,
        state: &mut State,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        shell: &mut Shell<'_, Message>,
    ) -> bool {
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) => {
                state.is_held = self.is_over_handle(layout, cursor);
                state.is_held
            }
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left)) => {
                state.is_held = false;
                let Some(share) = state.share.take() else {
                    return false;
                };
                shell.publish(Message::SplitterMoved(self.slot, share));
                true
            }
            Event::Mouse(mouse::Event::CursorMoved { .. }) if state.is_held => {
                let Some(point) = cursor.position_from(layout.position()) else {
                    return false;
                };
                let size = layout.bounds().size();
                state.share = Some(self.axis.main(point.x / size.width, point.y / size.height));
                true
            }
            _ => false,
        }
    }

    fn mouse_interaction(
        &self,
        state: &State,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
    ) -> Option<mouse::Interaction> {
        if !state.is_held && !self.is_over_handle(layout, cursor) {
            return None;
        }
        Some(match self.axis {
            Axis::Horizontal => mouse::Interaction::ResizingHorizontally,
            Axis::Vertical => mouse::Interaction::ResizingVertically,
        })
    }

    fn decorate(&self, renderer: &mut Renderer, theme: &Theme, layout: Layout<'_>) {
        let quad = renderer::Quad {
            bounds: self.handle(layout, LINE_THICKNESS),
            ..Default::default()
        };
        renderer.fill_quad(quad, style::colours(theme).line);
    }
}
