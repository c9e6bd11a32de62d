//! Where a changed record goes, and the folders that are made for it.

use std::error::Error;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

use dacapo_store::{NewFile, RECORD_FILE};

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
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, Box<dyn Error + Send + Sync>),
}

/// For `map_err`: any error, as a failure to write this file.
pub(crate) fn unwritable<E>(path: &Path) -> impl Fn(E) -> DestinationError
where
    E: Into<Box<dyn Error + Send + Sync>>,
{
    move |error| DestinationError::Write(path.to_owned(), error.into())
}

pub(crate) fn must_be_new(path: &Path) -> Result<(), DestinationError> {
    // Unlike `exists`, this sees a link that leads nowhere.
    if path.symlink_metadata().is_ok() {
        return Err(DestinationError::Exists(path.to_owned()));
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
        destination.join(RECORD_FILE)
    } else {
        destination.to_owned()
    }
}

/// The folders that have been made.
///
/// Dropped, it removes those that are empty, as all are after an error.
#[derive(Default)]
pub(crate) struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    /// Starts a file, with whatever folders it lacks.
    pub(crate) fn create_file(&mut self, path: &Path) -> Result<NewFile, DestinationError> {
        self.make_parents(path).map_err(unwritable(path))?;
        NewFile::create(path).map_err(unwritable(path))
    }

    pub(crate) fn keep(mut self) {
        self.0.clear();
    }

    fn make_parents(&mut self, path: &Path) -> io::Result<()> {
        let Some(folder) = path.parent() else {
            return Ok(());
        };
        // The parent of a bare name is empty, and means the current folder.
        if folder.as_os_str().is_empty() || folder.exists() {
            return Ok(());
        }
        self.make_parents(folder)?;
        fs::create_dir(folder)?;
        self.0.push(folder.to_owned());
        Ok(())
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in self.0.iter().rev() {
            // It fails for one that holds something, which is then meant to stay.
            let _ = fs::remove_dir(folder);
        }
    }
}
