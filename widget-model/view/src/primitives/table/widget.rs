//! [`Cells`] as a widget of iced. Its one child is the field of an edit, while there is one.

use std::cell::RefCell;

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::mouse::{self, Cursor};
use iced::{Event, Length, Point, Rectangle, Renderer, Size, Theme, Vector, keyboard};

use super::content::Cells;
use super::ellipsis::Fitter;
use super::geometry::TableGeometry;
use super::painter::{Hover, TablePainter};
use super::pointer::PointerState;
use crate::message::Message;
use crate::primitives::focus_operations::Focus;
use crate::style;

#[derive(Default)]
struct State {
    pointer: PointerState,
    // These are as of the last layout. Only a change scrolls, so a person can scroll away.
    last_scroll_requests: u64,
    last_column: usize,
    last_field_text: Option<String>,
    /// As of the last event, so that a change asks for a frame.
    hover: Option<Hover>,
    fitter: RefCell<Fitter>,
}

impl State {
    fn geometry(&self, cells: &Cells<'_>, size: Size) -> TableGeometry {
        let width_of = |column: usize| match self.pointer.resizing() {
            Some((resized, width)) if resized == column => width as f32,
            _ => cells.headings[column].width as f32,
        };
        let widths = (0..cells.headings.len()).map(width_of).collect();
        let mut geometry = TableGeometry::new(size, cells.count, widths);
        geometry.rows.offset = self.pointer.offset;
        geometry.rows.shift = self.pointer.shift;
        geometry
    }

    /// Scrolls to whatever has changed since the last layout.
    fn reveal(&mut self, cells: &Cells<'_>, size: Size) {
        let geometry = self.geometry(cells, size);
        if cells.scroll_requests != self.last_scroll_requests {
            self.pointer.offset = cells.cursor.map_or(0.0, |row| geometry.offset_showing(row));
        }
        if cells.column != self.last_column {
            self.pointer.shift = geometry.shift_showing(cells.column);
        }
        if let Some(field) = &cells.field
            && self.last_field_text.as_deref() != Some(field.text)
        {
            self.pointer.offset = geometry.offset_showing(field.row);
            self.pointer.shift = geometry.shift_showing(field.column);
        }
        self.last_scroll_requests = cells.scroll_requests;
        self.last_column = cells.column;
        self.last_field_text = cells.field.as_ref().map(|field| field.text.to_owned());
        self.pointer.keep_within(&geometry);
    }

    fn hover_at(&self, geometry: &TableGeometry, point: Option<Point>) -> Option<Hover> {
        if let Some((column, _)) = self.pointer.resizing() {
            return Some(Hover::Edge(column));
        }
        let point = point?;
        if let Some(column) = geometry.edge_at(point) {
            Some(Hover::Edge(column))
        } else if geometry.headings().contains(point) {
            geometry.column_at(point.x).map(Hover::Heading)
        } else if geometry.rows.body.contains(point) {
            geometry.rows.row_at(point.y).map(Hover::Row)
        } else {
            None
        }
    }
}

impl Cells<'_> {
    /// Whether the pointer is on a part of the field that is in view.
    fn is_over_field(&self, geometry: &TableGeometry, layout: Layout<'_>, cursor: Cursor) -> bool {
        let body = geometry.rows.body + Vector::new(layout.position().x, layout.position().y);
        let mut fields = layout.children();
        cursor.is_over(body) && fields.any(|field| cursor.is_over(field.bounds()))
    }

    fn on_keyboard(&self, state: &mut State, event: &keyboard::Event, shell: &mut Shell<Message>) {
        match event {
            keyboard::Event::ModifiersChanged(held) => {
                state.pointer.is_shift_key_held = held.shift();
            }
            // A message for a key would have lost its letter case and its keyboard layout.
            keyboard::Event::KeyPressed {
                text: Some(text),
                modifiers,
                ..
            } if self.takes_typing && is_typing(text, *modifiers) => {
                shell.publish(Message::Typed(self.target, text.to_string()));
                shell.capture_event();
            }
            _ => {}
        }
    }
}

/// Ctrl with Alt is how some systems report AltGr.
fn is_typing(text: &str, held: keyboard::Modifiers) -> bool {
    let is_shortcut = held.command() && !held.alt();
    !is_shortcut && text.starts_with(|it: char| !it.is_control() && !it.is_whitespace())
}

