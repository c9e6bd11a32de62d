//! One writer at a time in a home. The system releases the lock of a process that is killed.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::disk::{self, at};
use super::home;
use super::operation::Operation;
use crate::locks;

const LOCK_FILE: &str = "lock";
const IGNORE_FILE: &str = ".gitignore";
/// The lock is polled, so that Ctrl-C can end the wait.
const POLL: Duration = Duration::from_millis(2);
/// A shorter wait is not worth a word.
const NOTICEABLE_WAIT: Duration = Duration::from_secs(2);

/// The lock of a home. Dropped, it removes `.dacapo` too, unless something is kept there.
#[derive(Debug)]
pub(super) struct Lock {
    state: PathBuf,
    _file: File,
}

impl Lock {
    pub(super) fn acquire(home: &Path, operation: &Operation) -> io::Result<Self> {
        let started = Instant::now();
        let mut has_told = false;
        loop {
            if let Some(lock) = Self::try_acquire(home)? {
                return Ok(lock);
            }
            operation.check()?;
            if !has_told && started.elapsed() > NOTICEABLE_WAIT {
                (operation.on_wait)(home);
                has_told = true;
            }
            thread::sleep(POLL);
        }
    }

    /// `None` if another has it.
    pub(super) fn try_acquire(home: &Path) -> io::Result<Option<Self>> {
        let state = home::state(home);
        disk::create_own_folder(&state).map_err(at(&state))?;
        let path = state.join(LOCK_FILE);
        let file = match open_locked(&path) {
            Ok(Some(file)) => file,
            Ok(None) => return Ok(None),
            // The last holder has just removed the folder.
            Err(error) if error.kind() == ErrorKind::NotFound && !state.is_symlink() => {
                return Ok(None);
            }
            Err(error) => {
                let _ = disk::remove_folder_if_empty(&state);
                return Err(at(&path)(error));
            }
        };
        let lock = Self { state, _file: file };
        lock.hide_from_git()?;
        Ok(Some(lock))
    }

    fn hide_from_git(&self) -> io::Result<()> {
        let path = self.state.join(IGNORE_FILE);
        if fs::metadata(&path).is_ok_and(|file| file.len() > 0) {
            return Ok(());
        }
        disk::append(&path, b"*\n").map_err(at(&path))
    }

    fn remove(&self) -> io::Result<()> {
        let mut names = fs::read_dir(&self.state)?
            .flatten()
            .map(|it| it.file_name());
        if names.all(|name| name == LOCK_FILE || name == IGNORE_FILE) {
            disk::remove_file(&self.state.join(IGNORE_FILE))?;
        }
        // It is still locked, so whoever has it open will find that it has lost its name.
        disk::remove_file(&self.state.join(LOCK_FILE))?;
        disk::remove_folder_if_empty(&self.state)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Elsewhere `has_name` cannot tell that a file has been removed.
        if cfg!(unix) {
            let _ = self.remove();
        }
    }
}

/// Opens or makes a file, and locks it. `None` if another has it locked.
pub(super) fn open_locked(path: &Path) -> io::Result<Option<File>> {
    loop {
        let mut options = File::options();
        let options = options.read(true).write(true).create(true).truncate(false);
        let file = options.open(path).or_else(|error| match error.kind() {
            // Another user's file can still be locked.
            ErrorKind::PermissionDenied => File::open(path).map_err(|_| error),
            _ => Err(error),
        })?;
        if !locks::try_lock(&file) {
            return Ok(None);
        }
        // The last holder may have removed or renamed it between our opening and our locking.
        if has_name(&file, path)? {
            return Ok(Some(file));
        }
    }
}

#[cfg(unix)]
fn has_name(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    let open = file.metadata()?;
    let named = disk::optional(fs::metadata(path))?;
    Ok(named.is_some_and(|named| named.dev() == open.dev() && named.ino() == open.ino()))
}

#[cfg(not(unix))]
fn has_name(_: &File, _: &Path) -> io::Result<bool> {
    Ok(true)
}

/// Lets the process hold a lock for each of a tree's thousands of separate scenarios.
pub(super) fn allow_many() {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};

        let mut limit = getrlimit(Resource::Nofile);
        limit.current = limit.maximum;
        // If it fails, the lock that is one too many gives the error.
        let _ = setrlimit(Resource::Nofile, limit);
    }
}
