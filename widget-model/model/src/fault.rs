//! Mistakes in an application that the model notices.

use std::panic::Location;

use dacapo_target::NodePath;

/// Something wrong that does not stop the application. Whoever runs it decides whether it fails a
/// test.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum Fault {
    #[error(
        "two children of {parent} have the same name, {name:?}: \
         they were made at {first} and at {second}"
    )]
    SameName {
        parent: NodePath,
        name: String,
        first: &'static Location<'static>,
        second: &'static Location<'static>,
    },
    #[error("a child of {parent} has an empty name: it was made at {made_at}")]
    EmptyName {
        parent: NodePath,
        made_at: &'static Location<'static>,
    },
    #[error("a cascade of notifications does not end: {cycle}")]
    EndlessCascade { cycle: String },
    #[error("an integrity check fails: {message} (the check was added at {added_at})")]
    Integrity {
        code: u8,
        message: String,
        added_at: &'static Location<'static>,
    },
}

impl Fault {
    /// The code that it fails a test with.
    pub fn code(&self) -> u8 {
        match self {
            Self::Integrity { code, .. } => *code,
            Self::SameName { .. } | Self::EmptyName { .. } | Self::EndlessCascade { .. } => 1,
        }
    }

    /// What tells it from another fault of its kind: the code that is to blame.
    pub fn place(&self) -> String {
        match self {
            Self::SameName { second: at, .. }
            | Self::EmptyName { made_at: at, .. }
            | Self::Integrity { added_at: at, .. } => at.to_string(),
            Self::EndlessCascade { cycle } => cycle.clone(),
        }
    }

    /// What to do about it.
    pub fn advice(&self) -> &'static str {
        match self {
            Self::SameName { .. } | Self::EmptyName { .. } => {
                "Give each child of a node a name of its own, then capture again."
            }
            Self::EndlessCascade { .. } => {
                "Break the cycle: a setter changes a widget without notifying."
            }
            Self::Integrity { .. } => "Mend the handler that leaves the application in this state.",
        }
    }
}
