//! A record's file in either form: opening it for a replay, and writing it back as it was written.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::{env, io};

use dacapo_format::steps::{Cells, Ids, Renamed, Rewritten, StepsFile, is_steps_file};
use dacapo_format::{Interaction, ReadError, Reader, Source, Writer};

use crate::files::transaction::Transaction;
use crate::layout::other_form;
use crate::row::{ROW_VARIABLE, Row};

/// Opens a record with the cells of this process's row of data in place of each `@name`.
pub fn open_for_replay(record: &Path) -> Result<Reader<File>, ReadError> {
    verify_one_form(record)?;
    if !is_steps_file(record) {
        return Reader::open(record);
    }
    Reader::open_with(record, row()?.map_or(Cells::NoRow, Cells::Row))
}

/// An error if its folder has the other form too. Nothing says which of the two is meant.
pub fn verify_one_form(record: &Path) -> Result<(), ReadError> {
    if other_form(record).is_some_and(|other| other.exists()) && record.exists() {
        return Err(ReadError::TwoForms);
    }
    Ok(())
}

/// The cells of this process's row of data, by their headings.
pub(crate) fn row() -> io::Result<Option<BTreeMap<String, String>>> {
    let Some(json) = env::var(ROW_VARIABLE).ok().filter(|it| !it.is_empty()) else {
        return Ok(None);
    };
    let wrong = |error| io::Error::other(format!("{ROW_VARIABLE} holds no row: {error}"));
    let row: Row = serde_json::from_str(&json).map_err(wrong)?;
    Ok(Some(row.cells))
}

/// The comments and the spelling of a record. `None` if it is binary, or there is no such file.
pub fn read_layout(record: &Path) -> Result<Option<StepsFile>, ReadError> {
    if !is_steps_file(record) || !record.exists() {
        return Ok(None);
    }
    Ok(Some(StepsFile::parse(&fs::read(record)?, Cells::Kept)?))
}

/// The content for a record with these steps, in the form that its name says.
///
/// A text keeps all that it can of `layout`.
pub fn encode(
    record: &Path,
    layout: Option<&StepsFile>,
    source: &Source,
    steps: &[Interaction],
    ids: Ids,
) -> io::Result<Rewritten> {
    if is_steps_file(record) {
        let empty = StepsFile::default();
        let rewritten = layout.unwrap_or(&empty).rewrite(source, steps, ids);
        return rewritten.map_err(io::Error::other);
    }
    let mut writer = Writer::new(Vec::new(), source).map_err(io::Error::other)?;
    for step in steps {
        writer.write(step).map_err(io::Error::other)?;
    }
    Ok(Rewritten {
        bytes: writer.finish()?,
        renamed: Renamed::default(),
    })
}

/// Gives a record these steps, and keeps the comments and the untouched lines of a text.
pub fn stage(
    transaction: &mut Transaction<'_>,
    record: &Path,
    source: &Source,
    steps: &[Interaction],
) -> io::Result<Renamed> {
    let layout = read_layout(record).map_err(io::Error::other)?;
    let rewritten = encode(record, layout.as_ref(), source, steps, Ids::Renewed)?;
    stage_bytes(transaction, record, &rewritten.bytes)?;
    Ok(rewritten.renamed)
}

/// Gives a record this content, and leaves it the only one of its folder.
pub fn stage_bytes(
    transaction: &mut Transaction<'_>,
    record: &Path,
    bytes: &[u8],
) -> io::Result<()> {
    transaction.write(record, bytes)?;
    remove_other_form(transaction, record)
}

/// Removes the `capture.rec` beside a `capture.steps`, or the reverse.
pub fn remove_other_form(transaction: &mut Transaction<'_>, record: &Path) -> io::Result<()> {
    match other_form(record) {
        Some(other) if other.exists() => transaction.remove(&other),
        _ => Ok(()),
    }
}
