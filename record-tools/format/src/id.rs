//! The stable name of an interaction.

use std::fmt;
use std::sync::Arc;

/// An interaction's stable name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    /// `CR` and a number, as capture writes them.
    Serial(u64),
    /// Any other text.
    Other(Arc<str>),
}

impl Id {
    /// Whether a person who typed this means it.
    pub fn is_named(&self, typed: &str) -> bool {
        self.to_string().eq_ignore_ascii_case(typed)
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
