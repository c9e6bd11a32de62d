//! Passes each message to whoever it is for.

use dacapo_model::widgets::window::WindowInput;
use dacapo_model::{NodeId, Role};
use iced::window;

use crate::message::Message;
use crate::primitives::popup::Anchor;
use crate::widget_view::EventContext;

impl EventContext<'_> {
    pub(crate) fn dispatch(&mut self, message: Message) {
        if message.node().is_some_and(|node| !self.exists(node)) {
            return;
        }
        match message {
            Message::Press(target) => {
                self.state.shows_focus = false;
                self.press(target);
            }
            Message::Focus(target) => {
                self.focus_by_pointer(target);
            }
            Message::Hover(entry) => self.hover(entry),
            Message::OpenContextMenu(menu) => self.open_menu(menu, Anchor::Pointer),
            Message::ClosePopups => self.state.popups.clear(),
            Message::Key(surface, press) => self.key(surface, press),
            Message::Modifiers(modifiers) => self.state.modifiers = modifiers,
            Message::Typed(target, text) => self.typed(target.node, text),
            Message::TextAction(node, action) => self.text_action(node, action),
            Message::OpenEditMenu(field, menu, anchor) => self.open_edit_menu(field, menu, anchor),
            Message::HoverEditCommand(position) => self.highlight_edit_command(Some(position)),
            Message::Edit(field, command) => self.run_edit_command(field, command),
            Message::Input(node, input) => {
                if self.focus_by_pointer(node.into()) {
                    self.give(node, input);
                }
            }
            Message::Rows(target, event, _) => {
                self.view_of(target.node).on_rows(self, target, event);
            }
            Message::Pointer(node, event, position) => {
                self.view_of(node).on_pointer(self, node, event, position);
            }
            Message::DragEnded => self.end_drag(),
            Message::GestureEnded => self.state.draft = None,
            Message::Assist(surface, request) => self.assist(surface, request),
            Message::ScreenReaderArrived | Message::KeyRelayed | Message::Backlog(_) => {}
            Message::Picked(node) => self.recipient.pick(node),
            Message::SplitterMoved(slot, share) => {
                if let Some((surface, input)) = self.tree().splitter_input(slot, share) {
                    self.give(surface, input);
                }
            }
            Message::SystemAnswer(node, path) => {
                self.state.held_key.get_mut().doubt_release();
                self.view_of(node).on_system_answer(self, node, path);
            }
            Message::Window(surface, event) => self.window_event(surface, &event),
            // Only a real window has anything to do: it raises the one in the way.
            Message::Blocked(_) => {}
        }
    }

    fn window_event(&mut self, surface: NodeId, event: &window::Event) {
        let has_popups = self.state.first_popup_in(self.tree(), surface).is_some();
        match event {
            window::Event::CloseRequested => self.close(surface),
            window::Event::Unfocused if has_popups => self.state.popups.clear(),
            _ => {}
        }
    }

    /// The close button of the window's frame.
    fn close(&mut self, surface: NodeId) {
        let node = &self.tree()[surface];
        if node.role() != Role::Blocking {
            // The person has been told why the text cannot be taken, and closes all the same.
            if let Some(draft) = &self.state.draft
                && self.state.refusal_of(draft.node).is_some()
            {
                self.state.abandon_draft();
            }
            self.give(surface, WindowInput::Close);
            return;
        }
        // A blocking box must be answered, so closing it is its way out.
        let window = self.views.window_of(node);
        if let Some(button) = window.and_then(|window| window.cancel_button) {
            self.press(button.of(surface));
        }
    }
}
