//! Reading results again, from their JSON form.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_protocol::{FailureKind, codes};

use super::error::FileError;
use super::form::{Destination, Form, STEM};
use crate::report::Report;
use crate::test_result::TestResult;

/// The results in a file.
pub fn read(path: &Path) -> Result<Report, FileError> {
    let text = dacapo_store::read_text(path).map_err(|error| read_error(path, error))?;
    let mut report: Report =
        serde_json::from_str(&text).map_err(|error| read_error(path, error.into()))?;
    if report.run.started.is_none() {
        mark_deaths(&mut report.tests);
    }
    Ok(report)
}

/// The first release stored no date, and no kind of failure. There, only a panic that was caught
/// has a comparison.
fn mark_deaths(tests: &mut [TestResult]) {
    for test in tests {
        if let Some(failure) = &mut test.failure
            && failure.code == codes::PANIC
            && failure.expected.is_empty()
        {
            failure.kind = FailureKind::Death;
        }
        mark_deaths(&mut test.cases);
    }
}

/// The results of the shards in a folder or, where there are none, of its whole run.
///
/// Shards are refused if a whole run has failed there since, as they would hide that.
pub fn read_folder(folder: &Path) -> Result<Vec<Report>, FileError> {
    let whole_path = Destination::named(Form::Json, folder, None).path;
    let shards = read_shards(folder)?;
    if shards.is_empty() {
        return Ok(vec![read(&whole_path)?]);
    }
    if let Ok(whole) = read(&whole_path)
        && !whole.run.is_merged
        && !whole.has_passed()
        && shards.iter().any(|it| it.run.started < whole.run.started)
    {
        return Err(FileError::Superseded { path: whole_path });
    }
    Ok(shards)
}

/// The results of the shards in a folder.
pub fn read_shards(folder: &Path) -> Result<Vec<Report>, FileError> {
    let paths = shard_files(folder).map_err(|error| read_error(folder, error))?;
    paths.iter().map(|path| read(path)).collect()
}

/// Whether a folder holds the results of any shard.
pub fn has_shards(folder: &Path) -> bool {
    shard_files(folder).is_ok_and(|paths| !paths.is_empty())
}

fn shard_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(is_shard_name) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

pub(super) fn is_shard_name(name: &str) -> bool {
    name.strip_prefix(STEM)
        .is_some_and(|rest| rest.starts_with('-') && rest.ends_with(".json"))
}

fn read_error(path: &Path, error: io::Error) -> FileError {
    FileError::Read {
        path: path.to_owned(),
        error,
    }
}
