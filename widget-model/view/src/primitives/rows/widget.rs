//! [`Rows`] as a widget of iced.

use dacapo_model::widgets::Placement;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::mouse::{self, Cursor};
use iced::{Event, Length, Rectangle, Renderer, Size, Theme};

use super::content::Rows;
use super::geometry::RowsGeometry;
use super::painter::RowsPainter;
use super::pointer::PointerState;
use crate::message::Message;
use crate::style;

#[derive(Default)]
struct State {
    pointer: PointerState,
    /// The cursor as of the last layout. Only a change scrolls, so a person can scroll away.
    last_cursor: Option<usize>,
    /// As of the last event, so that a change asks for a frame.
    hovered: Option<(usize, Placement)>,
}

impl State {
    fn geometry(&self, rows: &Rows<'_>, size: Size) -> RowsGeometry {
        RowsGeometry::new(rows, size, self.pointer.offset)
    }

    fn keep_offset_within(&mut self, geometry: RowsGeometry) {
        self.pointer.offset = self.pointer.offset.clamp(0.0, geometry.greatest_offset());
    }
}

impl Widget<Message, Theme, Renderer> for Rows<'_> {
    fn size(&self) -> Size<Length> {
        self.size
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn layout(&mut self, tree: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        let node = layout::atomic(limits, self.size.width, self.size.height);
        let state = tree.state.downcast_mut::<State>();
        let geometry = state.geometry(self, node.size());
        if self.cursor != state.last_cursor
            && let Some(row) = self.cursor
        {
            state.pointer.offset = geometry.offset_showing(row);
        }
        state.last_cursor = self.cursor;
        state.keep_offset_within(geometry);
        node
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let state = tree.state.downcast_ref::<State>();
        let mut geometry = state.geometry(self, layout.bounds().size());
        operation.custom(None, layout.bounds(), &mut geometry);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        let Event::Mouse(event) = event else { return };
        let state = tree.state.downcast_mut::<State>();
        let geometry = state.geometry(self, layout.bounds().size());
        let point = cursor.position_from(layout.position());
        if let Some(event) = state.pointer.handle(self, geometry, *event, point) {
            shell.publish(Message::Rows(self.target, event, None));
        }

        state.keep_offset_within(geometry);
        // At their end the rows leave the wheel to a scroll area around them.
        let has_scrolled = state.pointer.offset != geometry.offset;
        if has_scrolled {
            shell.capture_event();
        }

        let in_body = point.filter(|point| geometry.body.contains(*point));
        let hovered = in_body.and_then(|point| geometry.drop_target(point.y));
        if has_scrolled || hovered != state.hovered {
            shell.request_redraw();
        }
        state.hovered = hovered;
    }

    fn mouse_interaction(
        &self,
        _: &Tree,
        layout: Layout<'_>,
        cursor: Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        if cursor.is_over(layout.bounds()) {
            mouse::Interaction::Idle
        } else {
            mouse::Interaction::None
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        defaults: &renderer::Style,
        layout: Layout<'_>,
        cursor: Cursor,
        viewport: &Rectangle,
    ) {
        let bounds = layout.bounds();
        let state = tree.state.downcast_ref::<State>();
        let geometry = state.geometry(self, bounds.size());
        let point = cursor.position_in(bounds);
        let in_body = point.filter(|point| geometry.body.contains(*point));
        let mut painter = RowsPainter {
            renderer,
            colours: style::colours(theme),
            text_colour: defaults.text_color,
            bounds,
            viewport: *viewport,
        };
        painter.draw(self, geometry, in_body);
    }
}
