//! The steps from a transaction's temporary files to its commit, in the order that makes it safe.
//!
//! An error at any step only returns: each [`Pending`] rolls its home back as it is dropped.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::disk::{self, at};
use super::fingerprint::Fingerprint;
use super::manifest::{Entry, Manifest};
use super::operation::Operation;
use super::pending::Pending;
use super::{home, shelf};

/// What a transaction does in one home.
pub(super) struct Part {
    pub(super) pending: Pending,
    manifest: Manifest,
    /// One for each entry of the manifest.
    replacements: Vec<Replacement>,
    /// Where the old files are, once it is committed.
    shelved: Option<PathBuf>,
    /// The shelf, if this is the first of its operation there.
    grown_shelf: Option<PathBuf>,
}

/// A file that is ready to take another's place.
pub(super) struct Replacement {
    /// As the caller gave it.
    pub(super) path: PathBuf,
    pub(super) destination: Destination,
    /// `None` if the file is to be removed.
    pub(super) temporary: Option<PathBuf>,
}

/// A file that a transaction has made, replaced or removed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChangedFile {
    /// As the caller gave it.
    pub path: PathBuf,
    /// Where its old version is, if there was one and the operation keeps them.
    pub kept: Option<PathBuf>,
}

pub(super) fn commit(parts: Vec<Part>, operation: &Operation) -> io::Result<Vec<ChangedFile>> {
    let (mut parts, _still_locked): (Vec<Part>, Vec<Part>) = parts
        .into_iter()
        .partition(|part| !part.replacements.is_empty());
    // One rename is whole by itself, so only the new bytes need to be on disk before it.
    let files: usize = parts.iter().map(|part| part.replacements.len()).sum();
    let needs_rollback = files != 1;

    let mut written = BTreeSet::new();
    for part in &parts {
        written.extend(part.pending.prepare(&part.manifest)?);
        let replacements = part.replacements.iter();
        written.extend(replacements.filter_map(|it| it.temporary.clone()));
        if needs_rollback {
            written.insert(part.pending.draft());
        }
    }
    disk::sync(&written)?;
    operation.check()?;

    let mut armed = BTreeSet::new();
    for part in &parts {
        part.pending.arm()?;
        armed.extend(part.pending.folder.ancestors().take(3).map(Path::to_owned));
    }
    if needs_rollback {
        disk::sync(&armed)?;
    }

    let mut replaced = BTreeSet::new();
    for part in &parts {
        part.replace_files(&mut replaced)?;
    }
    if needs_rollback {
        disk::sync(&replaced)?;
    }

    close_all(&mut parts, operation)?;
    if needs_rollback {
        // The files have changed, so no error from here on may say that they have not.
        armed.retain(|folder| folder.exists());
        let _ = disk::sync(&armed);
    }
    Ok(parts.into_iter().flat_map(Part::finish).collect())
}

/// Commits each part. If one cannot be, those before it are opened again, to be rolled back.
fn close_all(parts: &mut [Part], operation: &Operation) -> io::Result<()> {
    for index in 0..parts.len() {
        if let Err(error) = parts[index].close(operation) {
            for closed in &parts[..index] {
                closed.reopen()?;
            }
            return Err(error);
        }
    }
    Ok(())
}

impl Part {
    pub(super) fn new(pending: Pending, operation: &Operation) -> Self {
        Self {
            pending,
            manifest: Manifest {
                description: operation.description.clone(),
                entries: Vec::new(),
            },
            replacements: Vec::new(),
            shelved: None,
            grown_shelf: None,
        }
    }

    /// `path` is as the manifest is to have it.
    pub(super) fn add(
        &mut self,
        path: PathBuf,
        old: Option<Fingerprint>,
        new: Option<Fingerprint>,
        replacement: Replacement,
    ) {
        self.manifest.entries.push(Entry {
            number: self.replacements.len(),
            old,
            new,
            path,
        });
        self.replacements.push(replacement);
    }

    /// Adds to `touched` what must reach the disk.
    fn replace_files(&self, touched: &mut BTreeSet<PathBuf>) -> io::Result<()> {
        for replacement in &self.replacements {
            let real = &replacement.destination.real;
            let done = match &replacement.temporary {
                None => disk::remove_file(real),
                Some(temporary) => disk::rename(temporary, real),
            };
            done.map_err(at(&replacement.path))?;
            touched.insert(replacement.destination.folder().to_owned());
        }
        Ok(())
    }

    /// Commits it, with one rename.
    fn close(&mut self, operation: &Operation) -> io::Result<()> {
        let Some(shelf) = operation.shelf_in(&home::state(&self.pending.home)) else {
            return self.pending.disarm();
        };
        let folder = shelf::folder_of(operation, &shelf)?;
        if !folder.exists() {
            self.pending.create_folders(&folder).map_err(at(&folder))?;
            self.grown_shelf = Some(shelf);
        }
        let shelved = folder.join(operation.next_number().to_string());
        disk::rename(&self.pending.folder, &shelved).map_err(at(&shelved))?;
        self.shelved = Some(shelved);
        Ok(())
    }

    fn reopen(&self) -> io::Result<()> {
        match &self.shelved {
            Some(shelved) => disk::rename(shelved, &self.pending.folder),
            None => self.pending.arm(),
        }
    }

    /// Tidies up after a commit, and says what has changed.
    fn finish(self) -> Vec<ChangedFile> {
        if let Some(shelved) = &self.shelved {
            let _ = self.pending.sweep(shelved);
        }
        if let Some(shelf) = &self.grown_shelf {
            let _ = shelf::prune(shelf);
        }
        let mut changed = Vec::new();
        for (entry, replacement) in self.manifest.entries.iter().zip(self.replacements) {
            let kept = match &self.shelved {
                Some(shelved) if entry.old.is_some() => Some(entry.kept_in(shelved)),
                _ => None,
            };
            let path = replacement.path;
            changed.push(ChangedFile { path, kept });
        }
        changed
    }
}

impl Replacement {
    pub(super) fn discard(&self) -> io::Result<()> {
        self.temporary.as_deref().map_or(Ok(()), disk::remove_file)
    }
}
