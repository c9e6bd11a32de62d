//! The edits, and what each does to one interaction.

use dacapo_target::{Names, NodePath};

use crate::id::Id;
use crate::interaction::{FIRST_ARGUMENT, Interaction};
use crate::limits::{self, LimitError};
use crate::xml::parse_datum;

/// A change to a record. An ID is as a person typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Edit {
    /// Replaces a whole path, everywhere or in one interaction.
    Path {
        old: Names,
        new: Names,
        id: Option<String>,
    },
    /// Replaces whole names within paths.
    SubPath { old: Names, new: Names },
    /// Replaces a datum, counted from 1, and keeps its type.
    Data {
        id: String,
        number: usize,
        value: String,
    },
    /// Replaces every text that is `old`: in the data, and in the stored questions and answers.
    DataString { old: String, new: String },
    /// Renames a call or a stream.
    CallName { old: String, new: String },
    /// Replaces an interaction's event.
    Event { id: String, event: String },
    /// Drops an interaction.
    Delete { id: String },
    /// Drops the interactions with these names in their paths.
    DeleteSubPath { part: Names },
}

/// Why an edit does not fit an interaction.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum EditError {
    #[error("{0} has data 1 to {1}, and no datum {2}")]
    NoDatum(Id, usize, usize),
    #[error("{0}: {1}")]
    Value(Id, String),
    #[error("{0}: {1}")]
    Limit(Id, LimitError),
    #[error(
        "{0} would no longer deliver {1}, which is stored for it \
         (-ChangeCall renames a call, and -Delete drops a step with its answer)"
    )]
    Delivers(Id, String),
    #[error("{0} would deliver an answer or an item, and none is stored for it")]
    NothingStored(Id),
    #[error("another call or stream has the name {0:?}")]
    NameTaken(String),
}

impl Edit {
    /// What the interaction becomes. `None` if it is dropped.
    pub(super) fn apply(&self, before: &Interaction) -> Result<Option<Interaction>, EditError> {
        let mut after = before.clone();
        if self.only_id().is_some_and(|id| !before.id.is_named(id)) {
            return Ok(Some(after));
        }
        match self {
            Self::Path { .. } | Self::SubPath { .. } => after.rename(|path| self.rename(path)),
            Self::Data { number, value, .. } => replace_datum(&mut after, *number, value)?,
            // A person may well have typed a word that is also the name of a call or of a part.
            Self::DataString { .. }
                if before.arrival().is_some() || before.included_part().is_some() => {}
            Self::DataString { old, new } => {
                for datum in &mut after.data {
                    if datum.text() == Some(old) {
                        *datum = new.as_str().into();
                    }
                }
            }
            Self::CallName { old, new } => {
                if before.arrival().is_some_and(|(_, name)| name == old)
                    && let Some(name) = after.data.get_mut(FIRST_ARGUMENT)
                {
                    *name = new.as_str().into();
                }
            }
            Self::Event { event, .. } => after.event = event.as_str().into(),
            Self::Delete { .. } => return Ok(None),
            Self::DeleteSubPath { part } => {
                if needs(before, part) {
                    return Ok(None);
                }
            }
        }
        limits::check(&after).map_err(|limit| EditError::Limit(before.id.clone(), limit))?;
        Ok(Some(after))
    }

    /// The new path, if the edit changes this one.
    pub(super) fn rename(&self, path: &NodePath) -> Option<NodePath> {
        match self {
            Self::Path { old, new, .. } if old.is(path) => Some(new.as_path().clone()),
            Self::SubPath { old, new } => old.replace(path, new),
            _ => None,
        }
    }

    /// Whether it says that nodes have new paths, and not that one step means another node.
    pub fn renames_nodes(&self) -> bool {
        matches!(self, Self::Path { id: None, .. } | Self::SubPath { .. })
    }

    /// The ID of the one interaction that it is meant for, if it is not meant for all.
    fn only_id(&self) -> Option<&str> {
        match self {
            Self::Path { id, .. } => id.as_deref(),
            Self::Data { id, .. } | Self::Event { id, .. } | Self::Delete { id } => Some(id),
            Self::SubPath { .. }
            | Self::DataString { .. }
            | Self::CallName { .. }
            | Self::DeleteSubPath { .. } => None,
        }
    }
}

/// Whether its target or its page has these names. A picture checkpoint stays if only a mask does.
fn needs(interaction: &Interaction, part: &Names) -> bool {
    part.is_in(&interaction.path) || interaction.page().is_some_and(|page| part.is_in(&page))
}

/// `number` counts from 1.
fn replace_datum(
    interaction: &mut Interaction,
    number: usize,
    value: &str,
) -> Result<(), EditError> {
    let Interaction { id, data, .. } = interaction;
    if !(1..=data.len()).contains(&number) {
        return Err(EditError::NoDatum(id.clone(), data.len(), number));
    }
    let datum = &mut data[number - 1];
    *datum = parse_datum(datum.type_name(), value)
        .map_err(|cause| EditError::Value(id.clone(), cause))?;
    Ok(())
}
