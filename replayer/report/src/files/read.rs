//! Reading results again, from their JSON form.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::FileError;
use super::form::STEM;
use crate::report::Report;

/// The results in a file.
pub fn read(path: &Path) -> Result<Report, FileError> {
    let text = dacapo_store::read_text(path).map_err(|error| read_error(path, error))?;
    serde_json::from_str(&text).map_err(|error| read_error(path, error.into()))
}

/// The results of the shards in a folder or, where there are none, of its whole run.
pub fn read_folder(folder: &Path) -> Result<Vec<Report>, FileError> {
    let mut paths = shard_files(folder).map_err(|error| read_error(folder, error))?;
    if paths.is_empty() {
        paths.push(folder.join(format!("{STEM}.json")));
    }
    paths.iter().map(|path| read(path)).collect()
}

fn shard_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_name().to_str().is_some_and(is_shard_name) {
            paths.push(entry.path());
        }
    }
    Ok(paths)
}

fn is_shard_name(name: &str) -> bool {
    name.strip_prefix(STEM)
        .is_some_and(|rest| rest.starts_with('-') && rest.ends_with(".json"))
}

fn read_error(path: &Path, error: io::Error) -> FileError {
    FileError::Read {
        path: path.to_owned(),
        error,
    }
}
