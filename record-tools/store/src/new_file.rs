//! Replacing a file so that, whatever happens, it is either the old one or the whole new one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

/// A file that takes its name only when it is whole. Dropped, it leaves nothing.
#[derive(Debug)]
pub struct NewFile {
    file: BufWriter<NamedTempFile>,
    destination: PathBuf,
}

/// A file that is whole, and does not have its name yet.
#[derive(Debug)]
pub(crate) struct ClosedFile {
    pub(crate) temporary: TempPath,
    pub(crate) destination: PathBuf,
}

impl NewFile {
    /// Starts a file that will replace `destination`.
    pub fn create(destination: &Path) -> io::Result<Self> {
        // A rename is atomic only within one file system, so it starts beside its destination.
        let folder = destination.parent().unwrap_or(Path::new("."));
        // Made as any file is, since tempfile's own could be read by their owner alone.
        let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        Ok(Self {
            file: BufWriter::new(file),
            destination: destination.to_owned(),
        })
    }

    /// Replaces `destination` with `bytes`, making its folder if need be.
    pub fn replace(destination: &Path, bytes: &[u8]) -> io::Result<()> {
        if let Some(folder) = destination.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut file = Self::create(destination)?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// Closes the file without waiting for the disk.
    pub(crate) fn close(self) -> io::Result<ClosedFile> {
        Ok(ClosedFile {
            temporary: self.file.into_inner()?.into_temp_path(),
            destination: self.destination,
        })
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
