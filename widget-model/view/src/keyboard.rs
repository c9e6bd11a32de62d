//! iced's keys as the model's, and back; and what became of one.

use dacapo_model::{Key, Modifiers, Shortcut};
use iced::keyboard::key::{Named, NativeCode, Physical};
use iced::keyboard::{self, Event};

const NAMED: [(Named, Key); 26] = [
    (Named::Enter, Key::Enter),
    (Named::Escape, Key::Escape),
    (Named::Space, Key::Space),
    (Named::Tab, Key::Tab),
    (Named::Backspace, Key::Backspace),
    (Named::Delete, Key::Delete),
    (Named::Home, Key::Home),
    (Named::End, Key::End),
    (Named::PageUp, Key::PageUp),
    (Named::PageDown, Key::PageDown),
    (Named::ArrowUp, Key::Up),
    (Named::ArrowDown, Key::Down),
    (Named::ArrowLeft, Key::Left),
    (Named::ArrowRight, Key::Right),
    (Named::F1, Key::F(1)),
    (Named::F2, Key::F(2)),
    (Named::F3, Key::F(3)),
    (Named::F4, Key::F(4)),
    (Named::F5, Key::F(5)),
    (Named::F6, Key::F(6)),
    (Named::F7, Key::F(7)),
    (Named::F8, Key::F(8)),
    (Named::F9, Key::F(9)),
    (Named::F10, Key::F(10)),
    (Named::F11, Key::F(11)),
    (Named::F12, Key::F(12)),
];

/// Whether a widget had a use for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handled {
    Yes,
    No,
}

/// Shift+F10, which the menu key stands for too.
pub(crate) fn context_menu_keys() -> Shortcut {
    Shortcut::new(Key::F(10)).shift()
}

pub(crate) fn modifiers_from_iced(held: keyboard::Modifiers) -> Modifiers {
    let mut modifiers = Modifiers::default();
    modifiers.shift = held.shift();
    modifiers.ctrl = held.command();
    modifiers.alt = held.alt();
    modifiers
}

pub(crate) fn modifiers_to_iced(modifiers: Modifiers) -> keyboard::Modifiers {
    let mut held = keyboard::Modifiers::empty();
    held.set(keyboard::Modifiers::SHIFT, modifiers.shift);
    held.set(keyboard::Modifiers::COMMAND, modifiers.ctrl);
    held.set(keyboard::Modifiers::ALT, modifiers.alt);
    held
}

/// The event of a key going down, as a keyboard would give it.
pub(crate) fn key_press(key: Key, held: Modifiers) -> Event {
    let text = match key {
        Key::Char(character) => Some(character.to_string().into()),
        Key::Space => Some(" ".into()),
        _ => None,
    };
    let key = if let Some(named) = named_to_iced(key) {
        keyboard::Key::Named(named)
    } else if let Some(text) = text.clone() {
        keyboard::Key::Character(text)
    } else {
        keyboard::Key::Unidentified
    };
    Event::KeyPressed {
        modified_key: key.clone(),
        key,
        physical_key: Physical::Unidentified(NativeCode::Unidentified),
        location: keyboard::Location::Standard,
        modifiers: modifiers_to_iced(held),
        // With Ctrl, a key is a command and types nothing.
        text: if held.ctrl { None } else { text },
        repeat: false,
    }
}

pub(crate) fn named_from_iced(named: Named) -> Option<Key> {
    let (_, key) = NAMED.iter().find(|(other, _)| *other == named)?;
    Some(*key)
}

fn named_to_iced(key: Key) -> Option<Named> {
    let (named, _) = NAMED.iter().find(|(_, other)| *other == key)?;
    Some(*named)
}
