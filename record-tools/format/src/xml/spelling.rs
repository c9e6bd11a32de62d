//! Any text as an attribute value.
//!
//! XML 1.0 cannot carry most control characters, even as references. They are spelt `_x0001_`, as
//! in Office Open XML, and an underscore that would be read as the start of such a spelling is
//! `_x005F_`.

use std::borrow::Cow;
use std::fmt::{self, Write};

const PREFIX: &str = "_x";
const DIGITS: usize = 4;

fn is_forbidden(c: char) -> bool {
    matches!(c, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}')
}

/// The character meant by a leading `_xHHHH`, if it is one that we spell so.
fn spelt(text: &str) -> Option<char> {
    let digits = text.strip_prefix(PREFIX)?.get(..DIGITS)?;
    // `from_str_radix` would also take a sign.
    if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let meant = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
    (meant == '_' || is_forbidden(meant)).then_some(meant)
}

/// Displays text as it stands between an attribute's double quotes.
pub(super) struct Spelt<'a>(pub(super) &'a str);

impl fmt::Display for Spelt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, c) in self.0.char_indices() {
            match c {
                '&' => f.write_str("&amp;"),
                '<' => f.write_str("&lt;"),
                '>' => f.write_str("&gt;"),
                '"' => f.write_str("&quot;"),
                // A parser turns these into spaces, and a terminal acts on the C1 controls.
                '\t' | '\n' | '\r' | '\x7F'..='\u{9F}' | '\u{2028}' => {
                    write!(f, "&#{};", u32::from(c))
                }
                '_' if spelt(&self.0[at..]).is_some() => f.write_str("_x005F_"),
                _ if is_forbidden(c) => write!(f, "_x{:04X}_", u32::from(c)),
                _ => f.write_char(c),
            }?;
        }
        Ok(())
    }
}

/// The reverse of [`Spelt`], once the parser has resolved XML's own references.
pub(super) fn unspell(text: &str) -> Cow<'_, str> {
    if !text.contains(PREFIX) {
        return text.into();
    }
    let mut plain = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some(meant) = spelt(rest)
            && let Some(after) = rest[PREFIX.len() + DIGITS..].strip_prefix('_')
        {
            plain.push(meant);
            rest = after;
        } else {
            plain.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    plain.into()
}
