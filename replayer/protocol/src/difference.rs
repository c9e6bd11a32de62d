//! What differed, as data: the node, the property and the two values.

use std::fmt::{self, Display};

use dacapo_target::ShortPath;
use serde::{Deserialize, Serialize};

use crate::excerpt::excerpt;

/// Of a longer value, only the part that differs is kept.
const LONGEST_KEPT: usize = 2000;
/// And of that, a sentence quotes so many characters.
const LONGEST_QUOTED: usize = 60;

/// One way in which the application is not as its record or its baseline says.
///
/// It does not say which step or which check noticed, so that a report can tell when several have
/// noticed the same thing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Difference {
    /// The node's path, as a baseline spells it.
    pub node: String,
    /// What about the node differs.
    pub kind: DifferenceKind,
    /// Empty if it is the node itself that differs.
    pub property: String,
    /// `None` if no change of the value was expected, or no such line.
    pub expected: Option<String>,
    /// `None` if there is no such value or line.
    pub found: Option<String>,
}

/// What about a node differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DifferenceKind {
    /// It should be there, and is not.
    MissingNode,
    /// It is there, and should not be.
    UnexpectedNode,
    /// It does not have the row that an input chooses.
    MissingChoice,
    /// One line of a property that has several.
    Line,
    /// The order of a property's lines.
    Order,
    /// A property's value. A kind of a later release is read as this.
    #[default]
    #[serde(other)]
    Value,
}

impl Difference {
    /// A difference that has no property or values yet.
    pub fn new(kind: DifferenceKind, node: &ShortPath) -> Self {
        Self {
            node: node.to_string(),
            kind,
            ..Self::default()
        }
    }

    /// Adds the property and its values.
    ///
    /// They must be masked already, since a password that is cut in two is no longer recognised.
    #[must_use]
    pub fn of(mut self, property: &str, expected: Option<&str>, found: Option<&str>) -> Self {
        let kept = |text, other: Option<&str>| excerpt(text, other.unwrap_or(""), LONGEST_KEPT);
        self.property = property.to_owned();
        self.expected = expected.map(|text| kept(text, found));
        self.found = found.map(|text| kept(text, expected));
        self
    }

    /// Every text of it, for masking.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let names = [&mut self.node, &mut self.property].into_iter();
        names.chain(&mut self.expected).chain(&mut self.found)
    }
}

/// One short line.
impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use DifferenceKind::*;

        let Self { node, property, .. } = self;
        let whole_expected = self.expected.as_deref().unwrap_or("");
        let whole_found = self.found.as_deref().unwrap_or("");
        let expected = excerpt(whole_expected, whole_found, LONGEST_QUOTED);
        let found = excerpt(whole_found, whole_expected, LONGEST_QUOTED);
        match (self.kind, &self.expected, &self.found) {
            (MissingNode, ..) => write!(f, "{node} is missing"),
            (UnexpectedNode, ..) => write!(f, "{node} is there, and should not be"),
            (MissingChoice, ..) => write!(f, "{node} has no {expected:?} to choose"),
            (Order, ..) => write!(f, "{node} {property}: the lines are in another order"),
            (Line, _, None) => write!(f, "{node} {property}: the line {expected:?} is missing"),
            (Line, None, _) => write!(f, "{node} {property}: the line {found:?} is one too many"),
            (Value, _, None) => write!(f, "{node} {property} did not become {expected:?}"),
            (Value, None, _) => write!(f, "{node} {property} became {found:?} unexpectedly"),
            (Line | Value, ..) => write!(f, "{node} {property}: {found:?} instead of {expected:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_of_a_later_release_is_still_read() {
        let later: Difference = serde_json::from_str(r#"{"node":"A","kind":"Hue"}"#).unwrap();
        assert_eq!(later.kind, DifferenceKind::Value);
    }
}
