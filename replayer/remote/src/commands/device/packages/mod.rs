//! What a package says of itself. Nothing here runs a program.

pub(super) mod apk;
pub(super) mod bundle;
pub(super) mod msix;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::commands::error::RemoteError;

/// A manifest that is larger when it is unpacked is refused.
const LARGEST_MANIFEST: u64 = 16 << 20;

/// The name, if it has only letters, digits and this `punctuation`, and starts with one of the first
/// two. So no tool takes it for a flag, a path or a pattern.
pub(super) fn checked_name(
    what: &'static str,
    name: String,
    punctuation: &str,
) -> Result<String, RemoteError> {
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || punctuation.contains(it);
    if name.starts_with(|it: char| it.is_ascii_alphanumeric()) && name.chars().all(is_allowed) {
        return Ok(name);
    }
    Err(RemoteError::PackageName { what, name })
}

fn unreadable(path: &Path, kind: &'static str, reason: impl ToString) -> RemoteError {
    RemoteError::Package {
        path: path.to_owned(),
        kind,
        reason: reason.to_string(),
    }
}

/// One file of a zip archive.
fn unzip(archive: &Path, name: &str) -> io::Result<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(File::open(archive)?)?;
    let entry = archive.by_name(name);
    let entry = entry.map_err(|error| io::Error::other(format!("{name}: {error}")))?;
    let mut bytes = Vec::new();
    entry.take(LARGEST_MANIFEST + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_MANIFEST {
        let reason = format!("{name} has over {} MiB", LARGEST_MANIFEST >> 20);
        return Err(io::Error::other(reason));
    }
    Ok(bytes)
}
