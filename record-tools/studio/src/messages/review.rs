//! About what waits for a person's yes or no.

use serde::{Deserialize, Serialize};

use super::Png;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Pending {
    pub(crate) changes: Vec<Change>,
    /// Why some failed tests have no change.
    pub(crate) warnings: Vec<String>,
}

/// A change to baselines.
#[derive(Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) id: String,
    pub(crate) is_picture: bool,
    pub(crate) tests: Vec<String>,
    pub(crate) variants: Vec<Variant>,
    /// The expected picture, the actual one and their difference, as far as there are any.
    pub(crate) pictures: Vec<(String, Png)>,
}

/// One form that a change takes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Variant {
    pub(crate) places: Vec<String>,
    /// As a diff shows them.
    pub(crate) lines: Vec<String>,
}

/// What `--heal` has to say of a failed test.
#[derive(Serialize, Deserialize)]
pub(crate) struct Repair {
    pub(crate) test: String,
    pub(crate) summary: String,
    /// Whether it can be applied.
    pub(crate) is_proved: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Undone {
    /// As the command says it.
    pub(crate) words: String,
    /// The tests whose own files have changed.
    pub(crate) tests: Vec<String>,
    pub(crate) has_user_tests: bool,
}

#[derive(Serialize)]
pub(crate) enum Decision {
    Accept(String),
    Reject(String),
}
