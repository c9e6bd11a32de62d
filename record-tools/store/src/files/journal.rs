//! The record of a capture that is still running.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use dacapo_format::answers::{Exchange, HEADER_LINE};
use dacapo_format::steps::{Cells, Ids, StepsFile, is_steps_file};
use dacapo_format::{Interaction, JournalWriter, Reader, Source, WriteError, Writer};

use super::fingerprint::Fingerprint;
use super::transaction::Transaction;
use super::{disk, lock};
use crate::layout::{JOURNAL_FILE, STEPS_FILE, other_form, record_in};
use crate::parts::Expanded;
use crate::{answers, records};

/// `capture.crash.rec`, unbuffered: whatever ends the process, the file has all that was written.
#[derive(Debug)]
pub struct Journal {
    writer: JournalWriter<File>,
    path: PathBuf,
    earlier: Option<PathBuf>,
    /// `capture.crash.answers`, once the application has asked anything.
    answers: Option<File>,
    /// The scenario's record, as it was at the start.
    record: Option<Fingerprint>,
}

impl Journal {
    /// Starts the journal of the scenario in `folder`, unless another capture holds it.
    ///
    /// An earlier journal may be the only copy of a person's work, so it gets another name.
    pub fn create(folder: &Path) -> Result<Self, WriteError> {
        fs::create_dir_all(folder)?;
        let path = folder.join(JOURNAL_FILE);
        let mut file = open(&path)?;
        let mut earlier = None;
        if !is_empty(&file)? {
            let free = free_name(&path)?;
            let earlier_answers = answers::path_of(&path);
            if earlier_answers.exists() {
                disk::rename(&earlier_answers, &answers::path_of(&free))?;
            }
            disk::rename(&path, &free)?;
            earlier = Some(free);
            file = open(&path)?;
        }
        Self::start(file, path, earlier)
    }

    /// Starts a journal in a temporary folder, where the one before is of no more use.
    pub fn create_scratch(folder: &Path) -> Result<Self, WriteError> {
        fs::create_dir_all(folder)?;
        let path = folder.join(JOURNAL_FILE);
        Self::start(open(&path)?, path, None)
    }

    fn start(mut file: File, path: PathBuf, earlier: Option<PathBuf>) -> Result<Self, WriteError> {
        remove_answers(&path)?;
        file.set_len(0)?;
        file.rewind()?;
        Ok(Self {
            writer: JournalWriter::new(file, &Source::default())?,
            record: record_beside(&path),
            path,
            earlier,
            answers: None,
        })
    }

    /// Removes the journal in `folder`, if it has no interaction and no capture holds it.
    pub fn remove_if_empty(folder: &Path) -> io::Result<()> {
        let path = folder.join(JOURNAL_FILE);
        if path.exists()
            && let Some(file) = lock::open_locked(&path)?
            && is_empty(&file)?
        {
            remove(&path)?;
        }
        Ok(())
    }

    /// Where the journal is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the journal that was there before has gone.
    pub fn earlier(&self) -> Option<&Path> {
        self.earlier.as_deref()
    }

    /// Whether somebody has changed the record that this is to replace, since it was started.
    pub fn is_record_edited(&self) -> bool {
        record_beside(&self.path) != self.record
    }

    /// Appends an interaction.
    pub fn write(&mut self, interaction: &Interaction) -> Result<(), WriteError> {
        self.writer.write(interaction)
    }

    /// Appends an exchange to the answers beside the journal.
    pub fn write_exchange(&mut self, exchange: &Exchange) -> io::Result<()> {
        let file = match &mut self.answers {
            Some(file) => file,
            None => {
                let mut file = File::create_new(answers::path_of(&self.path))?;
                writeln!(file, "{HEADER_LINE}")?;
                self.answers.insert(file)
            }
        };
        // In one write, so that a crash leaves no half of it.
        file.write_all(exchange.to_string().as_bytes())
    }

    /// Replaces all the exchanges so far.
    pub fn rewrite_exchanges(&mut self, exchanges: &[Exchange]) -> io::Result<()> {
        let Some(file) = &mut self.answers else {
            return Ok(());
        };
        let mut text = format!("{HEADER_LINE}\n");
        text.extend(exchanges.iter().map(Exchange::to_string));
        file.rewind()?;
        file.write_all(text.as_bytes())?;
        file.set_len(text.len() as u64)
    }

    /// Takes back the last interaction, if that has not been done already.
    pub fn retract(&mut self) -> io::Result<()> {
        self.writer.retract(|file, length| {
            file.set_len(length)?;
            file.seek(SeekFrom::Start(length))?;
            Ok(())
        })
    }

