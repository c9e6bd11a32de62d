//! A record as XML, and what an import and a salvage share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_format::steps::{Ids, is_steps_file};
use dacapo_format::xml::{XmlError, XmlWriter};
use dacapo_format::{Interaction, Source, Writer};
use dacapo_store::{Transaction, records};

use crate::answers;
use crate::destination::{DestinationError, unwritable};
use crate::sources::{Record, SourceError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConvertError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error(transparent)]
    Destination(#[from] DestinationError),
    #[error("{}, {}", .0.display(), .1)]
    Xml(PathBuf, XmlError),
    #[error("no interaction is sound in {}", .0.display())]
    NothingSound(PathBuf),
    #[error("{} is a text: -Check names the line to mend", .0.display())]
    NotBinary(PathBuf),
    #[error("{} must stay a text, as a binary record has no cells such as `{}`; nothing was changed", .0.display(), .1)]
    Cell(PathBuf, String),
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
}

/// Prints nothing unless the whole record and its answers are sound.
pub(crate) fn check(source: &Path, output: &mut impl Write) -> Result<(), ConvertError> {
    let record = Record::verified(source)?;
    answers::verify(record.path())?;
    let mut xml = XmlWriter::new(output, record.source())?;
    for interaction in record {
        xml.write(&interaction?)?;
    }
    xml.finish()?;
    Ok(())
}

/// Adds the record to a transaction, in the form that its name says. Each step keeps its ID.
///
/// A text keeps what it can of the file `earlier`.
pub(crate) fn write_record(
    transaction: &mut Transaction<'_>,
    path: &Path,
    earlier: &Path,
    source: &Source,
    interactions: impl Iterator<Item = Result<Interaction, ConvertError>>,
) -> Result<(), ConvertError> {
    records::remove_other_form(transaction, path).map_err(unwritable(path))?;
    if is_steps_file(path) {
        let steps = interactions.collect::<Result<Vec<_>, _>>()?;
        // An import may well be meant to replace a file that cannot be read.
        let layout = records::read_layout(earlier).unwrap_or_default();
        let text = records::encode(path, layout.as_ref(), source, &steps, Ids::Pinned);
        let written = text.and_then(|text| transaction.write(path, &text.bytes));
        return Ok(written.map_err(unwritable(path))?);
    }
    let file = transaction.create(path).map_err(unwritable(path))?;
    let mut writer = Writer::new(file, source).map_err(unwritable(path))?;
    for interaction in interactions {
        writer.write(&interaction?).map_err(unwritable(path))?;
    }
    let file = writer.finish().map_err(unwritable(path))?;
    transaction.add(file).map_err(unwritable(path))?;
    Ok(())
}
