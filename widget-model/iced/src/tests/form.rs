//! A state and messages that will do for most widgets, so that a test need only give a view.

use std::collections::BTreeSet;

use iced::{Element, Task};

use super::sample::Sample;

#[derive(Debug, Default)]
pub(super) struct Form {
    /// Each `Did` and `Row`.
    pub(super) history: Vec<String>,
    pub(super) text: String,
    pub(super) number: i32,
    pub(super) checked: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Did(&'static str),
    Row(usize),
    Text(String),
    Number(i32),
    Check(usize, bool),
}

impl Form {
    pub(super) fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Did(what) => self.history.push(what.to_owned()),
            Message::Row(row) => self.history.push(row.to_string()),
            Message::Text(text) => self.text = text,
            Message::Number(number) => self.number = number,
            Message::Check(index, true) => _ = self.checked.insert(index),
            Message::Check(index, false) => _ = self.checked.remove(&index),
        }
        Task::none()
    }

    pub(super) fn has(&self, index: usize) -> bool {
        self.checked.contains(&index)
    }
}

pub(super) fn form(view: fn(&Form) -> Element<'_, Message>) -> Sample<Form, Message> {
    Sample::new(Form::update, view)
}
