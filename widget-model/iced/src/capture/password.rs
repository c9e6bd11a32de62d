//! Following the edits of a password, whose field only shows bullets.
//!
//! The record then has one step, which types the password as it was in the end.

use crate::input::Chord;

/// A place in what the present step has typed.
#[derive(Default)]
pub(super) struct Cursor {
    /// In bytes.
    position: usize,
    has_all_selected: bool,
    /// Whether the field holds nothing else.
    is_whole: bool,
}

impl Cursor {
    pub(super) fn new(is_field_empty: bool) -> Self {
        Self {
            is_whole: is_field_empty,
            ..Self::default()
        }
    }

    pub(super) fn insert(&mut self, text: &mut String, more: &str) {
        if self.has_all_selected {
            self.clear(text);
        }
        text.insert_str(self.position, more);
        self.position += more.len();
    }

    /// Does what the field will do with a key. Says whether that stays within `text`.
    pub(super) fn edit(&mut self, text: &mut String, chord: &Chord) -> bool {
        let (before, after) = text.split_at(self.position);
        let back = before.chars().next_back().map_or(0, char::len_utf8);
        let on = after.chars().next().map_or(0, char::len_utf8);
        let key = chord.spelling().unwrap_or_default();
        match (key.as_str(), self.has_all_selected) {
            ("Backspace" | "Delete", true) => self.clear(text),
            ("ArrowLeft", true) => self.position = 0,
            ("ArrowRight", true) => self.position = text.len(),
            ("Backspace" | "Shift+Backspace", false) if back > 0 || self.is_whole => {
                text.drain(self.position - back..self.position);
                self.position -= back;
            }
            ("Delete", _) if on > 0 || self.is_whole => {
                _ = text.drain(self.position..self.position + on)
            }
            ("ArrowLeft", _) if back > 0 || self.is_whole => self.position -= back,
            ("ArrowRight", _) if on > 0 || self.is_whole => self.position += on,
            ("Home", _) if self.is_whole => self.position = 0,
            ("End", _) if self.is_whole => self.position = text.len(),
            ("Ctrl+a", _) if self.is_whole => {}
            _ => return false,
        }
        self.has_all_selected = key == "Ctrl+a";
        true
    }

    fn clear(&mut self, text: &mut String) {
        text.clear();
        self.position = 0;
        self.has_all_selected = false;
    }
}
