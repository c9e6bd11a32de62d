//! Keeping what a capture replaces, for an application that does not keep it itself.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use super::disk::{at, optional};
use super::new_file::NewFile;
use super::snapshot::Snapshot;
use super::transaction::recover;
use super::{journal, undo};
use crate::layout::{ENV_FILE, JOURNAL_FILE, RECORD_FILE, STEPS_FILE, VERSION_FILE, record_in};
use crate::real_path::plain_path;
use crate::scenario::Scenario;
use crate::scenario_files::ScenarioFiles;

/// A scenario as it was when its capture began.
#[derive(Debug)]
pub struct BeforeCapture {
    record: PathBuf,
    snapshot: Snapshot,
    /// The journal of a capture that had crashed.
    journal: Option<Vec<u8>>,
    /// What an undo would have taken back.
    last_change: Option<PathBuf>,
}

impl BeforeCapture {
    /// Reads the scenario in `folder`, which need not exist.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let record = plain_path(&record_in(folder));
        recover(&record)?;
        Ok(Self {
            snapshot: Snapshot::take(&record, files_of(&record)?)?,
            journal: journal::read_unless_empty(&record.with_file_name(JOURNAL_FILE))?,
            last_change: undo::last_change_of(&record)?,
            record,
        })
    }

    /// Keeps whatever has been replaced with no copy, and gives a remark on each thing kept.
    pub fn keep_replaced(self) -> io::Result<Vec<String>> {
        let mut remarks = Vec::new();
        let is_kept = undo::last_change_of(&self.record)? != self.last_change;
        // Such an application knows no text, so a change to one is a person's.
        let binary = self.record.with_file_name(RECORD_FILE);
        if !is_kept && self.snapshot.has_changed(&binary)? {
            self.snapshot.shelve(files_of(&self.record)?, "a capture")?;
            remarks.push("`mkodt --undo` takes this capture back".to_owned());
        }
        if let Some(bytes) = &self.journal
            && !self.has_journal(bytes)?
        {
            let free = journal::free_name(&self.record.with_file_name(JOURNAL_FILE))?;
            NewFile::replace(&free, bytes)?;
            remarks.push(format!("the earlier journal is now {}", free.display()));
        }
        Ok(remarks)
    }

    /// Whether the journal is still there, under any name. Its capture may have gone on.
    fn has_journal(&self, bytes: &[u8]) -> io::Result<bool> {
        let mut files = children(self.record.parent().unwrap_or(&self.record))?;
        files.retain(|file| file.is_file());
        let is_it = |file| fs::read(file).is_ok_and(|found| found.starts_with(bytes));
        Ok(files.iter().any(is_it))
    }
}

/// The record, its side files and its baselines.
fn files_of(record: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let names = [RECORD_FILE, STEPS_FILE, ENV_FILE, VERSION_FILE];
    let mut files = BTreeSet::from(names.map(|name| record.with_file_name(name)));
    if let Some(stem) = Scenario::baselines_of(record)
        && let Some(folder) = stem.parent()
    {
        let own = ScenarioFiles::of(iter::once(record.to_owned()));
        let baselines = children(folder)?.into_iter();
        files.extend(baselines.filter(|file| own.contains(file) && file.is_file()));
    }
    Ok(files)
}

fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let listing = optional(fs::read_dir(folder)).map_err(at(folder))?;
    let entries = listing.into_iter().flatten();
    entries.map(|entry| Ok(entry?.path())).collect()
}
