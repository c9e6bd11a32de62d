//! Where a changed record goes, and the folders that are made for it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_format::RECORD_FILE;

#[derive(Clone, Copy)]
pub(crate) enum Destination<'a> {
    /// A dry run.
    Nowhere,
    InPlace,
    New(&'a Path),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum DestinationError {
    #[error("{} exists already; choose a new name, or use --in-place", .0.display())]
    Exists(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, Box<dyn std::error::Error + Send + Sync>),
}

pub(crate) fn unwritable<E: Into<Box<dyn std::error::Error + Send + Sync>>>(
    path: &Path,
) -> impl Fn(E) -> DestinationError {
    move |error| DestinationError::Write(path.to_owned(), error.into())
}

pub(crate) fn must_be_new(path: &Path) -> Result<(), DestinationError> {
    if path.symlink_metadata().is_ok() {
        Err(DestinationError::Exists(path.to_owned()))
    } else {
        Ok(())
    }
}

/// A scenario's folder and its file both end in `.rec`. A new one is the folder if it is to be in `InputData`.
pub(crate) fn is_folder(destination: &Path) -> bool {
    let absolute = std::path::absolute(destination).unwrap_or_default();
    let is_scenario = absolute
        .parent()
        .is_some_and(|parent| parent.ends_with("InputData"))
        && !destination.is_file();
    destination.is_dir()
        || is_scenario
        || destination
            .to_string_lossy()
            .ends_with(std::path::is_separator)
}

pub(crate) fn file_of(destination: &Path) -> PathBuf {
    if is_folder(destination) {
        destination.join(RECORD_FILE)
    } else {
        destination.to_owned()
    }
}

/// The folders that have been made. Dropped, it removes those that are empty, as all are after an error.
#[derive(Default)]
pub(crate) struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub(crate) fn make_for(&mut self, file: &Path) -> io::Result<()> {
        let Some(folder) = file
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty() && !folder.exists())
        else {
            return Ok(());
        };
        self.make_for(folder)?;
        fs::create_dir(folder).map(|()| self.0.push(folder.to_owned()))
    }

    pub(crate) fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0
            .iter()
            .rev()
            .for_each(|folder| drop(fs::remove_dir(folder)));
    }
}
