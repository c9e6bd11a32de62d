//! The messages that a step's input has made, which its effects list.

use std::cmp::Reverse;
use std::mem;

use dacapo_format::take_quoted;
use iced_program::core::Event;

use crate::message::{Message, quoted_strings, rounded, steady, variant_of};

const HIDDEN: &str = "(hidden)";
/// A shorter password is part of too many other texts, so it is hidden only as a whole one.
const SHORTEST_PART: usize = 4;

#[derive(Default)]
pub(crate) struct Log {
    /// Nothing is formatted unless effects are compared, nor while a password is typed.
    pub(crate) is_on: bool,
    pub(crate) sent: Vec<String>,
    /// The variants of those that came asynchronously, with no step of their own.
    pub(crate) received: Vec<String>,
    /// What secure fields have held at the end of earlier steps, in quotes. A password that has
    /// been edited is none of those that were typed, so no mask knows it.
    passwords: Vec<String>,
    /// The same, after the last edit of this step.
    edited: Vec<String>,
}

impl Log {
    /// Gives what the step has sent and received, and is on from now.
    pub(crate) fn take(&mut self) -> Self {
        self.is_on = true;
        self.passwords.append(&mut self.edited);
        Self {
            sent: mem::take(&mut self.sent),
            received: mem::take(&mut self.received),
            ..Self::default()
        }
    }

    /// Notes a message by which a secure field tells of its new text.
    pub(super) fn learn_password(&mut self, message: &Message) {
        self.edited = quoted_strings(&message.exact_text());
    }

    /// Whether the person's keys have left a secure field with this text.
    pub(crate) fn is_edited_password(&self, text: &str) -> bool {
        let quoted = format!("{text:?}");
        self.edited.contains(&quoted) || self.passwords.contains(&quoted)
    }

    /// What the last edit's message has of a password, if it has only a part. It is then no longer
    /// hidden here, where it would read as the whole one does.
    pub(crate) fn take_part_of(&mut self, password: &str) -> Option<String> {
        let strings = self.edited.iter().map(|it| take_quoted(&mut it.as_str()));
        let strings: Vec<String> = strings.map(Option::unwrap_or_default).collect();
        if strings.iter().any(|it| it.contains(password)) {
            return None;
        }
        let is_part = |it: &&String| it.chars().count() >= SHORTEST_PART && password.contains(*it);
        let part = strings.iter().filter(is_part).max_by_key(|it| it.len())?;
        self.edited.retain(|it| *it != format!("{part:?}"));
        Some(part.clone())
    }

    pub(super) fn add_from_widget(&mut self, message: &Message, event: &Event) {
        if !self.is_on {
            return;
        }
        self.add(match event {
            Event::Mouse(_) => self.text_of_click(message),
            _ => steady(self.without_passwords(message)),
        });
    }

    /// How a message of the pointer is listed.
    pub(crate) fn text_of_click(&self, message: &Message) -> String {
        steady(rounded(self.without_passwords(message)))
    }

    fn without_passwords(&self, message: &Message) -> String {
        let mut passwords: Vec<&String> = self.passwords.iter().chain(&self.edited).collect();
        // One may be the start of another.
        passwords.sort_by_key(|password| Reverse(password.len()));
        passwords
            .into_iter()
            .fold(message.exact_text(), |text, it| hidden(&text, it))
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

fn hidden(text: &str, quoted_password: &str) -> String {
    let password = &quoted_password[1..quoted_password.len() - 1];
    if password.len() < SHORTEST_PART {
        return text.replace(quoted_password, &format!("{HIDDEN:?}"));
    }
    text.replace(password, HIDDEN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edited_password_is_hidden_within_a_longer_text() {
        let mut log = Log::default();
        log.learn_password(&Message::new("hunter-X"));
        let listed = log.text_of_click(&Message::new("bob:hunter-X"));
        assert_eq!(listed, "\"bob:(hidden)\"");
    }
}
