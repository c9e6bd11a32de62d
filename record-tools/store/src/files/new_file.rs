//! Replacing one file so that, whatever happens, it is either the old one or the whole new one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{PathPersistError, TempPath};

use super::destination::{self, Destination};
use super::disk;
use super::held_signals::HeldSignals;

/// A file that takes its name only when it is whole. Dropped, it leaves nothing.
///
/// A link is followed, and a file that is replaced passes on its mode and its owner. A pipe or a
/// device is written to, and never replaced. Ctrl-C waits until the file is committed or dropped.
#[derive(Debug)]
pub struct NewFile {
    file: BufWriter<File>,
    /// `None` for a stream.
    rename: Option<Rename>,
}

#[derive(Debug)]
struct Rename {
    from: TempPath,
    to: PathBuf,
    /// Last, so that it is dropped when the temporary file has gone.
    _signals: HeldSignals,
}

impl NewFile {
    /// Starts a file that will replace `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        if Self::is_stream(path) {
            return Ok(Self {
                file: BufWriter::new(File::options().append(true).open(path)?),
                rename: None,
            });
        }
        let destination = Destination::of(path)?;
        let model = destination.existing.as_ref();
        let signals = HeldSignals::new();
        let temporary = tempfile::Builder::new()
            .prefix(".dacapo-")
            .suffix(".tmp")
            .make_in(destination.folder(), |path| disk::create_like(path, model))?;
        let (file, from) = temporary.into_parts();
        Ok(Self {
            file: BufWriter::new(file),
            rename: Some(Rename {
                from,
                to: destination.real,
                _signals: signals,
            }),
        })
    }

    /// Whether the path names a pipe, a device or the like of `/dev/stdout`.
    ///
    /// What is written there cannot be replaced later, so it should be written once.
    pub fn is_stream(path: &Path) -> bool {
        destination::is_stream(path)
    }

    /// Replaces `path` with `bytes`, making its folder if need be.
    pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// Makes `path` with `bytes`. It is an error if there is such a file.
    pub fn add(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        file.finish(|from, to| from.persist_noclobber(to))
    }

    /// Puts the bytes on disk, then gives the file its name.
    pub fn commit(self) -> io::Result<()> {
        self.finish(|from, to| match from.persist(&to) {
            // Another program may have the old file open for a moment.
            Err(failed) if cfg!(windows) => {
                let renamed = super::disk::rename_patiently(&failed.path, &to);
                renamed.map_err(|error| PathPersistError { error, ..failed })
            }
            persisted => persisted,
        })
    }

    fn finish(
        self,
        persist: fn(TempPath, PathBuf) -> Result<(), PathPersistError>,
    ) -> io::Result<()> {
        let file = self.file.into_inner()?;
        if let Some(rename) = self.rename {
            file.sync_all()?;
            persist(rename.from, rename.to).map_err(|failed| failed.error)?;
        }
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
