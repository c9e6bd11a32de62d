//! The fonts that an application brings along. The model only keeps them for the view.

use ttf_parser::{Face, name_id};

/// Why some bytes cannot be used as a font.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read the font as TrueType or OpenType: {reason}")]
pub struct FontError {
    reason: String,
}

/// Reads no more than the headers, so a replay that draws nothing does not pay for the font.
pub(crate) fn validate(font: &[u8]) -> Result<(), FontError> {
    let refuse = |reason: String| FontError { reason };
    let face = Face::parse(font, 0).map_err(|error| refuse(error.to_string()))?;
    // The view would pass over such a font without a word.
    let has_name = |id| face.names().into_iter().any(|name| name.name_id == id);
    if !has_name(name_id::FAMILY) || !has_name(name_id::POST_SCRIPT_NAME) {
        return Err(refuse("it has no name".into()));
    }
    if face.tables().cmap.is_none() {
        return Err(refuse("it maps no characters".into()));
    }
    let ends_within = |offset: u32, length: u32| offset as usize + length as usize <= font.len();
    let mut tables = face.raw_face().table_records.into_iter();
    if !tables.all(|table| ends_within(table.offset, table.length)) {
        return Err(refuse("it is cut short".into()));
    }
    Ok(())
}
