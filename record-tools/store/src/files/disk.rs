//! Every call that changes the disk, so that a test can make each one fail in turn.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

/// For more files than this, one wait for the whole file system is quicker than one for each.
#[cfg(target_os = "linux")]
const MOST_SYNCED_SINGLY: usize = 64;

const RENAME_PATIENCE: Duration = Duration::from_secs(2);
const RENAME_PAUSE: Duration = Duration::from_millis(50);

/// For `map_err`: the error, with the file that it concerns.
pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

/// `None` if the error says that there is no such file.
pub(super) fn optional<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// A file that is being written.
#[derive(Debug)]
pub(super) struct Output(File);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Err(error) = injected_fault() {
            // A write that fails is often torn.
            self.0.write_all(&bytes[..bytes.len() / 2])?;
            return Err(error);
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Makes a file that must not exist, with the mode and the owner of `model`, if there is one.
pub(super) fn create(path: &Path, model: Option<&Metadata>) -> io::Result<Output> {
    injected_fault()?;
    create_like(path, model).map(Output)
}

#[cfg(unix)]
pub(super) fn create_like(path: &Path, model: Option<&Metadata>) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

    let Some(model) = model else {
        return File::create_new(path);
    };
    // From its first moment it is no more open than its model.
    let mut options = File::options();
    let options = options.write(true).create_new(true).mode(model.mode());
    let file = options.open(path)?;
    make_like(&file, model);
    Ok(file)
}

/// As far as it can: only root may give a file away, and some file systems have no modes.
#[cfg(unix)]
fn make_like(file: &File, model: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    if fchown(file, Some(model.uid()), Some(model.gid())).is_err() {
        let _ = fchown(file, None, Some(model.gid()));
    }
    let _ = file.set_permissions(model.permissions());
}

/// On Windows a file has the rights of its folder.
#[cfg(not(unix))]
pub(super) fn create_like(path: &Path, _: Option<&Metadata>) -> io::Result<File> {
    File::create_new(path)
}

/// Adds to the end of a file, which is made if need be.
pub(super) fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    injected_fault()?;
    let file = File::options().append(true).create(true).open(path)?;
    Output(file).write_all(bytes)
}

/// Makes `to`, which must not exist, with the bytes and the mode of `from`.
pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut source = File::open(from)?;
    let Output(mut copy) = create(to, Some(&source.metadata()?))?;
    injected_fault()?;
    io::copy(&mut source, &mut copy)?;
    Ok(())
}

/// Gives `to` the bytes of `from`. It stays the same file, with all its names.
pub(super) fn overwrite(from: &Path, to: &Path) -> io::Result<()> {
    let mut source = File::open(from)?;
    injected_fault()?;
    io::copy(&mut source, &mut Output(File::create(to)?))?;
    Ok(())
}

pub(super) fn hard_link(from: &Path, to: &Path) -> io::Result<()> {
    injected_fault()?;
    fs::hard_link(from, to)
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    injected_fault()?;
    rename_patiently(from, to)
}

/// On Windows, a file that another program has open may not be replaced. A virus scanner or an
/// indexer lets go of it soon.
pub(super) fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let may_be_open = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let started = Instant::now();
    loop {
        match fs::rename(from, to) {
            Err(error) if cfg!(windows) && may_be_open(&error) => {
                if started.elapsed() > RENAME_PATIENCE {
                    let words = format!("{error}; another program may have it open");
                    return Err(io::Error::new(error.kind(), words));
                }
                thread::sleep(RENAME_PAUSE);
            }
            renamed => return renamed,
        }
    }
}

/// It is no error if the file has gone already.
pub(super) fn remove_file(path: &Path) -> io::Result<()> {
    injected_fault()?;
    optional(fs::remove_file(path))?;
    Ok(())
}

/// It is no error if the folder exists already.
pub(super) fn create_folder(path: &Path) -> io::Result<()> {
    injected_fault()?;
    match fs::create_dir(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        made => made,
    }
}

/// Makes a folder of our own, with the owner and the mode of the one that it is in.
///
/// Otherwise one run as root in a container, or by a colleague, would lock all others out of it.
pub(super) fn create_own_folder(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    create_folder(path)?;
    #[cfg(unix)]
    if let Ok(folder) = File::open(path)
        && let Some(Ok(parent)) = path.parent().map(fs::metadata)
    {
        make_like(&folder, &parent);
    }
    Ok(())
}

/// A folder that holds something is meant to stay.
pub(super) fn remove_folder_if_empty(path: &Path) -> io::Result<()> {
    injected_fault()?;
    let _ = fs::remove_dir(path);
    Ok(())
}

/// Removes a folder of our own, with all that it holds.
pub(super) fn remove_tree(path: &Path) -> io::Result<()> {
    injected_fault()?;
    optional(fs::remove_dir_all(path))?;
    Ok(())
}

/// Waits until these files and folders would outlast a power cut.
pub(super) fn sync(paths: &BTreeSet<PathBuf>) -> io::Result<()> {
    injected_fault()?;
    #[cfg(target_os = "linux")]
    if paths.len() > MOST_SYNCED_SINGLY {
        return sync_file_systems(paths);
    }
    for path in paths {
        if path.is_dir() {
            // Windows, and some file systems, cannot flush a folder.
            let _ = File::open(path).and_then(|folder| folder.sync_all());
        } else {
            // Windows flushes only a file that is open for writing.
            let file = File::options().read(true).write(cfg!(windows)).open(path);
            file.and_then(|file| file.sync_all()).map_err(at(path))?;
        }
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn sync_file_systems(paths: &BTreeSet<PathBuf>) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;

    let mut synced_devices = BTreeSet::new();
    for path in paths {
        if synced_devices.insert(path.metadata()?.dev()) {
            rustix::fs::syncfs(File::open(path)?)?;
        }
    }
    Ok(())
}

#[cfg(not(test))]
fn injected_fault() -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
thread_local! {
    /// How many calls this thread has made, and the numbers of those that are to fail.
    pub(super) static FAULTS: std::cell::RefCell<(usize, std::ops::Range<usize>)> =
        const { std::cell::RefCell::new((0, 0..0)) };
}

#[cfg(test)]
fn injected_fault() -> io::Result<()> {
    FAULTS.with_borrow_mut(|(calls, failing)| {
        let fails = failing.contains(calls);
        *calls += 1;
        if fails {
            return Err(ErrorKind::StorageFull.into());
        }
        Ok(())
    })
}
