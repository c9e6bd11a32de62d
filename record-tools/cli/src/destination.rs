//! Where a changed record goes.

use std::error::Error;
use std::io;
use std::path::{self, Path, PathBuf};

use dacapo_format::{Damage, ReadError, Reader};
use dacapo_store::{
    Operation, RECORD_FILE, canonical, is_own_record, other_form, record_in, say_error,
};

use crate::signals;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Destination<'a> {
    /// A dry run.
    Nowhere,
    InPlace,
    New(&'a Path),
}

/// What to do if a destination exists already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Refuse,
    Replace,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DestinationError {
    #[error("{} exists already; choose a new name, or use --in-place", .0.display())]
    Exists(PathBuf),
    #[error("{} is not a record, and is not written over; choose another name", .0.display())]
    NoRecord(PathBuf),
    #[error("{} would not be read as steps; choose a name that ends with .steps", .0.display())]
    NoStepsName(PathBuf),
    #[error("cannot write {}: {}; nothing was changed", .0.display(), .1)]
    Write(PathBuf, Box<dyn Error + Send + Sync>),
    /// The error names its file.
    #[error("cannot write {0}; nothing was changed")]
    Transaction(#[source] io::Error),
}

/// For `map_err`: any error, as a failure to write this file.
pub(crate) fn unwritable<E>(path: &Path) -> impl Fn(E) -> DestinationError
where
    E: Into<Box<dyn Error + Send + Sync>>,
{
    move |error| DestinationError::Write(path.to_owned(), error.into())
}

/// A scenario's record must not exist in the other form either.
pub(crate) fn must_be_new(path: &Path) -> Result<(), DestinationError> {
    // Unlike `exists`, this sees a link that leads nowhere.
    let mut forms = [path.to_owned()].into_iter().chain(other_form(path));
    match forms.find(|it| it.symlink_metadata().is_ok()) {
        Some(found) => Err(DestinationError::Exists(found)),
        None => Ok(()),
    }
}

/// Fails if a record that is made from `source` would replace a file of another kind.
pub(crate) fn must_be_record(path: &Path, source: &Path) -> Result<(), DestinationError> {
    let real_path = match canonical(path) {
        Ok(real_path) if real_path.is_file() => real_path,
        _ => return Ok(()),
    };
    let is_source = canonical(source).is_ok_and(|it| it == real_path);
    let may_be_replaced = match Reader::open(&real_path) {
        // Another tool's record is there to be replaced by its import. A spoilt header proves
        // nothing: any text that starts with `DACAPO_` passes for one.
        Err(ReadError::Invalid(Damage::Foreign | Damage::Checksum(0)) | ReadError::Io(_)) => {
            real_path.ends_with(RECORD_FILE) && !is_source
        }
        Err(ReadError::Steps(_)) => is_own_record(&real_path) && !is_source,
        _ => true,
    };
    if !may_be_replaced {
        return Err(DestinationError::NoRecord(path.to_owned()));
    }
    Ok(())
}

/// Whether a destination means a scenario's folder, and not its file: both end in `.rec`.
pub(crate) fn is_folder(destination: &Path) -> bool {
    let ends_with_slash = destination.to_string_lossy().ends_with(path::is_separator);
    if ends_with_slash || destination.is_dir() {
        return true;
    }
    // A new one is the folder if it is to be where scenarios are.
    let absolute = path::absolute(destination).unwrap_or_default();
    let is_in_input = absolute
        .parent()
        .is_some_and(|parent| parent.ends_with("InputData"));
    is_in_input && !destination.is_file()
}

/// The record's file, for a destination that may be its folder.
pub(crate) fn file_of(destination: &Path) -> PathBuf {
    if is_folder(destination) {
        record_in(destination)
    } else {
        destination.to_owned()
    }
}

/// An operation that Ctrl-C cancels, and that `mkodt --undo` can take back.
pub(crate) fn operation(description: &str, existing: Existing) -> Operation {
    signals::catch();
    // The description never has the arguments, one of which may be a password.
    let operation = match existing {
        Existing::Replace => Operation::undoable(description),
        Existing::Refuse => Operation::adding(description),
    };
    operation
        .cancelled_by(signals::is_interrupted)
        .on_wait(|folder| {
            let folder = folder.display();
            say_error!("recordtools: waiting for another command to finish in {folder}");
        })
}
