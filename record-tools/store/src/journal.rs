//! The record of a capture that is still running.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use dacapo_format::{Interaction, JournalWriter, Reader, Source, WriteError, Writer};

use crate::layout::{JOURNAL_FILE, RECORD_FILE};
use crate::new_file::NewFile;

/// `capture.crash.rec`, unbuffered: whatever ends the process, the file has all that was written.
#[derive(Debug)]
pub struct Journal {
    writer: JournalWriter<File>,
    path: PathBuf,
}

impl Journal {
    /// Starts the journal of the scenario in `folder`, unless another capture holds it.
    pub fn create(folder: &Path) -> Result<Self, WriteError> {
        fs::create_dir_all(folder)?;
        let path = folder.join(JOURNAL_FILE);
        // It is emptied only once it is locked, as until then it may be another capture's.
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                io::Error::other("another capture of this scenario is running")
            }
            TryLockError::Error(error) => error,
        })?;
        file.set_len(0)?;
        Ok(Self {
            writer: JournalWriter::new(file, &Source::default())?,
            path,
        })
    }

    /// Where the journal is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends an interaction.
    pub fn write(&mut self, interaction: &Interaction) -> Result<(), WriteError> {
        self.writer.write(interaction)
    }

    /// Takes back the last interaction, if that has not been done already.
    pub fn retract(&mut self) -> io::Result<()> {
        self.writer.retract(|file, length| {
            file.set_len(length)?;
            file.seek(SeekFrom::Start(length))?;
            Ok(())
        })
    }

    /// Replaces `capture.rec` with these interactions, and removes the journal.
    pub fn seal(self) -> Result<(), WriteError> {
        // A rename will not do: the header marks a journal, and every checksum follows from it.
        let mut file = self.writer.into_inner();
        file.rewind()?;
        let reader = Reader::new(file).map_err(io::Error::other)?;
        let record = NewFile::create(&self.path.with_file_name(RECORD_FILE))?;
        let mut writer = Writer::new(record, reader.source())?;
        for interaction in reader {
            writer.write(&interaction.map_err(io::Error::other)?)?;
        }
        writer.finish()?.commit()?;
        fs::remove_file(self.path)?;
        Ok(())
    }
}
