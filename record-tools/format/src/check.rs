//! How a checkpoint compares a property with its value.
//!
//! Any operator but `is` is stored twice: after the property's name in datum 3, and as datum 5. A
//! reader that knows no operators then finds no such property, and fails instead of comparing the
//! wrong way.

use regex::Regex;

use crate::datum::Datum;
use crate::interaction::Interaction;
use crate::kind::EntryKind;

/// A pattern that is found in this, and in an empty text too, is taken to be found in any.
const UNLIKELY_TEXT: &str = "\u{1}\n\u{1}";

/// The way in which a checkpoint compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// The property is the value.
    Is,
    /// The value is a part of it.
    Contains,
    /// The value is a regular expression that matches a part of it.
    Matches,
    /// The value is the number of its lines.
    Count,
}

impl Operator {
    pub(crate) const ALL: [Self; 4] = [Self::Is, Self::Contains, Self::Matches, Self::Count];

    /// Its word in a line of steps.
    pub fn word(self) -> &'static str {
        match self {
            Self::Is => "is",
            Self::Contains => "contains",
            Self::Matches => "matches",
            Self::Count => "count",
        }
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        let mut all = Self::ALL.into_iter();
        all.find(|operator| operator.word().eq_ignore_ascii_case(word))
    }

    /// Whether a property with the text `found` passes. The error says why `value` is of no use.
    pub fn holds(self, found: &str, value: &str) -> Result<bool, String> {
        match self {
            Self::Is => Ok(found == value),
            Self::Contains | Self::Matches if value.is_empty() => Err(format!(
                "every text {} an empty one, so this check could never fail",
                self.word()
            )),
            Self::Contains => Ok(found.contains(value)),
            Self::Matches => match Regex::new(value) {
                Ok(pattern) if pattern.is_match("") && pattern.is_match(UNLIKELY_TEXT) => Err(
                    format!("{value:?} is found in every text, so this check could never fail"),
                ),
                Ok(pattern) => Ok(pattern.is_match(found)),
                Err(error) => {
                    // The lines before the last draw the pattern.
                    let explanation = error.to_string();
                    let reason = explanation.lines().last().unwrap_or_default();
                    let reason = reason.trim_start_matches("error: ");
                    Err(format!("{value:?} is no regular expression: {reason}"))
                }
            },
            Self::Count => match value.trim().parse::<usize>() {
                Ok(count) => Ok(found.lines().count() == count),
                Err(_) => Err(format!("`count` takes a number of lines, not {value:?}")),
            },
        }
    }
}

/// What a checkpoint on a property asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check<'a> {
    /// The property's name.
    pub property: &'a str,
    /// How it is compared.
    pub operator: Operator,
    /// What it is compared with.
    pub value: String,
}

impl Check<'_> {
    /// The checkpoint's data from 3 on.
    pub(crate) fn data(&self) -> Vec<Datum> {
        let value = self.value.as_str().into();
        if self.operator == Operator::Is {
            return vec![self.property.into(), value];
        }
        let word = self.operator.word();
        let name = format!("{} {word}", self.property);
        vec![name.as_str().into(), value, word.into()]
    }

    /// The reverse of [`data`](Self::data).
    pub(crate) fn from_data(data: &[Datum]) -> Option<Check<'_>> {
        let [Datum::Char(name), value, rest @ ..] = data else {
            return None;
        };
        let stored = rest.first().and_then(Datum::text);
        let (property, operator) = match name.rsplit_once(' ') {
            Some((property, word)) if stored == Some(word) => (property, Operator::named(word)?),
            _ => (&**name, Operator::Is),
        };
        Some(Check {
            property,
            operator,
            value: value.to_string(),
        })
    }
}

impl Interaction {
    /// `None` unless it is a checkpoint on a property, with a name and a value.
    pub fn check(&self) -> Option<Check<'_>> {
        if self.kind() != EntryKind::CheckProperty {
            return None;
        }
        Check::from_data(self.arguments())
    }
}
