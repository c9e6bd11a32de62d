//! An interaction, as a message names it.

use std::fmt::Display;

use dacapo_target::{NodePath, ShortPath};
use serde::{Deserialize, Serialize};

/// An interaction, as a message names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// Its ID in the record, such as `CR12`.
    pub id: String,
    /// Its target.
    pub path: NodePath,
    /// The name of its event.
    pub event: String,
    /// What the person did, in plain words.
    pub words: String,
}

impl Step {
    /// The step for an interaction with these parts.
    pub fn new(id: impl Display, path: NodePath, event: &str, words: String) -> Self {
        Self {
            id: id.to_string(),
            path,
            event: event.to_owned(),
            words,
        }
    }

    /// Its target, as a baseline spells it.
    pub fn node(&self) -> String {
        ShortPath::of(&self.path).to_string()
    }
}
