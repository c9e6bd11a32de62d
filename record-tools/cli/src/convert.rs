//! Binary to XML, XML to binary, and a damaged record to a sound one.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_format::xml::{XmlError, XmlReader, XmlWriter};
use dacapo_format::{Damage, Interaction, ReadError, Source, Writer};
use dacapo_store::{Transaction, record_file, say_error};

use crate::destination::{
    Destination, DestinationError, Existing, file_of, must_be_new, operation, unwritable,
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
    xml.finish()?;
    Ok(())
}

/// Leaves nothing behind unless the whole XML is sound.
pub(crate) fn import(
    xml: &Path,
    destination: &Path,
    existing: Existing,
) -> Result<(), ConvertError> {
    let path = file_of(destination);
    // The first import of a record replaces nothing.
    let replaced = if path.exists() {
        existing
    } else {
        Existing::Refuse
    };
    let operation = operation("recordtools -Import", replaced);
    let transaction = Transaction::begin(&operation, &[&path]);
    let transaction = transaction.map_err(DestinationError::Transaction)?;
    if existing == Existing::Refuse {
        must_be_new(&path)?;
    }
    let malformed = |error| ConvertError::Xml(xml.to_owned(), error);
    let file = File::open(xml).map_err(|error| SourceError::Read(xml.to_owned(), error.into()))?;
    let reader = XmlReader::new(file).map_err(malformed)?;
    let source = reader.source().clone();

    let mut repeats = Repeats::default();
    let interactions = reader.map(|read| {
        let interaction = read.map_err(malformed)?;
        repeats.see(&interaction.id);
        Ok(interaction)
    });
    write_record(transaction, &path, &source, interactions)?;
    if let Some(id) = repeats.first() {
        say_error!(
            "recordtools: warning: several interactions have the ID {id}. \
             Edits and baselines go by ID, so give each its own."
        );
    }
    Ok(())
}

/// Keeps what comes before the damage.
///
/// Later frames cannot be trusted, as they name strings that the damaged one may have held.
pub(crate) fn salvage(
    source: &Path,
    destination: Destination<'_>,
    output: &mut impl Write,
) -> Result<(), ConvertError> {
    let file = record_file(source);
    let (path, existing) = match destination {
        Destination::Nowhere => return report_sound(&file, output).map(drop),
        Destination::New(new) => (file_of(new), Existing::Refuse),
        Destination::InPlace => (file.clone(), Existing::Replace),
    };
    let operation = operation("recordtools -Salvage", existing);
    let transaction = Transaction::begin(&operation, &[&path]);
    let mut transaction = transaction.map_err(DestinationError::Transaction)?;
    let sound = report_sound(&file, output)?;

    // What follows the damage is about to go, and a person may yet make something of it.
    let backup = backup_of(&file);
    match existing {
        Existing::Refuse => must_be_new(&path)?,
        Existing::Replace => {
            let copied = transaction.copy(&file, &backup);
            copied.map_err(DestinationError::Transaction)?;
        }
    }
    let record = Record::open(&file)?;
    let source = record.source().clone();
    let interactions = record.take(sound).map(|read| Ok(read?));
    write_record(transaction, &path, &source, interactions)?;
    if existing == Existing::Replace {
        writeln!(output, "The file as it was is {}.", backup.display())?;
    }
    Ok(())
}

/// `capture.damaged.rec` or, after an earlier salvage, `capture.damaged.1.rec` and so on.
fn backup_of(file: &Path) -> PathBuf {
    let mut backup = file.with_extension("damaged.rec");
    let mut number = 0;
    while must_be_new(&backup).is_err() {
        number += 1;
        backup = file.with_extension(format!("damaged.{number}.rec"));
    }
    backup
}

/// Prints how many interactions are sound, and gives that number.
fn report_sound(file: &Path, output: &mut impl Write) -> Result<usize, ConvertError> {
    let (sound, damage) = count_sound(file)?;
    if sound == 0 {
        return Err(ConvertError::NothingSound(file.to_owned()));
    }
    let damage = match damage {
        Some(damage) => damage.to_string(),
        None => "there is no damage".to_owned(),
    };
    writeln!(
        output,
        "{}: {sound} interaction(s) are sound; {damage}",
        file.display()
    )?;
    Ok(sound)
}

/// How many interactions can be read, and the damage that follows them, if any does.
fn count_sound(file: &Path) -> Result<(usize, Option<Damage>), SourceError> {
    let mut sound = 0;
    for read in Record::open(file)? {
        match read {
            Ok(_) => sound += 1,
            Err(SourceError::Read(_, ReadError::Invalid(damage))) => {
                return Ok((sound, Some(damage)));
            }
            Err(error) => return Err(error),
        }
    }
    Ok((sound, None))
}

/// Adds the record to a transaction, and commits that.
fn write_record(
    mut transaction: Transaction<'_>,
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
    transaction
        .commit()
        .map_err(DestinationError::Transaction)?;
    Ok(())
}
