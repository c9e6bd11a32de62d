//! rdev knows keys only by their places on a US keyboard.

use rdev::Key::{self, *};

/// Each row of the keyboard: plain, with Shift, and its keys.
const ROWS: [(&str, &str, &[Key]); 4] = [
    (
        "`1234567890-=",
        "~!@#$%^&*()_+",
        &[
            BackQuote, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0, Minus, Equal,
        ],
    ),
    (
        r"qwertyuiop[]\",
        "QWERTYUIOP{}|",
        &[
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
    ),
    (
        "asdfghjkl;'",
        "ASDFGHJKL:\"",
        &[
            KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, SemiColon, Quote,
        ],
    ),
    (
        "zxcvbnm,./",
        "ZXCVBNM<>?",
        &[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Dot, Slash],
    ),
];

/// The key for a character, and whether it needs Shift.
pub(crate) fn typing(character: char) -> Option<(Key, bool)> {
    ROWS.iter().find_map(|(plain, shifted, keys)| {
        let on = |row: &str, needs_shift| Some((keys[row.find(character)?], needs_shift));
        on(plain, false).or(on(shifted, true))
    })
}

pub(crate) fn named(name: &str) -> Option<Key> {
    let alike = [
        Escape, Space, Tab, Backspace, Delete, Home, End, PageUp, PageDown, Pause, F1, F2, F3, F4,
        F5, F6, F7, F8, F9, F10, F11, F12,
    ];
    match name {
        "Enter" => Some(Return),
        "Up" => Some(UpArrow),
        "Down" => Some(DownArrow),
        "Left" => Some(LeftArrow),
        "Right" => Some(RightArrow),
        _ => alike.into_iter().find(|key| format!("{key:?}") == name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_ascii_character_has_a_key_of_its_own() {
        let keys: std::collections::HashSet<String> = ('!'..='~')
            .map(|character| format!("{:?}", typing(character).unwrap()))
            .collect();
        assert_eq!(
            (keys.len(), typing('?'), typing('é')),
            (94, Some((Slash, true)), None)
        );
    }
}
