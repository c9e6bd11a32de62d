//! The record of a capture that is still running.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::frames::Kind;
use super::writer::Mark;
use crate::{Interaction, JOURNAL_FILE, NewFile, RECORD_FILE, Reader, Source, WriteError, Writer};

/// `capture.crash.rec`, unbuffered: whatever ends the process, the file has all that was written.
#[derive(Debug)]
pub struct Journal {
    writer: Writer<File>,
    last: Option<Mark>,
    path: PathBuf,
}

impl Journal {
    /// Starts the journal of the scenario in `folder`, unless another capture holds it.
    pub fn create(folder: &Path) -> Result<Self, WriteError> {
        fs::create_dir_all(folder)?;
        let path = folder.join(JOURNAL_FILE);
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
            writer: Writer::of_kind(Kind::Journal, file, &Source::default())?,
            last: None,
            path,
        })
    }

    /// Where the journal is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends an interaction.
    pub fn write(&mut self, interaction: &Interaction) -> Result<(), WriteError> {
        self.last = Some(self.writer.write_marked(interaction)?);
        Ok(())
    }

    /// Takes back the last interaction, if that has not been done already.
    pub fn retract(&mut self) -> io::Result<()> {
        if let Some(mark) = self.last.take() {
            self.writer.output.set_len(mark.offset)?;
            self.writer.output.seek(SeekFrom::Start(mark.offset))?;
            self.writer.go_back(mark);
        }
        Ok(())
    }

    /// Replaces `capture.rec` with these interactions, and removes the journal.
    pub fn seal(self) -> Result<(), WriteError> {
        let mut file = self.writer.output;
        file.rewind()?;
        let reader = Reader::new(file).map_err(io::Error::other)?;
        let record = NewFile::create(&self.path.with_file_name(RECORD_FILE))?;
        let mut writer = Writer::new(record, reader.source())?;
        for interaction in reader {
            writer.write(&interaction.map_err(io::Error::other)?)?;
        }
        writer.finish()?.commit()?;
        Ok(fs::remove_file(self.path)?)
    }
}
