//! Giving an event to a window's widgets and to the subscriptions that listen.

use iced_program::core::event::Status;
use iced_program::core::window::{Event as WindowEvent, Id};
use iced_program::core::{Event, keyboard, mouse};
use iced_program::futures::subscription;

use super::Runtime;
use super::services::Clipboard;
use crate::message::Message;

impl Runtime {
    /// Gives an event to a window's widgets, and then to the listeners. Their messages wait for
    /// [`settle`](Self::settle). Says whether any widget has sent one.
    pub(crate) fn send(&mut self, id: Id, event: &Event) -> bool {
        let (by_widgets, by_listeners) = self.dispatch(id, event);
        let has_sent = !by_widgets.is_empty();
        let edits_password = self.edits_password(id, event);
        for message in &by_widgets {
            if edits_password {
                self.log.learn_password(message);
            }
            self.log.add_from_widget(message, event);
        }
        // Of the pointer's, a listener hears more or fewer as the window's size changes.
        let is_key = matches!(event, Event::Keyboard(keyboard::Event::KeyPressed { .. }));
        if !has_sent && (is_key || matches!(event, Event::Window(_))) {
            for message in &by_listeners {
                self.log.add_from_listener(message);
            }
        }
        self.messages.extend(by_widgets);
        self.messages.extend(by_listeners);
        has_sent
    }

    fn edits_password(&self, id: Id, event: &Event) -> bool {
        let Event::Keyboard(keyboard::Event::KeyPressed { key, .. }) = event else {
            return false;
        };
        let is_secure = self
            .window(id)
            .is_some_and(|it| it.interface.takes_secret());
        is_secure && *key != keyboard::Key::Named(keyboard::key::Named::Enter)
    }

    /// As [`send`](Self::send), for an event whose messages depend on the window's size.
    pub(crate) fn send_unlogged(&mut self, id: Id, event: &Event) {
        let (by_widgets, by_listeners) = self.dispatch(id, event);
        self.messages.extend(by_widgets);
        self.messages.extend(by_listeners);
    }

    /// Tells the widgets which modifiers are held, and the application nothing.
    pub(crate) fn hold_unheard(&mut self, id: Id, modifiers: keyboard::Modifiers) {
        let event = Event::Keyboard(keyboard::Event::ModifiersChanged(modifiers));
        self.send_to_widgets(id, &event);
    }

    fn dispatch(&mut self, id: Id, event: &Event) -> (Vec<Message>, Vec<Message>) {
        let (by_widgets, status) = self.send_to_widgets(id, event);
        let heard = subscription::Event::Interaction {
            window: id,
            event: event.clone(),
            status,
        };
        (by_widgets, self.sources.broadcast(&heard, self.now))
    }

    pub(super) fn send_to_widgets(&mut self, id: Id, event: &Event) -> (Vec<Message>, Status) {
        let mut messages = Vec::new();
        let mut clipboard = Clipboard(self.clipboard.0.clone());
        let response = self.with_interface(id, |interface| {
            match event {
                Event::Mouse(mouse::Event::CursorMoved { position }) => {
                    interface.state.cursor = mouse::Cursor::Available(*position);
                }
                Event::Window(WindowEvent::RedrawRequested(_)) => {}
                // It may move the focus, or open a menu, with no message.
                _ => interface.state.touch(),
            }
            interface.send(event, &mut clipboard, &mut messages)
        });
        self.is_outdated |= response.as_ref().is_some_and(|it| it.is_outdated);
        (messages, response.map_or(Status::Ignored, |it| it.status))
    }
}
