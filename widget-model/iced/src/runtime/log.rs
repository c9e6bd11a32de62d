//! The messages that a step's input has made, which its effects list.

use crate::message::{Message, variant_of};

#[derive(Default)]
pub(crate) struct Log {
    /// Nothing is formatted unless effects are compared, nor while a password is typed.
    pub(crate) is_on: bool,
    pub(crate) sent: Vec<String>,
    /// The variants of those that came asynchronously, with no step of their own.
    pub(crate) received: Vec<String>,
}

impl Log {
    pub(super) fn add_from_widget(&mut self, message: &Message) {
        if self.is_on {
            self.add(message.steady_text());
        }
    }

    /// A listener's message often holds the event itself, with its position or its key.
    pub(super) fn add_from_listener(&mut self, message: &Message) {
        if self.is_on {
            self.add(message.variant());
        }
    }

    /// Of several in a row that have one variant, as typing and dragging make, the last is kept.
    fn add(&mut self, text: String) {
        self.sent
            .pop_if(|last| variant_of(last) == variant_of(&text));
        self.sent.push(text);
    }
}
