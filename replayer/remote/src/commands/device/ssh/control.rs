//! A place for the socket through which several `ssh` share one connection.

use std::path::{Path, PathBuf};
use std::{env, io};

use tempfile::TempDir;

/// A socket's path has 104 bytes on macOS. Our names take 23, and `ssh` adds 17 while it binds.
const LONGEST_PARENT: usize = 60;
const SHORT_PARENT: &str = "/tmp";

/// The `ssh` of Windows cannot share a connection, and a user may ask that none be shared.
pub(super) fn is_possible(options: &[String]) -> bool {
    let forbids = |option: &String| {
        let words = option.split(['=', ' ']).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).eq(["controlpath", "none"])
    };
    cfg!(unix) && !options.iter().any(forbids)
}

/// A folder that only this user can enter. It is removed with this value.
pub(super) struct ControlFolder(TempDir);

impl ControlFolder {
    pub(super) fn create() -> io::Result<Self> {
        let mut parent = std::path::absolute(env::temp_dir())?;
        if cfg!(unix) && !suits_socket(&parent) {
            parent = SHORT_PARENT.into();
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        builder.prefix("dacapo-").tempdir_in(parent).map(Self)
    }

    pub(super) fn socket(&self) -> PathBuf {
        self.0.path().join("control")
    }
}

/// In a socket's path, `ssh` expands what follows a `%` or a `$`.
fn suits_socket(parent: &Path) -> bool {
    let text = parent.as_os_str().as_encoded_bytes();
    text.len() <= LONGEST_PARENT && !text.contains(&b'%') && !text.contains(&b'$')
}
