//! How a record spells a key, as in `Ctrl+Shift+z`, and the events that stand for pressing it.

use iced_program::core::keyboard::key::{Code, Named, NativeCode, Physical};
use iced_program::core::keyboard::{Event, Key, Location, Modifiers};

const MODIFIERS: [(&str, Modifiers); 4] = [
    ("Ctrl", Modifiers::CTRL),
    ("Alt", Modifiers::ALT),
    ("Shift", Modifiers::SHIFT),
    ("Super", Modifiers::LOGO),
];

/// The named keys that can be recorded. Each has the same name as a key and as a code.
macro_rules! named_keys {
    ($($name:ident)*) => { [$((stringify!($name), Named::$name, Code::$name)),*] };
}

const NAMED: [(&str, Named, Code); 28] = named_keys!(
    Enter Tab Space Backspace Delete Insert Escape ContextMenu Home End PageUp PageDown
    ArrowLeft ArrowRight ArrowUp ArrowDown F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
);

/// Where the letters and the digits are on a US keyboard.
const CODES: [Code; 36] = {
    use Code::*;
    [
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, KeyA, KeyB,
        KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ,
        KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ]
};

/// A key with the modifiers that are held while it is pressed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chord {
    pub(crate) modifiers: Modifiers,
    pub(crate) key: Key,
}

pub(crate) fn spell_modifiers(modifiers: Modifiers) -> String {
    let held = MODIFIERS.iter().filter(|(_, it)| modifiers.contains(*it));
    held.map(|(name, _)| *name).collect::<Vec<_>>().join("+")
}

pub(crate) fn parse_modifiers(text: &str) -> Option<Modifiers> {
    let mut modifiers = Modifiers::empty();
    for word in text.split('+').filter(|word| !word.is_empty()) {
        let mut known = MODIFIERS.iter();
        modifiers |= known.find(|(name, _)| name.eq_ignore_ascii_case(word))?.1;
    }
    Some(modifiers)
}

impl Chord {
    /// That which types a character.
    pub(crate) fn typing(character: char) -> Self {
        let key = match character {
            ' ' => Key::Named(Named::Space),
            '\n' => Key::Named(Named::Enter),
            '\t' => Key::Named(Named::Tab),
            _ => Key::Character(character.to_string().into()),
        };
        let mut modifiers = Modifiers::empty();
        modifiers.set(Modifiers::SHIFT, character.is_uppercase());
        Self { modifiers, key }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        // The key itself may be a plus.
        let last = text.char_indices().last()?.0;
        let start = text[..last].rfind('+').map_or(0, |plus| plus + 1);
        let (modifiers, name) = text.split_at(start);
        let key = match NAMED.iter().find(|it| it.0.eq_ignore_ascii_case(name)) {
            Some((_, named, _)) => Key::Named(*named),
            None if name.chars().count() == 1 => Key::Character(name.to_lowercase().into()),
            None => return None,
        };
        let modifiers = parse_modifiers(modifiers)?;
        Some(Self { modifiers, key })
    }

    /// `None` for a key that cannot be recorded.
    pub(crate) fn spelling(&self) -> Option<String> {
        let name = match &self.key {
            Key::Named(named) => NAMED.iter().find(|it| it.1 == *named)?.0,
            Key::Character(text) if text.chars().count() == 1 => text,
            _ => return None,
        };
        let modifiers = spell_modifiers(self.modifiers);
        let plus = if modifiers.is_empty() { "" } else { "+" };
        Some(format!("{modifiers}{plus}{name}"))
    }

    /// The press, and then the release.
    pub(crate) fn events(&self) -> [Event; 2] {
        let (key, modified_key) = match &self.key {
            Key::Character(text) if self.modifiers.shift() => (
                Key::Character(text.to_lowercase().into()),
                Key::Character(text.to_uppercase().into()),
            ),
            key => (key.clone(), key.clone()),
        };
        let is_typing = (self.modifiers - Modifiers::SHIFT).is_empty();
        let text = match &modified_key {
            Key::Character(text) if is_typing => Some(text.clone()),
            Key::Named(Named::Space) if is_typing => Some(" ".into()),
            _ => None,
        };
        let unknown = Physical::Unidentified(NativeCode::Unidentified);
        let physical_key = code_of(&key).map_or(unknown, Physical::Code);
        let pressed = Event::KeyPressed {
            key: key.clone(),
            modified_key: modified_key.clone(),
            physical_key,
            location: Location::Standard,
            modifiers: self.modifiers,
            text,
            repeat: false,
        };
        let released = Event::KeyReleased {
            key,
            modified_key,
            physical_key,
            location: Location::Standard,
            modifiers: self.modifiers,
        };
        [pressed, released]
    }
}

fn code_of(key: &Key) -> Option<Code> {
    match key {
        Key::Named(named) => Some(NAMED.iter().find(|it| it.1 == *named)?.2),
        Key::Character(text) => Some(CODES[text.chars().next()?.to_digit(36)? as usize]),
        Key::Unidentified => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chord_comes_back_from_its_spelling_in_any_letter_case() {
        for text in ["Enter", "Ctrl+Shift+z", "Ctrl++", "+", "Alt+F4", "Ctrl+é"] {
            let chord = Chord::parse(&text.to_uppercase()).unwrap();
            assert_eq!(chord.spelling().as_deref(), Some(text));
        }
        for text in ["", "Ctrl+", "Hyper+a", "Entre"] {
            assert_eq!(Chord::parse(text), None, "{text}");
        }
    }
}
