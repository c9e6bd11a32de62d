//! How a process learns the secrets of its children, such as one that a test's script exports.
//!
//! A child sends each secret as a line of JSON before it can print it. So a parent that looks into
//! the inbox after it has read some output, and before it masks that, misses none.
//! A shell cannot write JSON, and sends `NAME=value`, with a NUL for each line feed.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use tempfile::TempPath;

use super::forms::decode;
use super::known::{INBOX_VARIABLE, learn};
use super::matcher::PREFIX;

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

    /// A command by which a POSIX shell sends the secrets among its variables, and changes nothing.
    pub fn shell_command() -> String {
        // Any word that `set` prints may pass for a name, so each is checked before `eval` has it.
        // The inbox is opened to be read too, or a pipe whose reader was killed would block.
        format!(
            r#"case $(set) in *{PREFIX}*) (
  set +eux -f; unset IFS
  [ -e "${INBOX_VARIABLE}" ] && for dacapo_word in $(set); do
    dacapo_name=${{dacapo_word%%=*}}
    case $dacapo_name in
      *[!A-Za-z0-9_]*) ;;
      {PREFIX}*)
        eval "dacapo_value=\$$dacapo_name"
        echo
        printf '%s=%s' "$dacapo_name" "$dacapo_value" | command -p tr '\n' '\000'
        echo ;;
    esac
  done 3<>"${INBOX_VARIABLE}" >>"${INBOX_VARIABLE}"
) ;; esac"#
        )
    }

    /// The variable that gives a program the path of its inbox.
    pub const VARIABLE: &str = INBOX_VARIABLE;

    /// Learns the secret in a line of another machine's inbox, if it holds one.
    pub fn receive_line(line: &[u8]) {
        if let Some((variable, value)) = parse(line) {
            learn(&variable, &value);
        }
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
            Self::receive_line(line);
        }
        bytes.drain(..=last_line_feed);
    }
}

/// The variable and its value.
fn parse(line: &[u8]) -> Option<(String, String)> {
    if !line.starts_with(PREFIX.as_bytes()) {
        return serde_json::from_slice(line).ok();
    }
    let assignment = decode(line);
    let (variable, value) = assignment.split_once('=')?;
    // A name that `set` printed within some other text has no value.
    if value.is_empty() {
        return None;
    }
    Some((variable.to_owned(), value.replace('\0', "\n")))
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
