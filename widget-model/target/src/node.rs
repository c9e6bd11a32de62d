//! What a target says about its nodes.

use crate::status::Status;

/// What a node is, for a person who reads a record or a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description<'a> {
    /// The last name of its path.
    pub name: &'a str,
    /// Its kind. A record keeps it, and only a repair compares it.
    pub class: &'a str,
    /// What a person would call it: its caption.
    pub label: Option<&'a str>,
    /// Its own flags, whatever those of its ancestors are.
    pub own_status: Status,
    /// Whether it is a page of tabs, which a record names in its parent's data and not in a path.
    pub is_page: bool,
}

impl<'a> Description<'a> {
    /// That of a node that is shown and enabled, and has no label.
    pub fn new(name: &'a str, class: &'a str) -> Self {
        Self {
            name,
            class,
            label: None,
            own_status: Status {
                shown: true,
                enabled: true,
            },
            is_page: false,
        }
    }

    /// The label, unless it is empty.
    pub fn caption(&self) -> Option<&'a str> {
        self.label.filter(|label| !label.is_empty())
    }
}

/// How far a path got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing<N> {
    /// The deepest node found. `None` if even the first name is wrong.
    pub deepest: Option<N>,
    /// The name that is not among its children.
    pub name: String,
}

/// A box that must be answered before a person can do anything else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocker<N> {
    /// The box.
    pub node: N,
    /// What it says.
    pub message: String,
}
