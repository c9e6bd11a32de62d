//! iced's keys as the model's, and back.

use dacapo_model::{Key, Modifiers, Shortcut};
use iced::keyboard::key::Named;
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

pub(crate) fn modifiers(held: keyboard::Modifiers) -> Modifiers {
    let mut modifiers = Modifiers::default();
    (modifiers.shift, modifiers.ctrl, modifiers.alt) = (held.shift(), held.command(), held.alt());
    modifiers
}

/// What a key press means, whatever the layout: Ctrl and the Russian `ы` is Ctrl+S, and Shift and `=` is `+`.
pub(crate) fn shortcut(event: &Event) -> Option<Shortcut> {
    let Event::KeyPressed {
        key,
        modified_key,
        physical_key,
        modifiers: held,
        ..
    } = event
    else {
        return None;
    };
    let mut modifiers = modifiers(*held);
    let key = match modified_key.as_ref() {
        keyboard::Key::Named(Named::ContextMenu) => return Some(Shortcut::new(Key::F(10)).shift()),
        keyboard::Key::Named(named) => NAMED.iter().find(|(other, _)| *other == named)?.1,
        keyboard::Key::Character(text) if !text.starts_with(char::is_alphabetic) => {
            modifiers.shift = false;
            text.chars().next()?.into()
        }
        keyboard::Key::Character(text) => key
            .to_latin(*physical_key)
            .or_else(|| text.chars().next())?
            .into(),
        keyboard::Key::Unidentified => return None,
    };
    let mut shortcut = Shortcut::new(key);
    shortcut.modifiers = modifiers;
    Some(shortcut)
}

/// The event of a key going down, as a keyboard would give it.
pub(crate) fn pressed(key: Key, held: Modifiers) -> Event {
    let named = NAMED
        .iter()
        .find(|(_, other)| *other == key)
        .map(|(named, _)| keyboard::Key::Named(*named));
    let text = match key {
        Key::Char(character) => Some(character.to_string().into()),
        Key::Space => Some(" ".into()),
        _ => None,
    };
    let key = named
        .or(text.clone().map(keyboard::Key::Character))
        .unwrap_or(keyboard::Key::Unidentified);
    Event::KeyPressed {
        modified_key: key.clone(),
        key,
        physical_key: keyboard::key::Physical::Unidentified(
            keyboard::key::NativeCode::Unidentified,
        ),
        location: keyboard::Location::Standard,
        modifiers: held_keys(held),
        text: text.filter(|_| !held.ctrl),
        repeat: false,
    }
}

/// The reverse of [`modifiers`].
pub(crate) fn held_keys(modifiers: Modifiers) -> keyboard::Modifiers {
    let mut held = keyboard::Modifiers::empty();
    held.set(keyboard::Modifiers::SHIFT, modifiers.shift);
    held.set(keyboard::Modifiers::COMMAND, modifiers.ctrl);
    held.set(keyboard::Modifiers::ALT, modifiers.alt);
    held
}
