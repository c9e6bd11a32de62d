//! Harmless characters in place of those that cosmic-text cannot shape.
//!
//! It breaks lines only at CR and LF, yet asserts that all the paragraphs of a line have one
//! direction, and Unicode has five more paragraph separators. It also fails on a line that lies
//! wholly at the deepest level of embedding.
//!
//! A stand-in has as many bytes as its original, and like it is a grapheme of its own. So a place
//! in the shaped text is the same place in the real one.

use std::borrow::Cow;

use unicode_bidi::{BidiInfo, Direction};

const UNIT_SEPARATOR: char = '\u{1f}';
const INDEX: char = '\u{84}';
const LINE_SEPARATOR: char = '\u{2028}';
const WORD_JOINER: char = '\u{2060}';

/// A little short of Unicode's limit of 126, which no real text comes near.
const DEEPEST_LEVEL: u8 = 120;

/// The text as it can be given to iced.
pub(crate) fn shapeable<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let mut text = text.into();
    if text.contains(|character| for_separator(character).is_some()) {
        let replace = |character| for_separator(character).unwrap_or(character);
        text = text.chars().map(replace).collect();
    }
    if is_nested_too_deeply(&text) {
        text = text
            .replace(opens_embedding, &WORD_JOINER.to_string())
            .into();
    }
    text
}

/// Whether the first line runs from right to left.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    !text.is_ascii() && unicode_bidi::get_base_direction(&*shapeable(text)) == Direction::Rtl
}

/// Whether a character of a shapeable text may stand for another.
pub(super) fn is_stand_in(character: char) -> bool {
    matches!(
        character,
        UNIT_SEPARATOR | INDEX | LINE_SEPARATOR | WORD_JOINER
    )
}

pub(super) fn is_nested_too_deeply(text: &str) -> bool {
    // Each embedding goes down by two levels at most.
    if text.is_ascii() || 2 * text.matches(opens_embedding).count() < DEEPEST_LEVEL.into() {
        return false;
    }
    let levels = BidiInfo::new(text, None).levels;
    levels.iter().any(|level| level.number() > DEEPEST_LEVEL)
}

fn for_separator(character: char) -> Option<char> {
    match character {
        '\u{1c}'..='\u{1e}' => Some(UNIT_SEPARATOR),
        '\u{85}' => Some(INDEX),
        '\u{2029}' => Some(LINE_SEPARATOR),
        _ => None,
    }
}

fn opens_embedding(character: char) -> bool {
    matches!(
        character,
        '\u{202a}' | '\u{202b}' | '\u{202d}' | '\u{202e}' | '\u{2066}'..='\u{2068}'
    )
}

#[cfg(test)]
mod tests {
    use unicode_bidi::{BidiClass, bidi_class};

    use super::*;

    #[test]
    fn every_paragraph_separator_but_cr_and_lf_has_a_stand_in_of_its_length() {
        for character in '\0'..=char::MAX {
            let needs_one = bidi_class(character) == BidiClass::B && !"\r\n".contains(character);
            assert_eq!(for_separator(character).is_some(), needs_one);
            if let Some(stand_in) = for_separator(character) {
                assert_eq!(stand_in.len_utf8(), character.len_utf8());
                assert_ne!(bidi_class(stand_in), BidiClass::B);
                assert!(is_stand_in(stand_in));
            }
        }
    }

    #[test]
    fn embeddings_are_kept_however_many_unless_they_nest_too_deeply() {
        let in_a_row = "\u{2067}א\u{2069} ".repeat(200);
        assert_eq!(shapeable(&in_a_row), in_a_row);
        let nested = "\u{202b}".repeat(70) + "a";
        assert_eq!(shapeable(&nested), "\u{2060}".repeat(70) + "a");
    }
}
