//! The sizes past which a record is refused.

use crate::{Datum, Id, Interaction};

pub(crate) const MAX_VALUE: usize = 16 << 20;
pub(crate) const MAX_DATA: usize = 4096;
pub(crate) const MAX_DEPTH: usize = 256;
/// All the text of one interaction, which bounds what a reader holds in memory.
pub(crate) const MAX_TEXT: usize = 64 << 20;

/// A limit that an interaction goes past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum LimitError {
    #[error("a value is longer than the limit of 16 MiB")]
    Value,
    #[error("an interaction has more data than the limit of 4,096")]
    Data,
    #[error("a path is deeper than the limit of 256 names")]
    Depth,
    #[error("an interaction has more text than the limit of 64 MiB")]
    Text,
}

pub(crate) fn check_value(text: &str) -> Result<(), LimitError> {
    if text.len() > MAX_VALUE {
        Err(LimitError::Value)
    } else {
        Ok(())
    }
}

pub(crate) fn check(interaction: &Interaction) -> Result<(), LimitError> {
    if interaction.data.len() > MAX_DATA {
        return Err(LimitError::Data);
    }
    let path = &*interaction.path;
    if path.len() > MAX_DEPTH && path.split_terminator('/').nth(MAX_DEPTH).is_some() {
        return Err(LimitError::Depth);
    }
    let id = match &interaction.id {
        Id::Serial(_) => "",
        Id::Other(text) => text,
    };
    let label = interaction.label.as_deref().unwrap_or_default();
    let data = interaction.data.iter().filter_map(Datum::text);
    let mut total = 0;
    for text in [id, path, &interaction.event, label]
        .into_iter()
        .chain(data)
    {
        check_value(text)?;
        total += text.len();
    }
    if total > MAX_TEXT {
        Err(LimitError::Text)
    } else {
        Ok(())
    }
}
