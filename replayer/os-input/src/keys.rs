//! rdev knows keys only by their places on a US keyboard.

use rdev::Key::{self, *};

/// A row of the keyboard. The characters are in the order of the keys.
struct Row {
    plain: &'static str,
    shifted: &'static str,
    keys: &'static [Key],
}

const ROWS: [Row; 4] = [
    Row {
        plain: "`1234567890-=",
        shifted: "~!@#$%^&*()_+",
        keys: &[
            BackQuote, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0, Minus, Equal,
        ],
    },
    Row {
        plain: r"qwertyuiop[]\",
        shifted: "QWERTYUIOP{}|",
        keys: &[
            KeyQ,
            KeyW,
            KeyE,
            KeyR,
            KeyT,
            KeyY,
            KeyU,
            KeyI,
            KeyO,
            KeyP,
            LeftBracket,
            RightBracket,
            BackSlash,
        ],
    },
    Row {
        plain: "asdfghjkl;'",
        shifted: "ASDFGHJKL:\"",
        keys: &[
            KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, SemiColon, Quote,
        ],
    },
    Row {
        plain: "zxcvbnm,./",
        shifted: "ZXCVBNM<>?",
        keys: &[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Dot, Slash],
    },
];

/// The keys for which an order and rdev have the same name.
const SAME_NAMES: [Key; 22] = [
    Escape, Space, Tab, Backspace, Delete, Home, End, PageUp, PageDown, Pause, F1, F2, F3, F4, F5,
    F6, F7, F8, F9, F10, F11, F12,
];

/// How a character is typed.
#[derive(Debug, PartialEq)]
pub(crate) struct Keystroke {
    pub(crate) key: Key,
    pub(crate) needs_shift: bool,
}

pub(crate) fn for_character(character: char) -> Option<Keystroke> {
    for row in &ROWS {
        for (characters, needs_shift) in [(row.plain, false), (row.shifted, true)] {
            if let Some(position) = characters.find(character) {
                let key = row.keys[position];
                return Some(Keystroke { key, needs_shift });
            }
        }
    }
    None
}

pub(crate) fn named(name: &str) -> Option<Key> {
    match name {
        "Enter" => Some(Return),
        "Up" => Some(UpArrow),
        "Down" => Some(DownArrow),
        "Left" => Some(LeftArrow),
        "Right" => Some(RightArrow),
        _ => SAME_NAMES
            .into_iter()
            .find(|key| format!("{key:?}") == name),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_printable_ascii_character_has_a_key_of_its_own() {
        let strokes: HashSet<String> = ('!'..='~')
            .map(|character| format!("{:?}", for_character(character).unwrap()))
            .collect();
        assert_eq!(strokes.len(), 94);

        let question_mark = Keystroke {
            key: Slash,
            needs_shift: true,
        };
        assert_eq!(for_character('?'), Some(question_mark));
        assert_eq!(for_character('é'), None);
    }
}
