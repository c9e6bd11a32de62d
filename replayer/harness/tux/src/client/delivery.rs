//! The files of a user test, as they come from the server.

use std::fs::File;
use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use dacapo_remote::tux::is_file_name;
use tempfile::TempDir;

/// A new private folder, which is removed when this is dropped. So a file replaces nothing, and no
/// link can be there to lead it elsewhere.
pub(super) struct ReceivedFiles(io::Result<TempDir>);

impl ReceivedFiles {
    pub(super) fn new() -> Self {
        Self(tempfile::Builder::new().prefix("tux-files-").tempdir())
    }

    /// The first error is kept for [`finish`](Self::finish).
    pub(super) fn append(&mut self, name: &str, data: &str) {
        if let Ok(folder) = &self.0
            && let Err(error) = append(folder, name, data)
        {
            self.0 = Err(io::Error::other(format!("{name:?}: {error}")));
        }
    }

    pub(super) fn finish(self) -> Result<TempDir, String> {
        self.0
            .map_err(|error| format!("cannot take the test's files: {error}"))
    }
}

fn append(folder: &TempDir, name: &str, data: &str) -> io::Result<()> {
    if !is_file_name(name) {
        return Err(io::Error::other("that is no plain name of a file"));
    }
    let bytes = BASE64_STANDARD.decode(data).map_err(io::Error::other)?;
    let mut options = File::options();
    options.append(true).create(true);
    // A support file may be a program that the module starts.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    options.open(folder.path().join(name))?.write_all(&bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_joined_from_its_chunks_and_none_is_written_outside_the_folder() {
        let mut delivery = ReceivedFiles::new();
        delivery.append("a.txt", "b25l");
        delivery.append("a.txt", "dHdv");
        let folder = delivery.finish().unwrap();
        assert_eq!(
            std::fs::read(folder.path().join("a.txt")).unwrap(),
            b"onetwo"
        );

        let outside = folder.path().join("outside");
        let sibling = folder.path().file_name().unwrap().display();
        for name in [
            outside.display().to_string(),
            format!("../{sibling}/outside"),
        ] {
            let mut delivery = ReceivedFiles::new();
            delivery.append(&name, "b25l");
            assert!(delivery.finish().unwrap_err().contains("no plain name"));
            assert!(!outside.exists());
        }
    }
}
