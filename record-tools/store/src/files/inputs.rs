//! Putting back the test data that a replay has changed.
//!
//! A record may open a file from a `read` folder, and then press Save. So each such file is copied
//! to `.dacapo` before the replay. Tests that run at once share that copy, each with a shared lock
//! on it: one that made its own might copy what another had just saved, and put that back.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use dacapo_format::{Datum, Interaction, Reader};

use super::disk::{self, optional};
use super::fingerprint::Fingerprint;
use super::lock::{self, Lock};
use super::operation::Operation;
use super::transaction::Transaction;
use super::{home, manifest};
use crate::folders::{Access, Folders};
use crate::layout::{GUARDED_VARIABLE, INPUT_VARIABLE, RECORD_FILE};
use crate::scenario::Scenario;

/// The folder in `.dacapo` for what a replay had saved, or a person while it ran.
const OVERWRITTEN_SHELF: &str = "overwritten";
/// A larger file would take too long to copy for each replay. It is only watched.
const LARGEST_COPIED: u64 = 256 << 20;

/// The files that a record opens from its `read` folders, as they were before its replay.
#[derive(Debug, Default)]
#[must_use = "call `put_back` after the replay"]
pub struct InputGuard {
    /// The scenario's own, whose home holds the copies.
    record: PathBuf,
    /// The stored paths that have been looked at.
    seen: BTreeSet<String>,
    inputs: Vec<Input>,
    warnings: Vec<String>,
}

#[derive(Debug)]
struct Input {
    path: PathBuf,
    /// For the lack of a copy: the file's length and time.
    stamp: Option<(u64, SystemTime)>,
    copy: io::Result<SharedCopy>,
}

#[derive(Debug)]
struct SharedCopy {
    path: PathBuf,
    /// It has a shared lock.
    file: File,
}

impl InputGuard {
    /// Copies what `record` opens, as a record of the scenario in `folder`.
    ///
    /// `lookup` gives a variable's value. A record that cannot be read is left to its replay.
    pub fn new(record: &Path, folder: &Path, lookup: impl Fn(&str) -> Option<String>) -> Self {
        let mut guard = Self::default();
        if !may_name_files(record).unwrap_or(false) {
            return guard;
        }
        let Ok(folders) = Folders::read(folder, lookup) else {
            return guard;
        };
        if let Ok(mut reader) = Reader::open(record) {
            let mut interaction = Interaction::default();
            while reader.read_into(&mut interaction).unwrap_or(false) {
                if let Some(stored) = stored_path(&interaction) {
                    guard.watch(stored, folder, &folders);
                }
            }
        }
        guard
    }

    /// The same within the application, for the folders that `mkodt` does not guard.
    ///
    /// `mkodt` is the better guard, as it outlives a crash, but it lacks a script's variables.
    pub fn in_application(record: &Path, scenario: &Scenario) -> Self {
        let mut read_only = scenario.folders.read_only();
        if read_only.all(|variable| unguarded_value(scenario, variable).is_none()) {
            return Self::default();
        }
        Self::new(record, scenario.folder(), |variable| {
            unguarded_value(scenario, variable)
        })
    }

    /// Copies what an interaction is about to open, in an application that follows no record.
    pub fn add(&mut self, interaction: &Interaction, scenario: &Scenario) {
        let lookup = |variable: &str| unguarded_value(scenario, variable);
        if let Some(stored) = stored_path(interaction)
            && let Ok(folders) = Folders::read(scenario.folder(), lookup)
        {
            self.watch(stored, scenario.folder(), &folders);
        }
    }

    /// Copies the file with this stored path, if it may only be read.
    fn watch(&mut self, stored: &str, folder: &Path, folders: &Folders) {
        if self.seen.insert(stored.to_owned())
            && let Ok(path) = folders.resolve(stored, Access::Read)
            && path.is_file()
            && folders.store(&path, Access::Write).is_err()
        {
            self.record = folder.join(RECORD_FILE);
            let stamp = stamp_of(&path);
            let copy = self.share_copy(&path);
            self.inputs.push(Input { path, stamp, copy });
        }
    }

    fn share_copy(&mut self, input: &Path) -> io::Result<SharedCopy> {
        if fs::metadata(input)?.len() > LARGEST_COPIED {
            let reason = format!("it has over {} MiB", LARGEST_COPIED >> 20);
            return Err(io::Error::other(reason));
        }
        let home = home::existing(&self.record);
        let _lock = Lock::acquire(&home, &Operation::unkept())?;
        let mut name = Fingerprint::EMPTY;
        name.add(manifest::escape(input).as_bytes());
        let path = home::state(&home).join(format!("input-{name}"));

        if let Some(file) = optional(open_to_lock(&path))? {
            if is_in_use(&file) {
                return Ok(SharedCopy::hold(path, file));
            }
            drop(file);
            self.set_aside(&path, input)?;
        }
        // A copy that was cut short must never be taken for the file as it was.
        let partial = path.with_extension("partial");
        disk::remove_file(&partial)?;
        if let Err(error) = disk::copy(input, &partial) {
            let _ = disk::remove_file(&partial);
            return Err(error);
        }
        disk::rename(&partial, &path)?;
        let file = open_to_lock(&path)?;
        Ok(SharedCopy::hold(path, file))
    }

