//! The folder whose `.dacapo` holds the lock and the earlier versions of a record's files.
//!
//! It is the workspace. For a scenario in no framework it is the folder above `InputData`, and for
//! any other record the folder that the file is in.

use std::path::{Component, Path, PathBuf};

use crate::layout::{is_frameworks_tests_folder, tests_folder};
use crate::real_path::real_path;

const STATE_FOLDER: &str = ".dacapo";

/// The home of a record's file, which need not exist.
pub(super) fn of(record: &Path) -> PathBuf {
    let record = plain(record);
    let tests = record.ancestors().find(|it| is_frameworks_tests_folder(it));
    if let Some(workspace) = tests.and_then(|tests| tests.ancestors().nth(2)) {
        return workspace.to_owned();
    }
    let folder = record.parent().unwrap_or(&record);
    tests_folder(folder).unwrap_or(folder).to_owned()
}

/// The same or, for a record whose folders are yet to be made, the nearest folder above it.
pub(super) fn existing(record: &Path) -> PathBuf {
    let home = of(record);
    let existing = home.ancestors().find(|folder| folder.is_dir());
    existing.unwrap_or(&home).to_owned()
}

/// A home's `.dacapo`.
pub(super) fn state(home: &Path) -> PathBuf {
    home.join(STATE_FOLDER)
}

/// An absolute path with no `..`. Links are left as they are, as far as that allows.
pub(super) fn plain(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut plain = PathBuf::new();
    for component in absolute.components() {
        plain.push(component);
        if component == Component::ParentDir {
            plain = real_path(&plain);
        }
    }
    plain
}
