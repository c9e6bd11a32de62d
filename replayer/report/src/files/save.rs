//! Writing a report's files, each of which appears whole or not at all.

use std::io::Write;
use std::path::Path;
use std::{fs, io};

use dacapo_store::NewFile;

use super::error::FileError;
use super::form::Destination;
use super::inputs::check_link;
use crate::console::{say, take_output_at};
use crate::report::Report;

/// A report's file that has been begun. If it is dropped, the file that it was to replace stays.
///
/// Begun before a run, it shows at once that the run's report could not be written.
pub struct PendingFile<'a> {
    destination: &'a Destination,
    file: NewFile,
}

impl<'a> PendingFile<'a> {
    /// Begins the file, making its folder if need be.
    pub fn create(destination: &'a Destination) -> Result<Self, FileError> {
        check_link(&destination.path)?;
        let unwritable = |error| write_error(destination, error);
        if let Some(folder) = destination.path.parent() {
            fs::create_dir_all(folder).map_err(unwritable)?;
        }
        let file = NewFile::create(&destination.path).map_err(unwritable)?;
        Ok(Self { destination, file })
    }

    /// Writes the report, and gives the file its name.
    pub fn save(self, report: &Report) -> Result<(), FileError> {
        let Self {
            destination,
            mut file,
        } = self;
        let unwritable = |error| write_error(destination, error);
        let form = destination.form;
        form.write(report, &mut file).map_err(unwritable)?;
        file.commit().map_err(unwritable)
    }
}

fn write_error(destination: &Destination, error: io::Error) -> FileError {
    FileError::Write {
        path: destination.path.clone(),
        error,
    }
}

/// Writes each file, whatever becomes of the others, and gives the first error.
///
/// `on_saved` is told of each file that has been written.
pub fn save_all(
    report: &Report,
    destinations: &[Destination],
    mut on_saved: impl FnMut(&Path),
) -> Result<(), FileError> {
    let mut first_error = None;
    for destination in destinations {
        match save(report, destination) {
            Ok(()) => on_saved(&destination.path),
            Err(error) => {
                first_error.get_or_insert(error);
            }
        }
    }
    first_error.map_or(Ok(()), Err)
}

fn save(report: &Report, destination: &Destination) -> Result<(), FileError> {
    // Opened again by its name, the output would have two positions, and be written over.
    let Some(mut output) = take_output_at(&destination.path) else {
        return PendingFile::create(destination)?.save(report);
    };
    let written = destination.form.write(report, &mut output);
    let flushed = written.and_then(|()| output.flush());
    flushed.map_err(|error| write_error(destination, error))
}

/// Says on the console that a file has been written.
pub fn announce(path: &Path) {
    say(&format!("## Wrote {}", path.display()));
}
