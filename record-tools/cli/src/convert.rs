//! A record as XML, and what an import and a salvage share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_format::xml::{XmlError, XmlWriter};
use dacapo_format::{Interaction, Source, Writer};
use dacapo_store::Transaction;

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

/// Adds the record to a transaction.
pub(crate) fn write_record(
    transaction: &mut Transaction<'_>,
    path: &Path,
    source: &Source,
    interactions: impl Iterator<Item = Result<Interaction, ConvertError>>,
) -> Result<(), ConvertError> {
    let file = transaction.create(path).map_err(unwritable(path))?;
    let mut writer = Writer::new(file, source).map_err(unwritable(path))?;
    for interaction in interactions {
        writer.write(&interaction?).map_err(unwritable(path))?;
    }
    let file = writer.finish().map_err(unwritable(path))?;
    transaction.add(file).map_err(unwritable(path))?;
    Ok(())
}
