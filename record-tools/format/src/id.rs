//! The stable name of an interaction.

use std::fmt;
use std::sync::Arc;

/// What an ID cannot hold between brackets. `%` is escaped first, and unescaped last.
const ESCAPES: [(&str, &str); 4] = [("%", "%25"), ("]", "%5D"), ("\n", "%0A"), ("\r", "%0D")];

const START_UP: &str = "start-up";

/// An interaction's stable name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    /// `CR` and a number, as capture writes them.
    Serial(u64),
    /// Any other text.
    Other(Arc<str>),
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
        self.to_string().eq_ignore_ascii_case(typed)
    }

    /// Its spelling between the brackets of a heading.
    pub(crate) fn bracketed(&self) -> String {
        let mut text = self.to_string();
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
            Self::Other(text) => f.write_str(text),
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
