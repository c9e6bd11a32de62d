//! What becomes of a secret as a whole, on its way from a variable to a program's output.

use std::iter::Peekable;
use std::str::Chars;

/// A variable's value as text. Bytes that are not UTF-8 are taken for Latin-1.
pub(crate) fn decode(value: &[u8]) -> String {
    let mut text = String::new();
    for chunk in value.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// What a shell prints for `echo $value` and for `echo "$value"`, where that is not the value.
pub(super) fn printed_by_shell(value: &str) -> Vec<String> {
    let words: Vec<&str> = value.split_ascii_whitespace().collect();
    let unquoted = words.join(" ");
    let mut forms = vec![echoed(value), echoed(&unquoted), unquoted];
    forms.retain(|form| form != value);
    forms.sort();
    forms.dedup();
    forms
}

/// How a table spells it in a row's text and in a copy, where that is not the value.
pub(super) fn in_table_cell(value: &str) -> Vec<String> {
    let with_symbols = value.replace('\t', "␉").replace('\n', "␊");
    let quoted = value.replace('"', "\"\"");
    let mut forms = vec![with_symbols, quoted];
    forms.retain(|form| form != value);
    forms
}

/// With the escapes carried out, as dash's `echo` does.
fn echoed(value: &str) -> String {
    let mut printed = String::new();
    let mut rest = value.chars().peekable();
    while let Some(character) = rest.next() {
        if character != '\\' {
            printed.push(character);
        } else if rest.peek() == Some(&'c') {
            break;
        } else {
            printed.push(escaped(&mut rest).unwrap_or(character));
        }
    }
    printed
}

/// Takes the escape that follows a backslash, if there is one, and gives its character.
fn escaped(rest: &mut Peekable<Chars<'_>>) -> Option<char> {
    let character = match rest.peek()? {
        '0'..='7' => return Some(octal(rest)),
        'a' => '\x07',
        'b' => '\x08',
        'e' => '\x1B',
        'f' => '\x0C',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0B',
        '\\' => '\\',
        _ => return None,
    };
    rest.next();
    Some(character)
}

/// Up to three digits, after an optional 0, give one byte.
fn octal(rest: &mut Peekable<Chars<'_>>) -> char {
    rest.next_if_eq(&'0');
    let mut byte = 0_u8;
    for _ in 0..3 {
        let Some(digit) = rest.next_if(|it| it.is_digit(8)) else {
            break;
        };
        byte = byte.wrapping_mul(8) + (digit as u8 - b'0');
    }
    char::from(byte)
}
