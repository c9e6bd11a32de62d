//! The names of a scenario's files, and safe ways to read and replace files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::{NamedTempFile, TempPath};

/// The interactions.
pub const RECORD_FILE: &str = "capture.rec";
/// The interactions of a capture that is running, or that ended badly.
pub const JOURNAL_FILE: &str = "capture.crash.rec";
/// The authorised folders.
pub const ENV_FILE: &str = "capture.env";
/// The format version and the component levels.
pub const VERSION_FILE: &str = "capture.ver";

/// UTF-8 from a stream of UTF-8, or of UTF-16 with a byte-order mark.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .utf8_passthru(true)
        .build(bytes)
}

/// Reads a file of UTF-8, or of UTF-16 with a byte-order mark. Every line end becomes a line feed.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(io::read_to_string(decoded(File::open(path)?))?
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

/// The text of a file that need not exist.
pub(crate) fn read_optional(path: &Path) -> io::Result<Option<String>> {
    match read_text(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// The trimmed lines that are neither blank nor comments, with their numbers.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// A file that takes its name only when it is whole. Dropped, it leaves nothing.
#[derive(Debug)]
pub struct NewFile {
    file: BufWriter<NamedTempFile>,
    destination: PathBuf,
}

impl NewFile {
    /// Starts a file that will replace `destination`.
    pub fn create(destination: &Path) -> io::Result<Self> {
        let folder = destination.parent().unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        Ok(Self {
            file: BufWriter::new(file),
            destination: destination.to_owned(),
        })
    }

    /// Replaces `destination` with `bytes`, making its folder if need be.
    pub fn replace(destination: &Path, bytes: &[u8]) -> io::Result<()> {
        destination.parent().map(fs::create_dir_all).transpose()?;
        let mut file = Self::create(destination)?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// Closes the file without waiting for the disk. Gives its temporary name, and the one that it is to take.
    pub(crate) fn close(self) -> io::Result<(TempPath, PathBuf)> {
        Ok((self.file.into_inner()?.into_temp_path(), self.destination))
    }

    /// Puts the bytes on disk, then gives the file its name.
    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(self.destination)?;
        Ok(())
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
