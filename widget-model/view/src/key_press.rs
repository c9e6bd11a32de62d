//! What a press of a key means, whatever the keyboard's layout.

use dacapo_model::{Key, Shortcut};
use iced::keyboard::key::{Code, Named, Physical};
use iced::{Event, keyboard};

use crate::keyboard::{context_menu_keys, modifiers_from_iced, named_from_iced};

/// Greek starts here, and all scripts from here on lack the Latin letters.
const FIRST_NON_LATIN: char = '\u{370}';

/// What the keys that are neither letters nor digits give on a US keyboard, alone and with Shift.
const US_SIGNS: [(Code, char, char); 11] = [
    (Code::Backquote, '`', '~'),
    (Code::Minus, '-', '_'),
    (Code::Equal, '=', '+'),
    (Code::BracketLeft, '[', '{'),
    (Code::BracketRight, ']', '}'),
    (Code::Backslash, '\\', '|'),
    (Code::Semicolon, ';', ':'),
    (Code::Quote, '\'', '"'),
    (Code::Comma, ',', '<'),
    (Code::Period, '.', '>'),
    (Code::Slash, '/', '?'),
];

const DIGITS: [Code; 10] = [
    Code::Digit0,
    Code::Digit1,
    Code::Digit2,
    Code::Digit3,
    Code::Digit4,
    Code::Digit5,
    Code::Digit6,
    Code::Digit7,
    Code::Digit8,
    Code::Digit9,
];

/// The signs that the Greek and Hebrew layouts have in the place of a Latin letter. Other signs
/// are not read by their place: Dvorak's comma is where QWERTY has W.
const SIGNS_FOR_LETTERS: [(Code, char, char); 3] = [
    (Code::KeyQ, ';', 'Q'),
    (Code::KeyQ, '/', 'Q'),
    (Code::KeyW, '\'', 'W'),
];

/// A key that has gone down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyPress {
    /// Its first meaning: Ctrl and the Russian `ы` is Ctrl+S, and Shift and `=` is `+`.
    pub(crate) keys: Shortcut,
    /// By the letter that is written on the key, if that is not Latin.
    native: Option<Shortcut>,
    /// By the key's place: Ctrl and AZERTY's `à` is also Ctrl+0.
    positional: Option<Shortcut>,
    /// The key is being held.
    pub(crate) is_repeat: bool,
}

impl KeyPress {
    /// `None` for any other event, and for a key that no shortcut can name.
    pub(crate) fn of(event: &Event) -> Option<Self> {
        let Event::Keyboard(keyboard::Event::KeyPressed {
            key,
            modified_key,
            physical_key,
            modifiers: held,
            repeat,
            ..
        }) = event
        else {
            return None;
        };
        // Those are the desktop's shortcuts.
        if held.logo() && !cfg!(target_os = "macos") {
            return None;
        }
        let mut plain = Shortcut::new(Key::Space);
        plain.modifiers = modifiers_from_iced(*held);
        let base = character_of(key);
        let positional = by_position(*physical_key, base, plain);
        let mut native = None;
        let keys = match modified_key.as_ref() {
            keyboard::Key::Named(Named::ContextMenu) => context_menu_keys(),
            keyboard::Key::Named(named) => with_key(plain, named_from_iced(named)?),
            keyboard::Key::Character(text) => {
                let typed = text.chars().next()?;
                if typed.is_alphabetic() || base.is_some_and(|base| base >= FIRST_NON_LATIN) {
                    native = base.map(|letter| with_key(plain, letter));
                    with_key(plain, key.to_latin(*physical_key).unwrap_or(typed))
                } else {
                    with_sign(plain, typed)
                }
            }
            // A dead key.
            keyboard::Key::Unidentified => positional?,
        };
        Some(Self {
            keys,
            native,
            positional,
            is_repeat: *repeat,
        })
    }

    /// The shortcuts that it may stand for, the likeliest first.
    pub(crate) fn meanings(self) -> impl Iterator<Item = Shortcut> {
        let all = [Some(self.keys), self.native, self.positional];
        all.into_iter().flatten()
    }
}

/// Whether the modifiers make a command of a key, which must then type nothing.
pub(crate) fn is_command(event: &Event) -> bool {
    let Event::Keyboard(keyboard::Event::KeyPressed {
        modifiers, text, ..
    }) = event
    else {
        return false;
    };
    // Windows takes Ctrl with Alt for AltGr, and then gives text only if the layout has some.
    let is_alt_gr = cfg!(windows) && modifiers.control() && modifiers.alt() && text.is_some();
    (modifiers.control() || modifiers.logo()) && !is_alt_gr
}

/// The event, less the text that the system gives even with a command such as Ctrl+0.
pub(crate) fn without_command_text(event: &Event) -> Event {
    let mut stripped = event.clone();
    if is_command(event)
        && let Event::Keyboard(keyboard::Event::KeyPressed { text, .. }) = &mut stripped
    {
        *text = None;
    }
    stripped
}

/// What the key would be on a US keyboard, where the layout has no other way to give that.
fn by_position(physical: Physical, base: Option<char>, plain: Shortcut) -> Option<Shortcut> {
    let Physical::Code(code) = physical else {
        return None;
    };
    if let Some(digit) = DIGITS.iter().position(|other| *other == code) {
        let is_chord = plain.modifiers.ctrl || plain.modifiers.alt;
        let digit = char::from_digit(digit as u32, 10)?;
        return is_chord.then(|| with_key(plain, digit));
    }
    let base = base?;
    if base >= FIRST_NON_LATIN {
        let (_, alone, shifted) = US_SIGNS.iter().find(|(other, ..)| *other == code)?;
        let sign = if plain.modifiers.shift {
            shifted
        } else {
            alone
        };
        return Some(with_sign(plain, *sign));
    }
    let mut signs = SIGNS_FOR_LETTERS.iter();
    let (.., letter) = signs.find(|(other, sign, _)| *other == code && *sign == base)?;
    Some(with_key(plain, *letter))
}

fn character_of(key: &keyboard::Key) -> Option<char> {
    match key {
        keyboard::Key::Character(text) => text.chars().next(),
        _ => None,
    }
}

fn with_key(mut keys: Shortcut, key: impl Into<Key>) -> Shortcut {
    keys.key = key.into();
    keys
}

fn with_sign(mut keys: Shortcut, sign: char) -> Shortcut {
    // Shift has done its work in choosing the sign.
    keys.modifiers.shift = false;
    with_key(keys, sign)
}
