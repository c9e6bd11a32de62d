//! What an interaction did to one node.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use crate::path::{APPLICATION, NodePath, ROOT};

/// What would end the word, or the line, that a short path is.
const ESCAPES: [(&str, &str); 3] = [(" ", "%20"), ("\n", "%0A"), ("\r", "%0D")];

/// A property's name. Most are constants, which cost no allocation.
pub type PropertyName = Cow<'static, str>;

/// Rewrites a value so that it holds no password, and no path of this machine.
pub type Mask<'a> = &'a dyn Fn(String) -> String;

/// One change to one node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    /// The node.
    pub node: ShortPath,
    /// What happened to it.
    pub change: Change,
}

/// What can happen to a node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// It was made, with these properties of one line. Those that have their usual values are left
    /// out, and each of several lines follows as an effect of its own.
    Made(Vec<(PropertyName, String)>),
    /// It was destroyed, with all that was below it.
    Destroyed,
    /// A property of one line has a new value.
    Set {
        /// Which property.
        property: PropertyName,
        /// Its new value.
        value: String,
    },
    /// A property of several lines has changed.
    Lines {
        /// Which property.
        property: PropertyName,
        /// The lines that differ, from the top.
        edits: Vec<LineEdit>,
    },
}

/// A line that a value has gained or lost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LineEdit {
    /// Whether it was gained or lost.
    pub kind: EditKind,
    /// Its number from 1: in the new value if it was added, and else in the old.
    pub number: usize,
    /// The line.
    pub text: String,
}

/// What happened to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub enum EditKind {
    Added,
    Removed,
}

/// A node's path as an effect names it: one word, without the names that all paths start with.
///
/// Effects are listed in the order of these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShortPath(Arc<str>);

impl ShortPath {
    /// The short form of a path. That of the root, and of the application, is `.`.
    pub fn of(path: &NodePath) -> Self {
        let below_root = path.as_str().trim_start_matches(&format!("{ROOT}/"));
        let below_application = below_root.trim_start_matches(&format!("{APPLICATION}/"));
        let mut word = below_application.trim_end_matches('/').to_owned();
        for (plain, spelt) in ESCAPES {
            word = word.replace(plain, spelt);
        }
        if word.is_empty() {
            word.push('.');
        }
        Self(word.into())
    }

    /// The short path that is spelt as this word.
    pub fn from_word(word: &str) -> Self {
        Self(word.into())
    }

    /// The word.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The two paths that it may stand for, the likelier first: a window is under the application,
    /// and a command is not.
    pub fn long_forms(&self) -> [NodePath; 2] {
        let mut names = self.0.to_string();
        for (plain, spelt) in ESCAPES {
            names = names.replace(spelt, plain);
        }
        [
            format!("{ROOT}/{APPLICATION}/{names}/").into(),
            format!("{ROOT}/{names}/").into(),
        ]
    }

    /// That of the parent. `None` if it has only one name.
    pub fn parent(&self) -> Option<Self> {
        let (parent, _) = self.0.rsplit_once('/')?;
        Some(Self::from_word(parent))
    }
}

impl fmt::Display for ShortPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_path_is_one_word_that_leads_back_to_its_path() {
        let path = NodePath::from_names([ROOT, APPLICATION, "My window", "In/Out"]);
        let short = ShortPath::of(&path);
        assert_eq!(short.as_str(), "My%20window/In%2FOut");
        assert_eq!(short.long_forms()[0], path);
        assert_eq!(ShortPath::of(&NodePath::root()).as_str(), ".");
    }
}
