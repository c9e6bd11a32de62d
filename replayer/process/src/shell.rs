//! Words for a POSIX shell.

/// A word as the shell must be given it.
pub fn quoted(word: &str) -> String {
    let needs_no_quotes = |c: char| c.is_alphanumeric() || "-_./=".contains(c);
    if !word.is_empty() && word.chars().all(needs_no_quotes) {
        return word.to_owned();
    }
    // Nothing can be escaped between single quotes, so they are closed around each apostrophe.
    format!("'{}'", word.replace('\'', r"'\''"))
}
