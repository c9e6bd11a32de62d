//! Two texts, compared word by word.

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// A stretch of two texts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    Same(String),
    Changed { expected: String, found: String },
}

/// The pieces of both texts, in order. Changes with only spaces between them are one.
pub(crate) fn compare(expected: &str, found: &str) -> Vec<Piece> {
    let expected = tokens(expected);
    let found = tokens(found);
    let operations = capture_diff_slices(Algorithm::Myers, &expected, &found);
    let mut pieces = Vec::new();
    for (index, operation) in operations.iter().enumerate() {
        let old = expected[operation.old_range()].concat();
        let new = found[operation.new_range()].concat();
        let is_between_changes = index > 0 && index + 1 < operations.len();
        let is_gap = is_between_changes && old.trim_matches(' ').is_empty();
        if operation.tag() == DiffTag::Equal && !is_gap {
            pieces.push(Piece::Same(old));
        } else if let Some(Piece::Changed { expected, found }) = pieces.last_mut() {
            expected.push_str(&old);
            found.push_str(&new);
        } else {
            pieces.push(Piece::Changed {
                expected: old,
                found: new,
            });
        }
    }
    pieces
}

/// The words and the numbers, and each other character by itself.
pub(crate) fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = if is_number(rest) {
            number_length(rest)
        } else if first.is_alphabetic() {
            let end = rest.find(|next: char| !next.is_alphabetic());
            end.unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let (token, after) = rest.split_at(length);
        tokens.push(token);
        rest = after;
    }
    tokens
}

pub(crate) fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphabetic)
}

fn is_number(token: &str) -> bool {
    let unsigned = token.strip_prefix('-').unwrap_or(token);
    unsigned.starts_with(|first: char| first.is_ascii_digit())
}

/// Of the number that the text starts with, with its sign and its fraction.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_digit = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_digit);
    let mut length = 1;
    while is_digit(length) || (bytes.get(length) == Some(&b'.') && is_digit(length + 1)) {
        length += 1;
    }
    length
}

/// The text with a `0` for each number, so that `2 rows` and `10 rows` read alike.
pub(crate) fn without_numbers(text: &str) -> String {
    let blank = |token| if is_number(token) { "0" } else { token };
    tokens(text).into_iter().map(blank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_one_token_with_its_sign_and_fraction() {
        let expected = ["Größe", " ", "(", "-1.5", ",", "M", "6", ")", "."];
        assert_eq!(tokens("Größe (-1.5,M6)."), expected);
    }

    #[test]
    fn neighbouring_words_change_as_one() {
        let changed = Piece::Changed {
            expected: "Click the".into(),
            found: "Pick a".into(),
        };
        let pieces = compare("Click the point", "Pick a point");
        assert_eq!(pieces, [changed, Piece::Same(" point".into())]);
    }
}
