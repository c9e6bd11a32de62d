//! A run of whole names, to look for in paths and to replace there.

use std::fmt;
use std::str::FromStr;

use crate::path::NodePath;

/// One or more names, each followed by `/`: a whole path, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names(NodePath);

/// Text that is no run of names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} has an empty name; a `/` within a name is written %2F")]
pub struct EmptyName(String);

impl FromStr for Names {
    type Err = EmptyName;

    /// A `/` at either end is optional.
    fn from_str(text: &str) -> Result<Self, EmptyName> {
        let path = NodePath::from(text.strip_prefix('/').unwrap_or(text));
        if path.names().any(|name| name.is_empty()) {
            return Err(EmptyName(text.to_owned()));
        }
        Ok(Self(path.normalised()))
    }
}

impl TryFrom<&NodePath> for Names {
    type Error = EmptyName;

    fn try_from(path: &NodePath) -> Result<Self, EmptyName> {
        path.as_str().parse()
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Names {
    /// The run that is this one name, as the application gave it.
    pub fn one(name: &str) -> Result<Self, EmptyName> {
        if name.is_empty() {
            return Err(EmptyName(String::new()));
        }
        Ok(Self(NodePath::from_names([name])))
    }

    /// The path that has just these names.
    pub fn as_path(&self) -> &NodePath {
        &self.0
    }

    /// Whether these are all the names of the path.
    pub fn is(&self, path: &NodePath) -> bool {
        self.0 == path.normalised()
    }

    /// Whether the path has these names in a row.
    pub fn is_in(&self, path: &NodePath) -> bool {
        self.position_in(path.normalised().as_str()).is_some()
    }

    /// The path with `new` wherever it has these names. `None` if it does not have them.
    pub fn replace(&self, path: &NodePath, new: &Self) -> Option<NodePath> {
        let path = path.normalised();
        let mut rest = path.as_str();
        let mut replaced = String::new();
        while let Some(start) = self.position_in(rest) {
            replaced += &rest[..start];
            replaced += new.0.as_str();
            rest = &rest[start + self.0.as_str().len()..];
        }
        if replaced.is_empty() {
            return None;
        }
        Some((replaced + rest).into())
    }

    /// A match must start where a name does, so that `Out` is not found in `Without`.
    fn position_in(&self, spelling: &str) -> Option<usize> {
        let after_slashes = spelling.match_indices('/').map(|(slash, _)| slash + 1);
        let mut starts = [0].into_iter().chain(after_slashes);
        starts.find(|start| spelling[*start..].starts_with(self.0.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replace(path: &str, old: &str) -> Option<String> {
        let old: Names = old.parse().unwrap();
        let replaced = old.replace(&path.into(), &"N".parse().unwrap());
        replaced.map(|path| path.to_string())
    }

    #[test]
    fn only_whole_names_are_replaced() {
        assert_eq!(replace("A/AB/BA/A", "A").as_deref(), Some("N/AB/BA/N/"));
        assert_eq!(replace("BA/A/A/", "/A/A/").as_deref(), Some("BA/N/"));
        assert_eq!(replace("R/In%2fOut/", "In%2FOut").as_deref(), Some("R/N/"));
        assert_eq!(replace("R/In%2FOut/", "Out"), None);
    }

    #[test]
    fn an_empty_name_is_refused() {
        assert!("A//B".parse::<Names>().is_err());
        assert!("".parse::<Names>().is_err());
    }
}