    /// Removes the journal of a capture that is not worth keeping.
    pub fn discard(self) -> io::Result<()> {
        remove(&self.path)
    }

    /// Adds these interactions to a transaction as the record, in the form that it has, and commits it.
    ///
    /// `revise` sees each one on its way. The journal is removed only after the commit. Says
    /// whether an earlier record was replaced. `start` is what the journal starts with: the steps
    /// of its parts become `include` again, and if that is a text, so is the record.
    pub fn seal(
        self,
        start: &Expanded,
        mut transaction: Transaction<'_>,
        mut revise: impl FnMut(&mut Interaction),
    ) -> Result<bool, WriteError> {
        // A rename will not do: the header marks a journal, and every checksum follows from it.
        let mut file = self.writer.into_inner();
        file.rewind()?;
        let reader = Reader::new(&file).map_err(io::Error::other)?;
        let source = reader.source().clone();
        let interactions = reader.map(|read| {
            let mut interaction = read.map_err(io::Error::other)?;
            revise(&mut interaction);
            Ok(interaction)
        });
        let mut record = record_in(self.path.parent().unwrap_or(&self.path));
        let mut interactions: Box<dyn Iterator<Item = io::Result<_>>> = Box::new(interactions);
        if !start.inclusions().is_empty() {
            let whole = start.continued(interactions.collect::<io::Result<_>>()?);
            interactions = Box::new(whole.entries().into_iter().map(Ok));
            if is_steps_file(start.record()) {
                record.set_file_name(STEPS_FILE);
            }
        }
        if is_steps_file(&record) {
            let steps = interactions.collect::<io::Result<Vec<_>>>()?;
            stage_as_text(&mut transaction, &record, &source, &steps)?;
        } else {
            let mut writer = Writer::new(transaction.create(&record)?, &source)?;
            for interaction in interactions {
                writer.write(&interaction?)?;
            }
            transaction.add(writer.finish()?)?;
        }
        let changed = transaction.commit()?;
        // The capture has succeeded, and a journal too many harms nothing.
        let _ = remove(&self.path);
        let mut replaced = changed.iter().filter(|file| file.kept.is_some());
        let other = other_form(&record);
        Ok(replaced.any(|file| file.path == record || Some(&file.path) == other.as_ref()))
    }
}

fn record_beside(journal: &Path) -> Option<Fingerprint> {
    Fingerprint::of_file(&record_in(journal.parent()?)).ok()?
}

/// The lines that the capture has gone on from stay as they were written, and so do the comments.
fn stage_as_text(
    transaction: &mut Transaction<'_>,
    record: &Path,
    source: &Source,
    steps: &[Interaction],
) -> io::Result<()> {
    let cells = records::row()?.map_or(Cells::Kept, Cells::Row);
    // A capture may well be meant to replace a file that cannot be read.
    let earlier = fs::read(record).unwrap_or_default();
    let layout = StepsFile::parse(&earlier, cells).ok();
    // The baseline and the answers are in the transaction already, under these IDs.
    let text = records::encode(record, layout.as_ref(), source, steps, Ids::Pinned)?;
    records::stage_bytes(transaction, record, &text.bytes)
}

/// `capture.crash.1.rec`, or else `capture.crash.2.rec` and so on.
pub(super) fn free_name(journal: &Path) -> io::Result<PathBuf> {
    let mut names = (1..=u32::MAX).map(|it| journal.with_extension(format!("{it}.rec")));
    let free = names.find(|name| name.symlink_metadata().is_err());
    free.ok_or(io::ErrorKind::AlreadyExists.into())
}

/// The bytes of a journal, if there is one that holds anything.
pub(super) fn read_unless_empty(path: &Path) -> io::Result<Option<Vec<u8>>> {
    if !path.is_file() || is_empty(&File::open(path)?)? {
        return Ok(None);
    }
    fs::read(path).map(Some)
}

fn remove(journal: &Path) -> io::Result<()> {
    remove_answers(journal)?;
    disk::remove_file(journal)
}

fn remove_answers(journal: &Path) -> io::Result<()> {
    let path = answers::path_of(journal);
    if path.exists() {
        disk::remove_file(&path)?;
    }
    Ok(())
}

fn open(path: &Path) -> io::Result<File> {
    let file = lock::open_locked(path)?;
    file.ok_or_else(|| io::Error::other("another capture of this scenario is running"))
}

/// A journal that cannot be read is not empty: a person may yet make something of it.
fn is_empty(file: &File) -> io::Result<bool> {
    if file.metadata()?.len() == 0 {
        return Ok(true);
    }
    Ok(matches!(Reader::new(file).and_then(Reader::verify), Ok(0)))
}
