//! Where committed transactions are kept, and for how long.
//!
//! ```text
//! .dacapo/undo/<sequence>-<token>/   one operation
//!   <number>/                        one of its transactions: a manifest, and the old files
//! ```

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::disk::{self, at, optional};
use super::manifest::MANIFEST_FILE;
use super::operation::Operation;

/// A shelf holds so many operations at most,
const MOST_OPERATIONS: usize = 20;
/// and so many bytes, but always the last operation.
const MOST_BYTES: u64 = 256 << 20;
/// What even the smallest file takes of a disk.
const BLOCK: u64 = 4096;

/// The operations of a shelf, or the transactions of an operation: the newest first.
pub(super) fn newest_first(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    let listing = optional(fs::read_dir(folder)).map_err(at(folder))?;
    for entry in listing.into_iter().flatten() {
        let path = entry?.path();
        if number_of(&path).is_some() {
            folders.push(path);
        }
    }
    folders.sort_by_cached_key(|path| Reverse(number_of(path)));
    Ok(folders)
}

fn number_of(folder: &Path) -> Option<u64> {
    let name = folder.file_name()?.to_str()?;
    name.split('-').next()?.parse().ok()
}

/// What the folders that one operation has on several shelves have in common.
pub(super) fn token_of(operation: &Path) -> Option<&str> {
    let (_, token) = operation.file_name()?.to_str()?.split_once('-')?;
    Some(token)
}

/// The folder that an operation has on a shelf, or is to have.
///
/// Operations are numbered, since the clocks of a cluster's machines need not agree.
pub(super) fn folder_of(operation: &Operation, shelf: &Path) -> io::Result<PathBuf> {
    let folders = newest_first(shelf)?;
    let is_own = |folder: &&PathBuf| folder.to_string_lossy().ends_with(&operation.token);
    if let Some(own) = folders.iter().find(is_own) {
        return Ok(own.clone());
    }
    let last = folders.first().and_then(|folder| number_of(folder));
    let sequence = last.unwrap_or(0).saturating_add(1);
    Ok(shelf.join(format!("{sequence}-{}", operation.token)))
}

/// Removes the oldest operations, until the shelf is within its bounds.
///
/// Those that only made files are counted apart, so that a run of imports pushes out no old file.
pub(super) fn prune(shelf: &Path) -> io::Result<()> {
    let mut bytes = 0;
    let mut keeping = 0;
    let mut only_making = 0;
    for operation in newest_first(shelf)? {
        let size = size_of_kept_files(&operation)?;
        let is_past_bounds = if size == 0 {
            only_making += 1;
            only_making > MOST_OPERATIONS
        } else {
            keeping += 1;
            bytes += size;
            keeping > MOST_OPERATIONS || (keeping > 1 && bytes > MOST_BYTES)
        };
        if is_past_bounds {
            disk::remove_tree(&operation)?;
        }
    }
    Ok(())
}

fn size_of_kept_files(operation: &Path) -> io::Result<u64> {
    let mut bytes = 0;
    for transaction in newest_first(operation)? {
        for file in fs::read_dir(transaction)? {
            let file = file?;
            if file.file_name() != MANIFEST_FILE {
                bytes += file.metadata()?.len().max(BLOCK);
            }
        }
    }
    Ok(bytes)
}
