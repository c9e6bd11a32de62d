//! The selection and the caret of either of iced's editors.

use std::sync::Arc;

use dacapo_model::NodeId;
use iced::advanced::clipboard::Kind;
use iced::advanced::widget::Tree;
use iced::advanced::{Clipboard, Layout, Shell, input_method};
use iced::mouse::{self, Button, Cursor};
use iced::widget::text_editor::{Action, Edit};
use iced::widget::text_input::{Value, cursor};
use iced::{Event, Padding, Point, Rectangle, Renderer, Vector};

use crate::editing::{EditCommand, FieldAccess, as_one_line};
use crate::message::{Element, Message};
use crate::style::FIELD_PADDING;
use crate::text::line_field::LineState;
use crate::text::lines_field::Lines;

/// What a field holds, and so which of iced's editors it is.
pub(crate) enum FieldText<'a> {
    Line(String),
    Area(&'a Lines),
}

/// All that is borrowed to work the editor within a field.
pub(super) struct InnerEditor<'r, 'a, 's> {
    pub(super) node: NodeId,
    pub(super) text: &'r FieldText<'a>,
    pub(super) access: FieldAccess,
    pub(super) element: &'r mut Element<'a>,
    pub(super) tree: &'r mut Tree,
    pub(super) layout: Layout<'r>,
    pub(super) renderer: &'r Renderer,
    pub(super) clipboard: &'r mut dyn Clipboard,
    pub(super) shell: &'r mut Shell<'s, Message>,
    pub(super) viewport: &'r Rectangle,
}

impl InnerEditor<'_, '_, '_> {
    pub(super) fn send(&mut self, event: &Event, cursor: Cursor) {
        self.element.as_widget_mut().update(
            self.tree,
            event,
            self.layout,
            cursor,
            self.renderer,
            self.clipboard,
            self.shell,
            self.viewport,
        );
    }

    pub(super) fn run(&mut self, command: EditCommand) {
        match command {
            EditCommand::Copy => self.copy(Kind::Standard),
            EditCommand::Cut if self.access.can_copy() && self.has_selection() => {
                self.copy(Kind::Standard);
                self.insert(String::new());
            }
            EditCommand::Paste => self.paste(Kind::Standard),
            EditCommand::SelectAll => match self.text {
                FieldText::Line(_) => self.line_state().select_all(),
                FieldText::Area(_) => self.perform(Action::SelectAll),
            },
            // The history is not the element's.
            EditCommand::Cut | EditCommand::Undo | EditCommand::Redo => {}
        }
        self.shell.request_redraw();
    }

    pub(super) fn has_selection(&mut self) -> bool {
        self.selection().is_some()
    }

    /// The one way by which text leaves a field.
    pub(super) fn copy(&mut self, kind: Kind) {
        if self.access.can_copy()
            && let Some(selection) = self.selection()
        {
            self.clipboard.write(kind, selection);
        }
    }

    pub(super) fn paste(&mut self, kind: Kind) {
        let mut pasted = self.clipboard.read(kind).unwrap_or_default();
        if let FieldText::Line(_) = self.text {
            pasted = as_one_line(&pasted);
        }
        if !pasted.is_empty() {
            self.insert(pasted);
        }
    }

    /// The caret of several lines is in their content, which is not the element's to change.
    pub(super) fn move_caret(&mut self, offset: usize) {
        if let FieldText::Line(text) = self.text {
            let before = text.get(..offset).unwrap_or(text);
            self.line_state().move_cursor_to(Value::new(before).len());
        }
    }

    /// Puts the caret where a single click would.
    pub(super) fn place_caret(&mut self, point: Point) {
        let bounds = self.layout.bounds();
        let FieldText::Line(text) = self.text else {
            let padding = Padding::from(FIELD_PADDING);
            let origin = Vector::new(bounds.x + padding.left, bounds.y + padding.top);
            self.perform(Action::Click(point - origin));
            return;
        };
        // Soon after a real click, iced would count this one as the second, and select a word. A
        // click at the far end prevents that. The caret says how the text is scrolled, so it is
        // put back in between.
        let caret = match self.line_state().cursor().state(&Value::new(text)) {
            cursor::State::Index(end) | cursor::State::Selection { end, .. } => end,
        };
        let far_x = if point.x > bounds.center_x() {
            bounds.x
        } else {
            bounds.x + bounds.width - 1.0
        };
        self.click(Point::new(far_x, point.y));
        self.line_state().move_cursor_to(caret);
        self.click(point);
    }

    fn click(&mut self, point: Point) {
        let cursor = Cursor::Available(point);
        self.send(
            &Event::Mouse(mouse::Event::ButtonPressed(Button::Left)),
            cursor,
        );
        self.send(
            &Event::Mouse(mouse::Event::ButtonReleased(Button::Left)),
            cursor,
        );
    }

    fn selection(&mut self) -> Option<String> {
        let selected = match self.text {
            FieldText::Line(text) => {
                let value = Value::new(text);
                let (start, end) = self.line_state().cursor().selection(&value)?;
                value.select(start, end).to_string()
            }
            FieldText::Area(content) => content.selection()?,
        };
        (!selected.is_empty()).then_some(selected)
    }

    /// In place of the selection, or else at the caret.
    fn insert(&mut self, text: String) {
        if !self.access.can_write() {
            return;
        }
        match self.text {
            FieldText::Line(_) => {
                let commit = Event::InputMethod(input_method::Event::Commit(text));
                self.send(&commit, Cursor::Unavailable);
            }
            FieldText::Area(_) => self.perform(Action::Edit(Edit::Paste(Arc::new(text)))),
        }
    }

    fn perform(&mut self, action: Action) {
        self.shell.publish(Message::TextAction(self.node, action));
    }

    fn line_state(&mut self) -> &mut LineState {
        self.tree.state.downcast_mut()
    }
}
