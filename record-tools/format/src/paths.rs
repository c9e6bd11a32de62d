//! Paths, as runs of whole names.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::{Datum, Interaction, events};

const TABS: &str = "CATDlgTabContainer";
const TAB_SELECT: &str = "CATDlgTabSelectNotification";
/// Where a picture checkpoint's masks start among its data.
const FIRST_MASK: usize = 4;

/// One or more names, each followed by `/`: a whole path, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names(String);

/// Text that is no run of names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} has an empty name; a `/` within a name is written %2F")]
pub struct EmptyName(String);

impl FromStr for Names {
    type Err = EmptyName;

    /// A `/` at either end is optional.
    fn from_str(text: &str) -> Result<Self, EmptyName> {
        let inner = text.strip_prefix('/').unwrap_or(text);
        let inner = inner.strip_suffix('/').unwrap_or(inner);
        if inner.split('/').any(str::is_empty) {
            return Err(EmptyName(text.to_owned()));
        }
        Ok(Self(inner.replace("%2f", "%2F") + "/"))
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Names {
    /// A name as a path spells it.
    pub fn escape(name: &str) -> String {
        name.replace('%', "%25").replace('/', "%2F")
    }

    /// The reverse of [`escape`](Self::escape).
    pub fn unescape(name: &str) -> String {
        name.replace("%2F", "/")
            .replace("%2f", "/")
            .replace("%25", "%")
    }

    /// Whether these are all the names of the path.
    pub fn is(&self, path: &str) -> bool {
        self.0 == closed(path)
    }

    /// Whether the path has these names in a row.
    pub fn is_in(&self, path: &str) -> bool {
        self.find(&closed(path)).is_some()
    }

    /// The path with `new` wherever it has these names. `None` if it does not have them.
    pub(crate) fn replace(&self, path: &str, new: &Self) -> Option<String> {
        let (path, mut replaced, mut done) = (closed(path), String::new(), 0);
        while let Some(at) = self.find(&path[done..]) {
            replaced.extend([&path[done..done + at], &new.0]);
            done += at + self.0.len();
        }
        (done > 0).then(|| replaced + &path[done..])
    }

    fn find(&self, path: &str) -> Option<usize> {
        let mut starts = [0]
            .into_iter()
            .chain(path.match_indices('/').map(|(at, _)| at + 1));
        starts.find(|at| path[*at..].starts_with(&self.0))
    }
}

/// The path in the one spelling that capture gives it.
fn closed(path: &str) -> Cow<'_, str> {
    if path.ends_with('/') && !path.contains('%') {
        return path.into();
    }
    (path.strip_suffix('/').unwrap_or(path).replace("%2f", "%2F") + "/").into()
}

impl Interaction {
    /// Datum 1, or nothing.
    pub fn class(&self) -> &str {
        self.data.first().and_then(Datum::text).unwrap_or_default()
    }

    /// Whether it compares something, and so changes nothing.
    pub fn is_checkpoint(&self) -> bool {
        [events::CHECK_PROPERTY, events::CHECK_PICTURE].contains(&&*self.event)
    }

    /// The path of the page that it turns to, or checks for.
    pub fn page(&self) -> Option<String> {
        let name = self.data.get(self.page_index()?)?.text()?;
        Some(format!("{}{}/", closed(&self.path), Names::escape(name)))
    }

    /// Every path that it depends on: its target's, a page's, and those of masked nodes.
    pub fn paths(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let masks = self
            .data
            .iter()
            .skip(self.first_mask())
            .filter_map(Datum::text);
        [&*self.path]
            .into_iter()
            .chain(masks)
            .map(Cow::from)
            .chain(self.page().map(Cow::from))
    }

    /// Changes each of its [`paths`](Self::paths) for which `rename` gives another.
    pub(crate) fn rename(&mut self, rename: impl Fn(&str) -> Option<String>) {
        if let (Some(index), Some(page)) = (
            self.page_index(),
            self.page().and_then(|page| rename(&page)),
        ) {
            self.data[index] = last_name(&page).as_str().into();
        }
        let first_mask = self.first_mask();
        for mask in self.data.iter_mut().skip(first_mask) {
            if let Some(path) = mask.text().and_then(&rename) {
                *mask = path.as_str().into();
            }
        }
        if let Some(path) = rename(&self.path) {
            self.path = path.into();
        }
    }

    fn page_index(&self) -> Option<usize> {
        let checks_selection =
            || self.class() == TABS && self.data.get(2).and_then(Datum::text) == Some("selection");
        match &*self.event {
            TAB_SELECT => Some(2),
            events::CHECK_PROPERTY if checks_selection() => Some(3),
            _ => None,
        }
    }

    fn first_mask(&self) -> usize {
        if &*self.event == events::CHECK_PICTURE {
            FIRST_MASK
        } else {
            self.data.len()
        }
    }
}

/// As the application gave it.
pub(crate) fn last_name(path: &str) -> String {
    Names::unescape(
        path.trim_end_matches('/')
            .rsplit('/')
            .next()
            .unwrap_or_default(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_are_replaced() {
        let replace = |path, old: &str| {
            old.parse::<Names>()
                .unwrap()
                .replace(path, &"N".parse().unwrap())
        };
        assert_eq!(replace("A/AB/BA/A", "A").as_deref(), Some("N/AB/BA/N/"));
        assert_eq!(replace("BA/A/A/", "/A/A/").as_deref(), Some("BA/N/"));
        assert_eq!(replace("R/In%2fOut/", "In%2FOut").as_deref(), Some("R/N/"));
        assert_eq!(replace("R/In%2FOut/", "Out"), None);
        assert!("A//B".parse::<Names>().is_err() && "".parse::<Names>().is_err());
    }
}