    /// A killed run has left its copy. Either it or a person may have changed the file since.
    fn set_aside(&mut self, copy: &Path, input: &Path) -> io::Result<()> {
        if are_equal(copy, input)? {
            return Ok(());
        }
        // Named by its content, so that a second kill does not replace the copy from the first.
        let content = Fingerprint::of_file(copy)?.unwrap_or(Fingerprint::EMPTY);
        let aside = copy.with_extension(format!("before-{content}"));
        disk::rename(copy, &aside)?;
        self.warnings.push(format!(
            "{} is not as it was before a replay that was killed; the earlier file is {}",
            input.display(),
            aside.display()
        ));
        Ok(())
    }

    /// Restores each file that has changed, and gives a warning for it.
    pub fn put_back(mut self) -> Vec<String> {
        for Input { path, stamp, copy } in self.inputs {
            let remedy = match copy {
                Ok(copy) => {
                    let remedy = copy.put_back(&path, &self.record);
                    // After an error the copy is the only one of the file as it was.
                    if remedy.is_ok() {
                        let _ = copy.release(&self.record);
                    }
                    remedy.unwrap_or_else(Some)
                }
                Err(_) if stamp_of(&path) == stamp => None,
                Err(error) => Some(format!("There is no copy to put back: {error}")),
            };
            if let Some(remedy) = remedy {
                self.warnings.push(format!(
                    "{} was changed during the replay, but is in a `read` folder. {remedy}",
                    path.display()
                ));
            }
        }
        self.warnings
    }
}

impl SharedCopy {
    fn hold(path: PathBuf, file: File) -> Self {
        // A file system that has no locks is used all the same.
        let _ = file.lock_shared();
        Self { path, file }
    }

    /// Says what it did, if the file had changed, or what it could not do.
    fn put_back(&self, input: &Path, record: &Path) -> Result<Option<String>, String> {
        if are_equal(&self.path, input).unwrap_or(false) {
            return Ok(None);
        }
        match self.restore(input, record) {
            Ok(None) => Ok(Some("It has been put back.".to_owned())),
            Ok(Some(kept)) => Ok(Some(format!(
                "It has been put back, and the changed file is {}",
                kept.display()
            ))),
            Err(error) => Err(format!(
                "It cannot be put back ({error}); the earlier file is {}",
                self.path.display()
            )),
        }
    }

    /// Gives the place of the changed file.
    fn restore(&self, input: &Path, record: &Path) -> io::Result<Option<PathBuf>> {
        let operation = Operation::new("putting back an input", Some(OVERWRITTEN_SHELF));
        let mut transaction = Transaction::begin(&operation, &[record])?;
        transaction.copy(&self.path, input)?;
        Ok(transaction.commit()?.pop().and_then(|file| file.kept))
    }

    /// The last to use the copy removes it.
    fn release(self, record: &Path) -> io::Result<()> {
        let _lock = Lock::acquire(&home::existing(record), &Operation::unkept())?;
        let _ = self.file.unlock();
        if !is_in_use(&self.file) {
            disk::remove_file(&self.path)?;
        }
        Ok(())
    }
}

/// Whether another replay holds this copy.
fn is_in_use(copy: &File) -> bool {
    let is_free = lock::try_lock(copy);
    if is_free {
        let _ = copy.unlock();
    }
    !is_free
}

/// NFS locks only a file that is open for writing, but the copy of a read-only file cannot be.
fn open_to_lock(copy: &Path) -> io::Result<File> {
    let for_writing = File::options().read(true).write(true).open(copy);
    for_writing.or_else(|_| File::open(copy))
}

/// Whether the bytes of a record hold `${`. Few do, and this is far quicker than decoding them.
fn may_name_files(record: &Path) -> io::Result<bool> {
    // A pipe can be read only once.
    if !record.is_file() {
        return Ok(false);
    }
    let mut bytes = BufReader::new(File::open(record)?);
    while bytes.skip_until(b'$')? > 0 {
        if bytes.fill_buf()?.starts_with(b"{") {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Only the first datum can be a path.
fn stored_path(interaction: &Interaction) -> Option<&str> {
    let text = interaction.arguments().first().and_then(Datum::text)?;
    text.starts_with("${").then_some(text)
}

/// A variable's value, unless that is the folder that `mkodt` guards.
fn unguarded_value(scenario: &Scenario, variable: &str) -> Option<String> {
    let variables = scenario.variables();
    let value = variables.get(variable)?;
    let is_guarded = variable == INPUT_VARIABLE && variables.get(GUARDED_VARIABLE) == Some(value);
    (!is_guarded).then(|| value.clone())
}

fn stamp_of(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

fn are_equal(one: &Path, other: &Path) -> io::Result<bool> {
    let mut one = BufReader::new(File::open(one)?);
    let mut other = BufReader::new(File::open(other)?);
    loop {
        let these = one.fill_buf()?;
        let those = other.fill_buf()?;
        let length = these.len().min(those.len());
        if length == 0 || these[..length] != those[..length] {
            return Ok(these.is_empty() && those.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}
