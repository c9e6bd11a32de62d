//! The stable name of an interaction.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// What an ID cannot hold between brackets. `%` is escaped first, and unescaped last.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), ("]", "%5D"), ("\n", "%0A"), ("\r", "%0D")];

const START_UP: &str = "start-up";

/// An interaction's stable name.
#[derive(Clone, Debug)]
pub enum Id {
    /// `CR` and a number, as capture writes them.
    Serial(u64),
    /// Any other text.
    Other(Arc<str>),
    /// That of a hand-written line. People know it by its number, which any line above it changes,
    /// so it is stored and compared by its key: it equals the `Other` with that text.
    Line {
        /// The line's words, and its order among the lines that have those.
        key: Arc<str>,
        /// Counted from 1.
        number: usize,
    },
    /// That of a hand-written line of a part, in a record that includes the part.
    LineOfPart {
        /// The part's name, and the key that the line has there.
        key: Arc<str>,
        /// The part's name, and the line's number.
        shown: Arc<str>,
    },
}

impl PartialEq for Id {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Id {}

impl Hash for Id {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// What two equal IDs have in common.
#[derive(PartialEq, Hash)]
enum Identity<'a> {
    Serial(u64),
    Text(&'a str),
}

impl Id {
    /// That of a baseline's block for the state before the first interaction.
    pub fn start_up() -> Self {
        Self::Other(START_UP.into())
    }

    /// Whether it is [that one](Self::start_up).
    pub fn is_start_up(&self) -> bool {
        matches!(self, Self::Other(text) if **text == *START_UP)
    }

    /// Whether a person who typed this means it.
    pub fn is_named(&self, typed: &str) -> bool {
        self.to_string().eq_ignore_ascii_case(typed) || self.key() == typed
    }

    /// The spelling under which it is stored. Only a hand-written line displays as another.
    pub fn key(&self) -> Cow<'_, str> {
        match self.identity() {
            Identity::Serial(_) => self.to_string().into(),
            Identity::Text(text) => text.into(),
        }
    }

    /// Whether it is that of a hand-written line, in a part or not.
    pub fn is_of_line(&self) -> bool {
        matches!(self, Self::Line { .. } | Self::LineOfPart { .. })
    }

    /// The number of its line, if it is known by that.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Line { number, .. } => Some(*number),
            Self::Serial(_) | Self::Other(_) | Self::LineOfPart { .. } => None,
        }
    }

    /// The ID of a part's step in a record that includes it. `label` is `Part`, or `Part#2`.
    #[must_use]
    pub fn within(&self, label: &str) -> Self {
        let key = format!("{label}:{}", self.key()).into();
        match self {
            Self::Serial(_) | Self::Other(_) => Self::Other(key),
            Self::Line { .. } | Self::LineOfPart { .. } => {
                let shown = format!("{label}:{self}").into();
                Self::LineOfPart { key, shown }
            }
        }
    }

    /// Whether it is that of a step of this part, however often that has been included before.
    pub fn is_within(&self, part: &str) -> bool {
        let key = self.key();
        let rest = key.strip_prefix(part);
        rest.is_some_and(|rest| rest.starts_with([':', '#']))
    }

    pub(crate) fn of_line(key: &str, number: usize) -> Self {
        let key = key.into();
        Self::Line { key, number }
    }

    #[inline]
    fn identity(&self) -> Identity<'_> {
        match self {
            Self::Serial(number) => Identity::Serial(*number),
            Self::Other(key) | Self::Line { key, .. } | Self::LineOfPart { key, .. } => {
                Identity::Text(key)
            }
        }
    }

    /// Its spelling between the brackets of a heading.
    pub(crate) fn bracketed(&self) -> String {
        let mut text = self.key().into_owned();
        for (plain, spelt) in ESCAPES {
            text = text.replace(plain, spelt);
        }
        text
    }

    /// The reverse of [`bracketed`](Self::bracketed).
    pub(crate) fn from_bracketed(text: &str) -> Self {
        if !text.contains('%') {
            return text.into();
        }
        let mut text = text.to_owned();
        for (plain, spelt) in ESCAPES.into_iter().rev() {
            text = text.replace(spelt, plain);
        }
        text.as_str().into()
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Self {
        match serial_number(text) {
            Some(number) => Self::Serial(number),
            None => Self::Other(text.into()),
        }
    }
}

fn serial_number(text: &str) -> Option<u64> {
    let digits = text.strip_prefix("CR")?;
    // `07` and `+7` parse as 7, which would be written back in another spelling.
    if digits != "0" && digits.starts_with(['0', '+']) {
        return None;
    }
    digits.parse().ok()
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Serial(number) => write!(f, "CR{number}"),
            Self::Other(text) | Self::LineOfPart { shown: text, .. } => f.write_str(text),
            Self::Line { number, .. } => number.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_keeps_its_spelling() {
        for text in ["CR7", "CR07", "CR+7", "cr7", "CR", ""] {
            assert_eq!(Id::from(text).to_string(), text);
        }
    }
}
