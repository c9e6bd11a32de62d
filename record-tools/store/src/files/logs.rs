//! Opening a file that grows while a run lasts, and so cannot be a [`NewFile`].
//!
//! A log that has other names is first parted from them, so a backup made with `cp -al` stays.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;

use super::locks;
use super::new_file::NewFile;

/// Opens an empty log.
pub fn create(path: &Path) -> io::Result<File> {
    if has_other_names(path) {
        NewFile::create(path)?.commit()?;
    }
    File::create(path)
}

/// Opens a log to add to it.
pub fn append(path: &Path) -> io::Result<File> {
    if has_other_names(path) {
        let mut copy = NewFile::create(path)?;
        io::copy(&mut File::open(path)?, &mut copy)?;
        copy.commit()?;
    }
    File::options().append(true).create(true).open(path)
}

/// Opens an empty log, and locks it. `None` if another run has it.
pub fn claim(path: &Path) -> io::Result<Option<File>> {
    loop {
        let mut options = File::options();
        let file = options
            .create(true)
            .write(true)
            .truncate(false)
            .open(path)?;
        let opened = file.metadata()?;
        // A device has nothing to empty, and is not ours to lock.
        if !opened.is_file() {
            return Ok(Some(file));
        }
        if !locks::try_lock(&file) {
            return Ok(None);
        }
        // Another run may have parted it since it was opened, and then this is the backup.
        if is_same_file(&opened, &fs::metadata(path)?) {
            if !has_other_names(path) {
                if file.metadata()?.len() > 0 {
                    file.set_len(0)?;
                }
                return Ok(Some(file));
            }
            NewFile::create(path)?.commit()?;
        }
        locks::unlock(&file);
    }
}

#[cfg(unix)]
fn has_other_names(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let is_linked = fs::metadata(path).is_ok_and(|it| it.is_file() && it.nlink() > 1);
    is_linked && !NewFile::is_stream(path)
}

#[cfg(unix)]
fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;

    one.dev() == other.dev() && one.ino() == other.ino()
}

/// Stable Rust does not count a file's names on Windows.
#[cfg(not(unix))]
fn has_other_names(_: &Path) -> bool {
    false
}

#[cfg(not(unix))]
fn is_same_file(_: &Metadata, _: &Metadata) -> bool {
    true
}
