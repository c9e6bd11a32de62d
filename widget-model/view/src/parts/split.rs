//! Two panes with a handle between them.

use iced::advanced::layout::Node;
use iced::advanced::{Layout, Renderer as _, renderer};
use iced::{Event, Point, Rectangle, Renderer, Size, Theme, mouse};

use super::arranged::{Arrangement, Cells};
use crate::style;

const HANDLE: f32 = 5.0;
const SMALLEST_PANE: f32 = 48.0;

pub(crate) struct Split {
    pub(crate) is_across: bool,
    pub(crate) share: f32,
}

#[derive(Default)]
pub(crate) struct State {
    /// The share that the person has dragged it to.
    share: Option<f32>,
    is_held: bool,
}

impl Split {
    /// From along and athwart to x and y, or back.
    fn turn(&self, a: f32, b: f32) -> (f32, f32) {
        if self.is_across { (a, b) } else { (b, a) }
    }

    /// The gap before the second pane, narrowed to `thickness`.
    fn handle(&self, layout: Layout<'_>, thickness: f32) -> Rectangle {
        let (bounds, second) = (layout.bounds(), layout.child(1).position());
        let (start, side) = self.turn(second.x, second.y);
        let position = self.turn(start - (HANDLE + thickness) / 2.0, side);
        Rectangle::new(
            position.into(),
            self.turn(thickness, self.turn(bounds.width, bounds.height).1)
                .into(),
        )
    }
}

impl Arrangement for Split {
    type State = State;

    fn place(&self, state: &State, cells: &mut Cells<'_, '_>, room: Size) -> Node {
        let (along, athwart) = self.turn(room.width, room.height);
        let first = (along * state.share.unwrap_or(self.share))
            .min(along - SMALLEST_PANE)
            .max(SMALLEST_PANE)
            .round();
        let panes = vec![
            cells.fit(0, self.turn(first, athwart).into()),
            cells
                .fit(1, self.turn(along - first - HANDLE, athwart).into())
                .move_to(Point::from(self.turn(first + HANDLE, 0.0))),
        ];
        Node::with_children(room, panes)
    }

    fn react(
        &self,
        state: &mut State,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
    ) -> bool {
        match (event, cursor.position_from(layout.position())) {
            (Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)), _) => {
                state.is_held = cursor.is_over(self.handle(layout, HANDLE));
            }
            (Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left)), _) => {
                state.is_held = false
            }
            (Event::Mouse(mouse::Event::CursorMoved { .. }), Some(point)) if state.is_held => {
                let bounds = layout.bounds();
                state.share = Some(self.turn(point.x / bounds.width, point.y / bounds.height).0);
            }
            _ => return false,
        }
        state.is_held
    }

    fn pointer(
        &self,
        state: &State,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
    ) -> Option<mouse::Interaction> {
        let shape = if self.is_across {
            mouse::Interaction::ResizingHorizontally
        } else {
            mouse::Interaction::ResizingVertically
        };
        (state.is_held || cursor.is_over(self.handle(layout, HANDLE))).then_some(shape)
    }

    fn decorate(&self, renderer: &mut Renderer, theme: &Theme, layout: Layout<'_>) {
        let quad = renderer::Quad {
            bounds: self.handle(layout, 1.0),
            ..Default::default()
        };
        renderer.fill_quad(quad, style::colours(theme).line);
    }
}
