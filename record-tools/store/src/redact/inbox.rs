//! How a process learns the secrets of its children, such as one that a test's script exports.
//!
//! A child sends each secret as a line of JSON before it can print it. So a parent that looks into
//! the inbox after it has read some output, and before it masks that, misses none.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use tempfile::TempPath;

use super::known::{INBOX_VARIABLE, learn};

/// Where child processes send their secrets. It is removed when this is dropped.
///
/// On Linux it is a named pipe, so that no secret is on a disk even if this process is killed.
/// Elsewhere it is a file that only its owner can read.
#[derive(Debug)]
pub struct Inbox {
    file: File,
    path: TempPath,
    /// The start of a line whose end has not come.
    unfinished: Mutex<Vec<u8>>,
}

impl Inbox {
    /// Makes an inbox at a path that is free.
    pub fn create(path: PathBuf) -> io::Result<Self> {
        // Some file systems have no pipes.
        let file = create_pipe(&path).or_else(|_| create_private_file(&path))?;
        Ok(Self {
            file,
            path: TempPath::try_from_path(path)?,
            unfinished: Mutex::default(),
        })
    }

    /// Tells a program, and all that it starts, of this inbox.
    pub fn give_to(&self, command: &mut Command) {
        command.env(INBOX_VARIABLE, &self.path);
    }

    /// Learns the secrets that have come. It does not wait.
    pub fn receive(&self) {
        let lock = self.unfinished.lock();
        let mut bytes = lock.unwrap_or_else(PoisonError::into_inner);
        // A pipe that has been emptied gives an error, and what was read until then is kept.
        let _ = (&self.file).read_to_end(&mut bytes);
        let Some(last_line_feed) = bytes.iter().rposition(|byte| *byte == b'\n') else {
            return;
        };
        for line in bytes[..last_line_feed].split(|byte| *byte == b'\n') {
            if let Ok((variable, value)) = serde_json::from_slice::<(String, String)>(line) {
                learn(&variable, &value);
            }
        }
        bytes.drain(..=last_line_feed);
    }
}

#[cfg(target_os = "linux")]
fn create_pipe(path: &Path) -> io::Result<File> {
    use rustix::fs::{CWD, Mode, OFlags, mkfifoat, open};

    mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR)?;
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    Ok(open(path, flags, Mode::empty())?.into())
}

#[cfg(not(target_os = "linux"))]
fn create_pipe(_: &Path) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)
}
