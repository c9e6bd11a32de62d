//! Making steps of the real keyboard's events: text that is typed, and other keys.

use std::time::Instant;

use dacapo_format::iced::KEY;
use dacapo_outside::Outside;
use dacapo_target::{Input, Target};
use iced_program::core::keyboard::key::Named;
use iced_program::core::keyboard::{self, Key, Modifiers};
use iced_program::core::window::Id;
use iced_program::core::{Event, input_method};

use super::Session;
use super::gesture::{DURING_DRAG, Gesture};
use super::password::Cursor;
use crate::app::Node;
use crate::input::{Chord, press_secretly, type_text};
use crate::scene::Part;

/// These only change what other keys mean.
const SILENT: [Named; 9] = [
    Named::Shift,
    Named::Control,
    Named::Alt,
    Named::AltGraph,
    Named::Super,
    Named::Meta,
    Named::CapsLock,
    Named::NumLock,
    Named::Compose,
];

impl Session {
    pub(super) fn keyboard(&mut self, window: Id, event: keyboard::Event) {
        self.focus.key_came();
        let (key, text) = match event {
            keyboard::Event::KeyPressed {
                key,
                physical_key,
                text,
                ..
            } => {
                // In a Cyrillic layout, say, a shortcut goes by where its key is.
                let latin = key.to_latin(physical_key).map(|it| it.to_string().into());
                (latin.map_or(key, Key::Character), text)
            }
            keyboard::Event::ModifiersChanged(modifiers) => return self.modifiers = modifiers,
            keyboard::Event::KeyReleased { .. } => return,
        };
        let is_dragging = matches!(
            self.open.as_ref().map(|it| &it.gesture),
            Some(Gesture::Press(_))
        );
        if is_dragging {
            if !matches!(&key, Key::Named(named) if SILENT.contains(named)) {
                self.warn(DURING_DRAG);
            }
            return;
        }
        let is_plain = (self.modifiers - Modifiers::SHIFT).is_empty();
        match text {
            Some(text) if is_plain && !text.contains(char::is_control) => self.typed(window, &text),
            _ => {
                let modifiers = self.modifiers;
                self.key_pressed(window, Chord { modifiers, key });
            }
        }
    }

    pub(super) fn input_method(&mut self, window: Id, event: input_method::Event) {
        if let input_method::Event::Commit(text) = event {
            self.focus.key_came();
            self.typed(window, &text);
        }
    }

    fn key_pressed(&mut self, window: Id, chord: Chord) {
        let is_paste = chord.modifiers.command() && chord.key.as_ref() == Key::Character("v");
        if is_paste && self.focus(window).1 {
            // As a recorded reading of the clipboard, the password would be stored in clear.
            let password = Outside::default().clipboard().unwrap_or_default();
            return self.typed(window, &password.replace(char::is_control, ""));
        }
        if self.correct_password(window, &chord) {
            return;
        }
        match (chord.spelling(), &chord.key) {
            (Some(spelling), _) => {
                let [pressed, _] = chord.events();
                self.hover_for_key(window, &Event::Keyboard(pressed));
                self.deliver(Node::Window(window), Input::new(KEY).with(&*spelling))
            }
            (None, Key::Named(named)) if !SILENT.contains(named) => {
                self.warn(&format!(
                    "the key {named:?} is not recorded, and so has done nothing"
                ));
            }
            (None, _) => {}
        }
    }

    /// A slip in a password must not make two steps of it. Says whether the key was part of one.
    fn correct_password(&mut self, window: Id, chord: &Chord) -> bool {
        let gesture = self.open.as_mut().map(|open| &mut open.gesture);
        let Some(Gesture::Typing {
            text,
            is_secret: true,
        }) = gesture
        else {
            return false;
        };
        if !self.password_cursor.edit(text, chord) {
            return false;
        }
        press_secretly(self.live.target_mut(), window, [chord.clone()].into_iter());
        true
    }

    /// The node that text goes to, and whether it is for a password.
    fn focus(&self, id: Id) -> (Node, bool) {
        let Some(window) = self.app().window(id) else {
            return (Node::Window(id), false);
        };
        let mut widgets = window.scene.widgets.iter().enumerate();
        match widgets.find(|(_, it)| it.is_focused && it.kind.takes_text()) {
            Some((index, widget)) => (window.node(Part::Widget(index)), widget.is_secret),
            None => (Node::Window(id), false),
        }
    }

    fn typed(&mut self, window: Id, more: &str) {
        // The scene is that of the step's start, and the application may have moved the focus since.
        let takes_secret = self
            .app()
            .with_interface(window, |it| it.state.takes_secret());
        let goes_on = self.open.as_ref().is_some_and(|open| match open.gesture {
            Gesture::Typing { is_secret, .. } => {
                open.start.node == self.focus(window).0 && (is_secret || takes_secret != Some(true))
            }
            _ => false,
        });
        if !goes_on {
            self.get_ready();
            let (node, is_secret) = self.focus(window);
            let is_empty = self
                .app()
                .property(node, "text")
                .is_some_and(|it| it.is_empty());
            self.password_cursor = Cursor::new(is_empty);
            let text = String::new();
            self.open = Some(self.begin(node).of(Gesture::Typing { text, is_secret }));
        }
        self.event_came = Instant::now();
        if let Some(open) = &mut self.open
            && let Gesture::Typing { text, is_secret } = &mut open.gesture
        {
            self.password_cursor.insert(text, more);
            type_text(self.live.target_mut(), window, more, *is_secret);
        }
    }
}