impl Widget<Message, Theme, Renderer> for Cells<'_> {
    fn size(&self) -> Size<Length> {
        self.size
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn children(&self) -> Vec<Tree> {
        self.field.iter().map(|it| Tree::new(&it.element)).collect()
    }

    fn diff(&self, tree: &mut Tree) {
        let fields = self.field.iter().map(|it| it.element.as_widget());
        tree.diff_children(&fields.collect::<Vec<_>>());
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let size = layout::atomic(limits, self.size.width, self.size.height).size();
        let state = tree.state.downcast_mut::<State>();
        let is_field_new = state.last_field_text.is_none();
        state.reveal(self, size);
        let geometry = state.geometry(self, size);
        let Some(field) = &mut self.field else {
            return layout::Node::new(size);
        };

        let mut cell = geometry.cell(field.row, field.column);
        cell.width = cell.width.min(geometry.room());
        let limits = layout::Limits::new(Size::ZERO, cell.size());
        let widget = field.element.as_widget_mut();
        let child = &mut tree.children[0];
        let node = widget.layout(child, renderer, &limits);
        // A field that finds itself focused leaves its caret at the end, and selects nothing.
        if is_field_new && field.continues_typing {
            widget.operate(child, Layout::new(&node), renderer, &mut Focus::default());
        }
        layout::Node::with_children(size, vec![node.move_to(cell.position())])
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let state = tree.state.downcast_ref::<State>();
        let mut geometry = state.geometry(self, layout.bounds().size());
        operation.custom(None, layout.bounds(), &mut geometry.rows);
        if let Some(field) = &mut self.field {
            let widget = field.element.as_widget_mut();
            widget.operate(&mut tree.children[0], layout.child(0), renderer, operation);
        }
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        viewport: &Rectangle,
    ) {
        let size = layout.bounds().size();
        let state = tree.state.downcast_mut::<State>();
        let before = state.geometry(self, size);
        let is_press = matches!(event, Event::Mouse(mouse::Event::ButtonPressed(_)));
        let is_for_field = is_press && self.is_over_field(&before, layout, cursor);
        // A press elsewhere would take the field's focus, though a scroll bar ends no edit.
        if (is_for_field || !is_press)
            && let Some(field) = &mut self.field
        {
            let child = &mut tree.children[0];
            let place = layout.child(0);
            field.element.as_widget_mut().update(
                child, event, place, cursor, renderer, clipboard, shell, viewport,
            );
        }
        let event = match event {
            Event::Mouse(event) if !is_for_field => *event,
            Event::Keyboard(event) => return self.on_keyboard(state, event, shell),
            _ => return,
        };

        let point = cursor.position_from(layout.position());
        if let Some(event) = state.pointer.handle(&before, event, point) {
            shell.publish(Message::Rows(self.target, event, None));
        } else {
            // After a message the layout does this, with the width that a resize has set.
            let unclamped = state.geometry(self, size);
            state.pointer.keep_within(&unclamped);
        }

        let after = state.geometry(self, size);
        // At its end the table leaves the wheel to a scroll area around it.
        let has_moved = after.rows.offset != before.rows.offset
            || after.rows.shift != before.rows.shift
            || after.widths != before.widths;
        if has_moved {
            shell.capture_event();
        }
        if has_moved && self.field.is_some() {
            shell.invalidate_layout();
        }
        let hover = state.hover_at(&after, point);
        if has_moved || hover != state.hover {
            shell.request_redraw();
        }
        state.hover = hover;
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        let state = tree.state.downcast_ref::<State>();
        let geometry = state.geometry(self, layout.bounds().size());
        match state.hover_at(&geometry, cursor.position_in(layout.bounds())) {
            Some(Hover::Edge(_)) => mouse::Interaction::ResizingHorizontally,
            _ if self.is_over_field(&geometry, layout, cursor) => mouse::Interaction::Text,
            _ if cursor.is_over(layout.bounds()) => mouse::Interaction::Idle,
            _ => mouse::Interaction::None,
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
        let point = cursor.position_in(bounds).filter(|_| self.is_enabled);
        let mut painter = TablePainter {
            renderer,
            fitter: &mut state.fitter.borrow_mut(),
            cells: self,
            geometry: &geometry,
            colours: style::colours(theme),
            bounds,
            viewport: *viewport,
            hover: state.hover_at(&geometry, point),
        };
        painter.draw_table();
        if let Some(field) = &self.field
            && geometry.visible_rows().contains(&field.row)
        {
            painter.clipped(geometry.rows.body, |painter| {
                let child = &tree.children[0];
                let place = layout.child(0);
                let widget = field.element.as_widget();
                let renderer = &mut *painter.renderer;
                widget.draw(child, renderer, theme, defaults, place, cursor, viewport);
            });
        }
        painter.draw_overlays();
    }
}
