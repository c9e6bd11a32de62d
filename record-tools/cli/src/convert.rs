//! Binary to XML, and back.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use dacapo_format::xml::{XmlError, XmlReader, XmlWriter};
use dacapo_format::{NewFile, RECORD_FILE, ReadError, Reader, WriteError, Writer};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConvertError {
    #[error("{}: {}", .0.display(), .1)]
    Read(PathBuf, ReadError),
    #[error("{}, {}", .0.display(), .1)]
    Xml(PathBuf, XmlError),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, WriteError),
    #[error("{} exists already; add --in-place to replace it", .0.display())]
    Exists(PathBuf),
    #[error("cannot print the XML: {0}")]
    Print(#[from] io::Error),
}

/// Prints nothing unless the whole record is sound.
pub(crate) fn check(source: &Path) -> Result<(), ConvertError> {
    let path = if source.is_dir() { source.join(RECORD_FILE) } else { source.to_owned() };
    let unreadable = |error| ConvertError::Read(path.clone(), error);
    Reader::open(&path).and_then(Reader::verify).map_err(unreadable)?;
    let reader = Reader::open(&path).map_err(unreadable)?;
    let print = || {
        let mut xml = XmlWriter::new(BufWriter::new(io::stdout().lock()), reader.source())?;
        for interaction in reader {
            xml.write(&interaction.map_err(unreadable)?)?;
        }
        Ok(xml.finish().map(drop)?)
    };
    match print() {
        // `recordtools -Check | head` has had all that it wants.
        Err(ConvertError::Print(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

/// Leaves nothing behind unless the whole XML is sound.
pub(crate) fn import(xml: &Path, destination: &Path, in_place: bool) -> Result<(), ConvertError> {
    let path = record_file(destination);
    if path.exists() && !in_place {
        return Err(ConvertError::Exists(path));
    }
    let new_folder = path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.exists());
    if let Some(folder) = new_folder {
        fs::create_dir(folder).map_err(|error| ConvertError::Write(folder.to_owned(), error.into()))?;
    }
    write_record(xml, &path).inspect_err(|_| {
        // The first error is the one to report, and an empty folder harms nothing.
        let _ = new_folder.map(fs::remove_dir);
    })
}

fn write_record(xml: &Path, path: &Path) -> Result<(), ConvertError> {
    let malformed = |error| ConvertError::Xml(xml.to_owned(), error);
    let unwritable = |error| ConvertError::Write(path.to_owned(), error);
    let file = File::open(xml).map_err(|error| ConvertError::Read(xml.to_owned(), error.into()))?;
    let reader = XmlReader::new(file).map_err(malformed)?;
    let record = NewFile::create(path).map_err(|error| unwritable(error.into()))?;
    let mut writer = Writer::new(record, reader.source()).map_err(unwritable)?;
    for interaction in reader {
        writer.write(&interaction.map_err(malformed)?).map_err(unwritable)?;
    }
    writer.finish().and_then(NewFile::commit).map_err(|error| unwritable(error.into()))
}

/// A scenario's folder and its file both end in `.rec`. A new one is the folder if it is to be in `InputData`.
fn record_file(destination: &Path) -> PathBuf {
    let absolute = std::path::absolute(destination).unwrap_or_default();
    let is_scenario = absolute.parent().is_some_and(|parent| parent.ends_with("InputData")) && !destination.is_file();
    let has_slash = destination.to_string_lossy().ends_with(std::path::is_separator);
    if destination.is_dir() || is_scenario || has_slash {
        destination.join(RECORD_FILE)
    } else {
        destination.to_owned()
    }
}
