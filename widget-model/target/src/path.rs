//! The path of a node: the names from the root down to it.
//!
//! This is the only module that knows how a path is spelt.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The name of every application's root node.
pub const ROOT: &str = "CATCommandSelector";
/// The name of the root's child that holds the windows.
pub const APPLICATION: &str = "CATApplication";

/// The names from the root to a node, each followed by `/`.
///
/// Within a name, `/` is spelt `%2F` and `%` is spelt `%25`. A path keeps the spelling that it was
/// given, so that a record is written back as it was read, and `==` compares spellings. To compare
/// what two paths mean, [normalise](Self::normalised) them first.
///
/// A clone is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NodePath(Arc<str>);

impl NodePath {
    /// The path with these names, as the application gave them.
    pub fn from_names(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut text = String::new();
        for name in names {
            text += &escape(name.as_ref());
            text.push('/');
        }
        text.into()
    }

    /// The path of the root.
    pub fn root() -> Self {
        Self::from_names([ROOT])
    }

    /// The path as it is spelt.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same text, for a table of strings to share.
    #[inline]
    pub fn as_shared(&self) -> &Arc<str> {
        &self.0
    }

    /// The names, as the application gave them. The empty path has one, which is empty.
    pub fn names(&self) -> impl DoubleEndedIterator<Item = Cow<'_, str>> {
        self.without_final_slash().split('/').map(unescape)
    }

    /// Whether one of its names is this, either as the application gave it or as it is spelt.
    pub fn has_name(&self, name: &str) -> bool {
        let mut spellings = self.without_final_slash().split('/');
        spellings.any(|spelt| spelt == name || unescape(spelt) == name)
    }

    /// How many names it has.
    pub fn depth(&self) -> usize {
        self.without_final_slash().split('/').count()
    }

    /// The last name, as the application gave it.
    pub fn name(&self) -> Cow<'_, str> {
        self.split_last().1
    }

    /// The last name, as the path spells it.
    pub fn spelt_name(&self) -> &str {
        let names = self.0.trim_end_matches('/');
        names.rsplit('/').next().unwrap_or_default()
    }

    /// The spelling of all the names but the last, if there are any, and the last name.
    ///
    /// It allocates nothing for a plain name, so a look-up can use the first part as a cache's key.
    #[inline]
    pub fn split_last(&self) -> (Option<&str>, Cow<'_, str>) {
        let names = self.without_final_slash();
        match names.bytes().rposition(|byte| byte == b'/') {
            Some(slash) => (Some(&names[..slash]), unescape(&names[slash + 1..])),
            None => (None, unescape(names)),
        }
    }

    /// The path of the parent. `None` for a path of one name.
    pub fn parent(&self) -> Option<Self> {
        let (above, _) = self.split_last();
        above.map(|above| format!("{above}/").into())
    }

    /// The path of the child with this name.
    #[must_use]
    pub fn child(&self, name: &str) -> Self {
        format!("{}{}/", self.normalised(), escape(name)).into()
    }

    /// The path that goes on from this one with the names of `rest`.
    #[must_use]
    pub fn join(&self, rest: &Self) -> Self {
        format!("{}{rest}", self.normalised()).into()
    }

    /// Whether it is `ancestor`, or leads through it.
    pub fn is_within(&self, ancestor: &Self) -> bool {
        let own = self.normalised();
        own.0.starts_with(ancestor.normalised().as_str())
    }

    /// The path in the spelling that capture gives it: with its final `/`, and `%2F` in capitals.
    #[must_use]
    pub fn normalised(&self) -> Self {
        if self.0.ends_with('/') && !self.0.contains('%') {
            return self.clone();
        }
        let names = self.without_final_slash().replace("%2f", "%2F");
        (names + "/").into()
    }

    #[inline]
    fn without_final_slash(&self) -> &str {
        self.0.strip_suffix('/').unwrap_or(&self.0)
    }
}

impl From<&str> for NodePath {
    fn from(spelling: &str) -> Self {
        Self(spelling.into())
    }
}

impl From<String> for NodePath {
    fn from(spelling: String) -> Self {
        Self(spelling.into())
    }
}

impl From<Arc<str>> for NodePath {
    fn from(spelling: Arc<str>) -> Self {
        Self(spelling)
    }
}

impl fmt::Display for NodePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn escape(name: &str) -> String {
    name.replace('%', "%25").replace('/', "%2F")
}

#[inline]
fn unescape(spelt: &str) -> Cow<'_, str> {
    if !spelt.bytes().any(|byte| byte == b'%') {
        return spelt.into();
    }
    // `%25` comes last, or the name `%2F`, which is spelt `%252F`, would turn into a slash.
    let with_slashes = spelt.replace("%2F", "/").replace("%2f", "/");
    with_slashes.replace("%25", "%").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back_from_its_spelling() {
        let names = ["Root", "In/Out", "%2F", "100%", "a\\b"];
        let path = NodePath::from_names(names);
        assert_eq!(path.as_str(), "Root/In%2FOut/%252F/100%25/a\\b/");
        assert_eq!(path.names().collect::<Vec<_>>(), names);
        assert_eq!(path.depth(), 5);
    }

    #[test]
    fn the_final_slash_and_the_case_of_an_escape_do_not_matter() {
        let typed = NodePath::from("Root/In%2fOut");
        assert_eq!(typed.name(), "In/Out");
        assert_eq!(typed.parent(), Some("Root/".into()));
        assert_eq!(typed.child("x").as_str(), "Root/In%2FOut/x/");
    }

    #[test]
    fn a_path_is_within_whole_names_only() {
        let path = NodePath::from("Root/Menu/Item/");
        assert!(path.is_within(&"Root/Menu".into()));
        assert!(path.is_within(&path));
        assert!(!path.is_within(&"Root/Men".into()));
    }
}
