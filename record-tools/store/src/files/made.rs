//! Telling an output that a run has made from a user's file or folder of the same name.
//!
//! The run leaves a note with its checksum. So one that a person has changed since is theirs.
//! What is still being filled has no checksum yet, and is known by the instant of its making.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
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

/// Notes a file or a folder as ours whatever it comes to hold, until another takes its place.
///
/// Where the file system keeps no time of creation, this is [`note`].
pub fn adopt(output: &Path) {
    match identity(output) {
        Ok(identity) => {
            let _ = NewFile::replace(&note_of(output), identity.as_bytes());
        }
        Err(_) => note(output),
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
    identity(output).is_ok_and(|identity| identity == noted)
        || checksum(output).is_ok_and(|checksum| checksum == noted)
}

/// Whether writing there would lose nothing of a user's.
pub fn is_free(output: &Path) -> bool {
    let is_empty_folder = || fs::read_dir(output).is_ok_and(|mut it| it.next().is_none());
    output.symlink_metadata().is_err() || is_empty_folder() || is_ours(output)
}

/// Renames what may be ours or a user's, as `app.log` to `app.earlier.log`. Gives the new name, unless
/// that is taken or there is nothing to rename.
pub fn set_aside(output: &Path) -> Option<PathBuf> {
    let extension = output.extension().unwrap_or_default();
    let aside = output.with_extension("earlier");
    let aside = aside.with_added_extension(extension);
    if is_free(output) || aside.symlink_metadata().is_ok() {
        return None;
    }
    disk::rename(output, &aside).ok()?;
    Some(aside)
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

/// A link has none, as no run makes one.
fn identity(path: &Path) -> io::Result<String> {
    let found = path.symlink_metadata()?;
    if found.is_symlink() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let since_epoch = found.created()?.duration_since(UNIX_EPOCH);
    let nanoseconds = since_epoch.unwrap_or_default().as_nanos();
    // Some file systems give 0 for a time that they do not keep.
    if nanoseconds == 0 {
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok(format!("created {nanoseconds}"))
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

/// Removes a folder that we made, even if a test has left parts of it read-only. It follows no
/// link.
pub fn remove_tree(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            open_up(folder)?;
            fs::remove_dir_all(folder)
        }
        removed => removed,
    }
}

fn open_up(root: &Path) -> io::Result<()> {
    let mut paths = vec![root.to_owned()];
    while let Some(path) = paths.pop() {
        // A file keeps its rights, as it may be a hard link to one of the user's.
        if fs::symlink_metadata(&path)?.is_dir() {
            let_owner_in(&path)?;
            for entry in fs::read_dir(&path)? {
                paths.push(entry?.path());
            }
        }
    }
    Ok(())
}

#[cfg(unix)]
fn let_owner_in(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))
}

/// Windows removes a folder that is marked read-only like any other.
#[cfg(not(unix))]
fn let_owner_in(_folder: &Path) -> io::Result<()> {
    Ok(())
}
