//! What a path that is to be written really names.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::disk::optional;
use crate::real_path::real_path;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A plain file, or the place for one.
#[derive(Debug)]
pub(super) struct Destination {
    /// With links followed, so that a rename onto it leaves them as they are.
    pub(super) real: PathBuf,
    /// `None` if there is no file yet.
    pub(super) existing: Option<Metadata>,
}

impl Destination {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let existing = optional(fs::metadata(path))?;
        if existing.as_ref().is_some_and(Metadata::is_dir) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if is_stream(path) {
            return Err(io::Error::other("it is a pipe or a device, and no file"));
        }
        Ok(Self {
            real: real_path(path),
            existing,
        })
    }

    /// Where its replacement must be written, as a rename is atomic only within one file system.
    pub(super) fn folder(&self) -> &Path {
        self.real.parent().unwrap_or(&self.real)
    }
}

/// Whether the path names a pipe, a device, or a file that the process has open as its output.
pub(super) fn is_stream(path: &Path) -> bool {
    let Ok(found) = fs::metadata(path) else {
        return false;
    };
    if found.is_file() {
        return leads_to_descriptor(path);
    }
    !found.is_dir()
}

/// With the output sent to a file, `/dev/stdout` leads to that, and it must not be replaced.
fn leads_to_descriptor(path: &Path) -> bool {
    let mut link = std::path::absolute(path).unwrap_or_default();
    for _ in 0..MOST_LINKS {
        if link.starts_with("/dev/fd") {
            return true;
        }
        let Ok(target) = fs::read_link(&link) else {
            break;
        };
        link.pop();
        if link.starts_with("/proc") {
            return true;
        }
        link.push(target);
    }
    false
}
