//! Telling an output that a run has made from a user's file or folder of the same name.
//!
//! The run leaves a note with its checksum. So one that a person has changed since is theirs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::disk;
use super::fingerprint::Fingerprint;
use super::new_file::NewFile;

/// Beside the outputs.
const NOTE_FOLDER: &str = ".mkodt/made";
/// With the output's own extension, the note would be gathered as a report or a record.
const NOTE_EXTENSION: &str = "crc";

/// Notes a file, or a folder of files, as ours. Where that cannot be done, it counts as a user's.
pub fn note(output: &Path) {
    if let Ok(checksum) = checksum(output) {
        let _ = NewFile::replace(&note_of(output), checksum.as_bytes());
    }
}

/// Makes it a user's, whatever it holds.
pub fn forget(output: &Path) {
    let _ = disk::remove_file(&note_of(output));
}

/// Whether it is as a run noted it.
pub fn is_ours(output: &Path) -> bool {
    let Ok(noted) = fs::read_to_string(note_of(output)) else {
        return false;
    };
    checksum(output).is_ok_and(|checksum| checksum == noted)
}

/// Whether writing there would lose nothing of a user's.
pub fn is_free(output: &Path) -> bool {
    let is_empty_folder = || fs::read_dir(output).is_ok_and(|mut it| it.next().is_none());
    output.symlink_metadata().is_err() || is_empty_folder() || is_ours(output)
}

/// Removes a file, if it is ours.
pub fn remove(output: &Path) {
    if is_ours(output) && disk::remove_file(output).is_err() {
        return;
    }
    forget(output);
}

/// The names that have been noted in the folder of `path`.
pub fn names_beside(path: &Path) -> Vec<OsString> {
    let notes = fs::read_dir(path.with_file_name(NOTE_FOLDER));
    let notes = notes.into_iter().flatten().flatten();
    let names = notes.filter_map(|note| note.path().file_stem().map(OsString::from));
    names.collect()
}

fn note_of(output: &Path) -> PathBuf {
    let name = output.file_name().unwrap_or_default();
    let note = output.with_file_name(NOTE_FOLDER).join(name);
    note.with_added_extension(NOTE_EXTENSION)
}

/// An error for a link or a device, as no run makes one.
fn checksum(path: &Path) -> io::Result<String> {
    let found = path.symlink_metadata()?;
    if found.is_file() {
        return Ok(Fingerprint::of(&fs::read(path)?).to_string());
    }
    if !found.is_dir() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut lines = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let name = entry.file_name();
        lines.push(format!("{} {}", checksum(&entry.path())?, name.display()));
    }
    lines.sort();
    Ok(lines.join("\n"))
}
