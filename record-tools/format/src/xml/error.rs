//! What is wrong with an XML record.

/// A message quotes so many characters of a user's text.
const LONGEST_EXCERPT: usize = 40;
pub(super) const ENCODING_ADVICE: &str =
    "save the file as UTF-8, or as UTF-16 with a byte-order mark";

/// What is wrong with an XML record, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct XmlError {
    /// Counted from 1.
    pub line: u64,
    /// What is wrong there.
    pub cause: String,
}

impl XmlError {
    pub(super) fn new(line: u64, cause: impl ToString) -> Self {
        Self {
            line,
            cause: cause.to_string(),
        }
    }
}

/// Enough of a user's text to find it by.
pub(super) fn excerpt(text: &str) -> String {
    let start = text.chars().take(LONGEST_EXCERPT);
    let mut excerpt: String = start.flat_map(char::escape_debug).collect();
    if text.chars().nth(LONGEST_EXCERPT).is_some() {
        excerpt.push('…');
    }
    excerpt
}
