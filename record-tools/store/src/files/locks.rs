//! How a run tells others that a file is in use, and finds another place if one is.
//!
//! The system releases the locks of a process that is killed. Some clusters' file systems have no
//! locks, and each says so with an error of its own. Work must still be possible there, so every
//! lock counts as taken, and no file as in use.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// Says whether the file is now ours alone.
pub fn try_lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Waits until the file is ours alone.
pub fn lock(file: &File) {
    let _ = file.lock();
}

/// Waits until nobody has the file to itself, and keeps it so.
pub(crate) fn lock_shared(file: &File) {
    let _ = file.lock_shared();
}

/// Closing is not enough: a process that another thread is starting may have a copy of the file.
pub fn unlock(file: &File) {
    let _ = file.unlock();
}

/// Opens a file only to lock it.
///
/// NFS locks only a file that is open for writing, but another user's cannot be.
pub fn open(path: &Path) -> io::Result<File> {
    let for_writing = File::options().read(true).write(true).open(path);
    for_writing.or_else(|_| File::open(path))
}

/// Whether another has a lock on the file.
pub fn is_in_use(path: &Path) -> bool {
    let Ok(file) = open(path) else {
        return false;
    };
    let is_free = try_lock(&file);
    unlock(&file);
    !is_free
}

/// What tells the places of runs that overlap from the usual one: `run2`, `run3` and so on.
pub fn run_names() -> impl Iterator<Item = String> {
    (2_u64..).map(|number| format!("run{number}"))
}

/// Asks `claim` for the usual place, and then for each of the [`run_names`], until it gives one.
pub fn first_free<T, E>(
    mut claim: impl FnMut(Option<&str>) -> Result<Option<T>, E>,
) -> Result<T, E> {
    let mut names = run_names();
    let mut name = None;
    loop {
        if let Some(claimed) = claim(name.as_deref())? {
            return Ok(claimed);
        }
        name = names.next();
    }
}
