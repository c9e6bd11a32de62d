//! The folder whose `.dacapo` holds the lock and the earlier versions of a record's files.
//!
//! It is the workspace. For a scenario in no framework it is the folder above `InputData`, and for
//! any other record the folder that the file is in. Where this user cannot write that, as after a
//! run under `sudo`, a folder nearer to the record stands in.

use std::fs;
use std::path::{Path, PathBuf};

use crate::layout::{
    BASELINE_FOLDER, INPUT_FOLDER, TESTS_FOLDER, is_frameworks_tests_folder, tests_folder,
};
use crate::real_path::plain_path;

const STATE_FOLDER: &str = ".dacapo";

/// The usual home of a record's file, which need not exist.
pub(super) fn of(record: &Path) -> PathBuf {
    candidates(record).swap_remove(0)
}

/// The usual home, and then those that may stand in for it.
pub(super) fn candidates(record: &Path) -> Vec<PathBuf> {
    let record = plain_path(record);
    let folder = record.parent().unwrap_or(&record);
    let in_framework = record.ancestors().find(|it| is_frameworks_tests_folder(it));
    let mut homes = Vec::new();
    if let Some(tests) = in_framework {
        homes.extend(tests.ancestors().nth(2).map(Path::to_owned));
        homes.extend(tests.parent().map(Path::to_owned));
    }
    if let Some(tests) = in_framework.or(tests_folder(folder)) {
        homes.push(tests.to_owned());
        homes.push(tests.join(BASELINE_FOLDER));
    }
    homes.push(folder.to_owned());
    homes
}

/// The first of them that this user can write.
///
/// For a record whose folders are yet to be made, the usual home is the nearest folder above it.
pub(super) fn writable(record: &Path) -> Option<PathBuf> {
    let mut homes = candidates(record);
    homes[0] = nearest_folder(&homes[0]);
    homes.into_iter().find(|home| is_writable(home))
}

/// The same or, if there is none, the usual home, for the sake of the error that it gives.
pub(super) fn existing(record: &Path) -> PathBuf {
    writable(record).unwrap_or_else(|| nearest_folder(&of(record)))
}

fn nearest_folder(home: &Path) -> PathBuf {
    let existing = home.ancestors().find(|folder| folder.is_dir());
    existing.unwrap_or(home).to_owned()
}

/// A usual home and all the stand-ins below it, as far as they have a `.dacapo`.
pub(super) fn all_in_use(home: &Path) -> Vec<PathBuf> {
    let frameworks = children(home).into_iter();
    let mut all_tests: Vec<PathBuf> = frameworks.map(|it| it.join(TESTS_FOLDER)).collect();
    all_tests.retain(|tests| is_frameworks_tests_folder(tests));
    let mut homes = vec![home.to_owned()];
    for tests in &all_tests {
        homes.extend(tests.ancestors().take(2).map(Path::to_owned));
    }
    // A scenario in no framework has the folder above `InputData` for its home.
    all_tests.push(home.to_owned());
    for tests in all_tests {
        homes.push(tests.join(BASELINE_FOLDER));
        homes.extend(children(&tests.join(INPUT_FOLDER)));
    }
    homes.retain(|home| state(home).exists());
    homes
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// A home's `.dacapo`.
pub(super) fn state(home: &Path) -> PathBuf {
    home.join(STATE_FOLDER)
}

/// Whether this user can write a folder's `.dacapo`, or make it.
#[cfg(unix)]
pub(super) fn is_writable(home: &Path) -> bool {
    use rustix::fs::{Access, access};

    let rights = Access::WRITE_OK | Access::EXEC_OK;
    match access(state(home), rights) {
        Err(rustix::io::Errno::NOENT) => access(home, rights).is_ok(),
        answer => answer.is_ok(),
    }
}

#[cfg(not(unix))]
pub(super) fn is_writable(home: &Path) -> bool {
    home.is_dir()
}
