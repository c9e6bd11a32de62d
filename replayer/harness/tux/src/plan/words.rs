//! Flags that are written in a text: a line of a suite, or the `-c` of DDLX.

use std::ffi::OsString;

use super::error::PlanError;
use crate::arguments::normalise;

/// Splits a text as a shell would. A module's name that comes first needs no `-d`.
pub(super) fn split(text: &str) -> Result<Vec<OsString>, PlanError> {
    let mut words = split_flags(text)?;
    if let Some(first) = words.first()
        && !first.as_encoded_bytes().starts_with(b"-")
    {
        words.insert(0, "-d".into());
    }
    Ok(words)
}

/// The same, with no `-d` put first.
pub(super) fn split_flags(text: &str) -> Result<Vec<OsString>, PlanError> {
    let words = shlex::split(&keep_separators(text)).ok_or(PlanError::Quote)?;
    Ok(normalise(words))
}

/// Doubles each backslash that escapes nothing, as in `..\tests\mine.dll`. A shell would drop it.
fn keep_separators(text: &str) -> String {
    let starts_name = |next: char| next.is_alphanumeric() || "._".contains(next);
    let mut kept = String::new();
    let mut quote = None;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        kept.push(character);
        match (character, quote) {
            ('\'' | '"', None) => quote = Some(character),
            (_, Some(open)) if character == open => quote = None,
            ('\\', None | Some('"')) => {
                let next = characters.next();
                if quote.is_none() && next.is_some_and(starts_name) {
                    kept.push('\\');
                }
                kept.extend(next);
            }
            _ => {}
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_in_a_path_stays_and_one_that_escapes_still_does() {
        for (text, word) in [
            (r"..\tests\_é1\mine.dll", r"..\tests\_é1\mine.dll"),
            (r"C:\a\ b\c", r"C:\a b\c"),
            (r#""a\b c\d""#, r"a\b c\d"),
            (r"'a\b'\c", r"a\b\c"),
            (r"a\\b", r"a\b"),
            (r#"\#\"\'\$\;"#, r#"#"'$;"#),
            (r#""a\"'"\b"#, r#"a"'\b"#),
        ] {
            assert_eq!(split_flags(text).unwrap(), [word], "{text}");
        }
    }
}
