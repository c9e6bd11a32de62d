//! The sizes past which a record is refused.

use crate::datum::Datum;
use crate::id::Id;
use crate::interaction::Interaction;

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
        return Err(LimitError::Value);
    }
    Ok(())
}

pub(crate) fn check(interaction: &Interaction) -> Result<(), LimitError> {
    if interaction.data.len() > MAX_DATA {
        return Err(LimitError::Data);
    }
    // Each name takes a byte at least, so the names of a short path need no counting.
    let path = &interaction.path;
    if path.as_str().len() > MAX_DEPTH && path.depth() > MAX_DEPTH {
        return Err(LimitError::Depth);
    }
    let mut total = 0;
    for text in texts(interaction) {
        check_value(text)?;
        total += text.len();
    }
    if total > MAX_TEXT {
        return Err(LimitError::Text);
    }
    Ok(())
}

fn texts(interaction: &Interaction) -> impl Iterator<Item = &str> {
    let id = match &interaction.id {
        Id::Serial(_) => "",
        Id::Other(text) | Id::Line { key: text, .. } | Id::LineOfPart { key: text, .. } => text,
    };
    let label = interaction.label.as_deref().unwrap_or_default();
    let head = [id, interaction.path.as_str(), &interaction.event, label];
    let data = interaction.data.iter().filter_map(Datum::text);
    head.into_iter().chain(data)
}
