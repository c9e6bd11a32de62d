//! Binary to XML, XML to binary, and a damaged record to a sound one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_format::xml::{XmlError, XmlReader, XmlWriter};
use dacapo_format::{Interaction, NewFile, ReadError, Source, Writer, record_file};

use crate::destination::{
    Destination, DestinationError, NewFolders, file_of, must_be_new, unwritable,
};
use crate::repeats::Repeats;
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

/// Prints nothing unless the whole record is sound.
pub(crate) fn check(source: &Path, output: &mut impl Write) -> Result<(), ConvertError> {
    let record = Record::verified(source)?;
    let mut xml = XmlWriter::new(output, record.source())?;
    for interaction in record {
        xml.write(&interaction?)?;
    }
    Ok(xml.finish().map(drop)?)
}

/// Leaves nothing behind unless the whole XML is sound.
pub(crate) fn import(xml: &Path, destination: &Path, in_place: bool) -> Result<(), ConvertError> {
    let path = file_of(destination);
    if !in_place {
        must_be_new(&path)?;
    }
    let malformed = |error| ConvertError::Xml(xml.to_owned(), error);
    let file = File::open(xml).map_err(|error| SourceError::Read(xml.to_owned(), error.into()))?;
    let reader = XmlReader::new(file).map_err(malformed)?;
    let (source, mut repeats) = (reader.source().clone(), Repeats::default());
    write(
        &path,
        &source,
        reader.map(|read| read.inspect(|it| repeats.see(&it.id)).map_err(malformed)),
    )?;
    if let Some(id) = repeats.first {
        eprintln!(
            "recordtools: warning: several interactions have the ID {id}. Edits and baselines go by ID, so give each its own."
        );
    }
    Ok(())
}

/// Later frames cannot be trusted, as they name strings that the damaged one may have held.
pub(crate) fn salvage(
    source: &Path,
    destination: Destination<'_>,
    output: &mut impl Write,
) -> Result<(), ConvertError> {
    let (file, mut sound) = (record_file(source), 0);
    let damage =
        match Record::open(&file)?.try_for_each(|interaction| interaction.map(|_| sound += 1)) {
            Err(SourceError::Read(_, ReadError::Invalid(damage))) => damage.to_string(),
            read => read.map(|()| "there is no damage".to_owned())?,
        };
    if sound == 0 {
        return Err(ConvertError::NothingSound(file));
    }
    writeln!(
        output,
        "{}: {sound} interaction(s) are sound; {damage}",
        file.display()
    )?;
    let path = match destination {
        Destination::Nowhere => return Ok(()),
        Destination::New(path) => must_be_new(&file_of(path)).map(|()| file_of(path))?,
        Destination::InPlace => {
            let backup = file.with_extension("damaged.rec");
            must_be_new(&backup)?;
            fs::copy(&file, &backup).map_err(unwritable(&backup))?;
            writeln!(output, "The file as it was is {}.", backup.display())?;
            file.clone()
        }
    };
    let record = Record::open(&file)?;
    write(
        &path,
        &record.source().clone(),
        record.take(sound).map(|interaction| Ok(interaction?)),
    )
}

fn write(
    path: &Path,
    source: &Source,
    interactions: impl Iterator<Item = Result<Interaction, ConvertError>>,
) -> Result<(), ConvertError> {
    let mut folders = NewFolders::default();
    let file = folders
        .make_for(path)
        .and_then(|()| NewFile::create(path))
        .map_err(unwritable(path))?;
    let mut writer = Writer::new(file, source).map_err(unwritable(path))?;
    for interaction in interactions {
        writer.write(&interaction?).map_err(unwritable(path))?;
    }
    writer
        .finish()
        .and_then(NewFile::commit)
        .map_err(unwritable(path))?;
    folders.keep();
    Ok(())
}
