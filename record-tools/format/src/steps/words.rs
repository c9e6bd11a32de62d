//! The words of a line, which are quoted as in `sh`. Nothing is expanded.

use std::iter::Peekable;
use std::ops::Range;
use std::str::CharIndices;

/// What a word may hold without quotes, besides letters and digits.
const PLAIN: &str = "-_./:+,=%@#*";

/// How a word was written, which decides what it can mean besides its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quoting {
    /// With no quote or backslash. It may be a number.
    Bare,
    /// It starts with an unquoted `@`, and stands for a cell of a row of data.
    Cell,
    Quoted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Word {
    /// Without its quotes.
    pub(super) text: String,
    pub(super) quoting: Quoting,
    /// Where it is in its line.
    pub(super) span: Range<usize>,
}

impl Word {
    /// One that is in no line.
    pub(super) fn bare(text: String) -> Self {
        Self {
            text,
            quoting: Quoting::Bare,
            span: 0..0,
        }
    }
}

type Characters<'a> = Peekable<CharIndices<'a>>;

/// The words before the comment, if there is one. The error is the cause.
pub(super) fn split(line: &str) -> Result<Vec<Word>, String> {
    let mut words = Vec::new();
    let mut characters = line.char_indices().peekable();
    loop {
        while characters.next_if(|(_, it)| is_blank(*it)).is_some() {}
        let start = match characters.peek() {
            None | Some((_, '#')) => return Ok(words),
            Some((start, _)) => *start,
        };
        let text = read_word(&mut characters)?;
        let end = characters.peek().map_or(line.len(), |(end, _)| *end);
        let spelling = &line[start..end];
        let quoting = if spelling.starts_with('@') && text.len() > 1 {
            Quoting::Cell
        } else if spelling == text {
            Quoting::Bare
        } else {
            Quoting::Quoted
        };
        words.push(Word {
            text,
            quoting,
            span: start..end,
        });
    }
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t')
}

fn read_word(characters: &mut Characters<'_>) -> Result<String, String> {
    let mut text = String::new();
    while let Some((_, character)) = characters.next_if(|(_, it)| !is_blank(*it)) {
        match character {
            '\'' => read_single_quoted(characters, &mut text)?,
            '"' => read_double_quoted(characters, &mut text)?,
            '$' if characters.next_if(|(_, it)| *it == '\'').is_some() => {
                read_escaped(characters, &mut text)?;
            }
            '\\' => match characters.next() {
                Some((_, escaped)) => text.push(escaped),
                None => return Err("it ends with a backslash, but a step is one line".to_owned()),
            },
            _ => text.push(character),
        }
    }
    Ok(text)
}

/// The next character within quotes, which must be closed on their line.
fn next_within(characters: &mut Characters<'_>, quote: char) -> Result<char, String> {
    let next = characters.next().map(|(_, character)| character);
    next.ok_or_else(|| {
        format!("a quote ({quote}) is not closed; a text of two lines is written $'one\\ntwo'")
    })
}

fn read_single_quoted(characters: &mut Characters<'_>, text: &mut String) -> Result<(), String> {
    loop {
        match next_within(characters, '\'')? {
            '\'' => return Ok(()),
            character => text.push(character),
        }
    }
}

fn read_double_quoted(characters: &mut Characters<'_>, text: &mut String) -> Result<(), String> {
    loop {
        match next_within(characters, '"')? {
            '"' => return Ok(()),
            // Before any other character it is a backslash, as in "\d+".
            '\\' => match characters.next_if(|(_, it)| "\"\\$`".contains(*it)) {
                Some((_, escaped)) => text.push(escaped),
                None => text.push('\\'),
            },
            character => text.push(character),
        }
    }
}

/// The rest of `$'...'`.
fn read_escaped(characters: &mut Characters<'_>, text: &mut String) -> Result<(), String> {
    loop {
        match next_within(characters, '\'')? {
            '\'' => return Ok(()),
            '\\' => text.push(read_escape(characters)?),
            character => text.push(character),
        }
    }
}

fn read_escape(characters: &mut Characters<'_>) -> Result<char, String> {
    match next_within(characters, '\'')? {
        'n' => Ok('\n'),
        'r' => Ok('\r'),
        't' => Ok('\t'),
        'x' => read_code_point(characters, 2),
        'u' => read_code_point(characters, 4),
        'U' => read_code_point(characters, 8),
        itself @ ('\\' | '\'' | '"') => Ok(itself),
        other => Err(format!(
            "$'...' has no escape \\{other}; it has \\n, \\t, \\r, \\\\, \\' and \\uXXXX"
        )),
    }
}

fn read_code_point(characters: &mut Characters<'_>, most_digits: usize) -> Result<char, String> {
    let mut digits = String::new();
    while digits.len() < most_digits
        && let Some((_, digit)) = characters.next_if(|(_, it)| it.is_ascii_hexdigit())
    {
        digits.push(digit);
    }
    let code_point = u32::from_str_radix(&digits, 16).ok();
    let character = code_point.and_then(char::from_u32);
    character.ok_or_else(|| format!("`{digits}` is not the hexadecimal number of a character"))
}

/// A text as one word, in quotes if it needs them.
pub(super) fn spell(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || PLAIN.contains(character);
    if !text.is_empty() && !text.starts_with(['@', '#']) && text.chars().all(is_plain) {
        return text.to_owned();
    }
    quote(text)
}

/// The word that stands for a cell. `text` is `@` and its heading.
pub(super) fn spell_cell(text: &str) -> String {
    format!("@{}", spell(&text[1..]))
}

/// A text as one word in quotes.
pub(super) fn quote(text: &str) -> String {
    if text.contains(is_invisible) {
        return quote_with_escapes(text);
    }
    if text.contains(['"', '\\']) && !text.contains('\'') {
        return format!("'{text}'");
    }
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Whether an editor might hide it, drop it, or take it for the end of a line.
fn is_invisible(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}')
}

fn quote_with_escapes(text: &str) -> String {
    let mut quoted = String::from("$'");
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' | '\\' | '\'' => quoted.extend(character.escape_default()),
            _ if is_invisible(character) => quoted += &format!("\\u{:04x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(line: &str) -> Vec<String> {
        let words = split(line).unwrap().into_iter();
        words.map(|word| word.text).collect()
    }

    #[test]
    fn words_are_split_as_a_shell_splits_them_and_nothing_is_expanded() {
        assert_eq!(texts(r#"a"b c"'d' e\ f  "" # g"#), ["ab cd", "e f", ""]);
        assert_eq!(
            texts(r#""\d\"\\" '\n' $'\n\u00e9'"#),
            ["\\d\"\\", "\\n", "\né"]
        );
        assert_eq!(
            texts("Edit#2\t${HOME} * ~"),
            ["Edit#2", "${HOME}", "*", "~"]
        );
    }

    #[test]
    fn only_an_unquoted_at_sign_names_a_cell() {
        let words = split(r#"@a "@a" \@a @"a b" @ a@b"#).unwrap();
        let cells = words.iter().map(|word| word.quoting == Quoting::Cell);
        assert!(cells.eq([true, false, false, true, false, false]));
    }
}
