//! `.dacapo/pending`: all that is needed to take back a transaction that has not been committed.
//!
//! The same code takes it back after an error and after a kill, and reads only the disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::disk::{self, at, optional};
use super::fingerprint::Fingerprint;
use super::home;
use super::lock::Lock;
use super::manifest::{self, Entry, MANIFEST_FILE, Manifest};
use super::operation::Operation;
use crate::real_path::canonical;

const PENDING_FOLDER: &str = "pending";
/// Lists each temporary file and each new folder, before it is made.
const MADE_FILE: &str = "made";
const MADE_TEMPORARY: &str = "temporary ";
const MADE_FOLDER: &str = "folder ";
const MADE_END: &str = " ;";
/// The manifest, until all that it lists is on disk.
const DRAFT_FILE: &str = "change.draft";

/// A home that is locked. Dropped, it takes back whatever has not been committed.
#[derive(Debug)]
pub(super) struct Pending {
    pub(super) home: PathBuf,
    pub(super) folder: PathBuf,
    _lock: Lock,
}

impl Pending {
    /// Locks a home, and takes back what a killed process left there.
    pub(super) fn open(home: &Path, operation: &Operation) -> io::Result<Self> {
        Self::recovered(home, Lock::acquire(home, operation)?)
    }

    /// Takes back what a killed process left in a home. If nothing, it costs one system call.
    pub(super) fn recover(home: &Path) -> io::Result<()> {
        let folder = home::state(home).join(PENDING_FOLDER);
        if !folder.exists() {
            return Ok(());
        }
        if folder.join(MANIFEST_FILE).exists() {
            // Its files may be half changed. If its process is alive, that will not last long.
            Self::open(home, &Operation::unkept())?;
        } else if let Ok(Some(lock)) = Lock::try_acquire(home) {
            // It has changed nothing, so its temporary files are no reason to wait or to fail.
            let _ = Self::recovered(home, lock);
        }
        Ok(())
    }

    fn recovered(home: &Path, lock: Lock) -> io::Result<Self> {
        let pending = Self {
            home: home.to_owned(),
            folder: home::state(home).join(PENDING_FOLDER),
            _lock: lock,
        };
        pending.take_back().map_err(|error| {
            let reason = format!("cannot take back a change that was cut short: {error}");
            io::Error::new(error.kind(), reason)
        })?;
        Ok(pending)
    }

    /// A name for a temporary file in a folder, which is made if need be.
    pub(super) fn temporary_in(&self, folder: &Path, operation: &Operation) -> io::Result<PathBuf> {
        self.create_folders(folder)?;
        let path = folder.join(operation.temporary_name());
        self.note(MADE_TEMPORARY, &path)?;
        Ok(path)
    }

    /// Makes a folder, and those above it. They go again unless something is committed to them.
    pub(super) fn create_folders(&self, folder: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
        for folder in missing.into_iter().rev() {
            self.note(MADE_FOLDER, folder)?;
            if folder.starts_with(home::state(&self.home)) {
                disk::create_own_folder(folder)?;
            } else {
                disk::create_folder(folder)?;
            }
        }
        Ok(())
    }

    fn note(&self, kind: &str, path: &Path) -> io::Result<()> {
        disk::create_own_folder(&self.folder)?;
        let path = path.strip_prefix(&self.home).unwrap_or(path);
        // A torn line could name another file, so a whole one is marked, and starts afresh.
        let line = format!("\n{kind}{}{MADE_END}", manifest::escape(path));
        disk::append(&self.folder.join(MADE_FILE), line.as_bytes())
    }

    /// Keeps the old files, and drafts their manifest.
    ///
    /// Gives the copies that it had to make, which are not on disk yet.
    pub(super) fn prepare(&self, manifest: &Manifest) -> io::Result<Vec<PathBuf>> {
        disk::create_own_folder(&self.folder).map_err(at(&self.folder))?;
        let mut copies = Vec::new();
        for entry in manifest.entries.iter().filter(|entry| entry.old.is_some()) {
            let old = canonical(self.home.join(&entry.path))?;
            let kept = entry.kept_in(&self.folder);
            // A second name costs no room.
            if disk::hard_link(&old, &kept).is_err() {
                disk::copy(&old, &kept).map_err(at(&kept))?;
                copies.push(kept);
            }
        }
        let draft = self.draft();
        disk::create(&draft, None)
            .and_then(|mut file| file.write_all(manifest.text().as_bytes()))
            .map_err(at(&draft))?;
        Ok(copies)
    }

    pub(super) fn draft(&self) -> PathBuf {
        self.folder.join(DRAFT_FILE)
    }

    /// From here on, files may be replaced.
    pub(super) fn arm(&self) -> io::Result<()> {
        disk::rename(&self.draft(), &self.folder.join(MANIFEST_FILE))
    }

    /// The reverse, which commits a transaction that keeps nothing.
    pub(super) fn disarm(&self) -> io::Result<()> {
        disk::rename(&self.folder.join(MANIFEST_FILE), &self.draft())
    }

    /// Restores the old files if any may have been replaced, and then removes all that was made.
    fn take_back(&self) -> io::Result<()> {
        if !self.folder.exists() {
            return Ok(());
        }
        if let Some(manifest) = Manifest::read(&self.folder)? {
            let mut restored = BTreeSet::new();
            for entry in &manifest.entries {
                let path = self.home.join(&entry.path);
                restored.extend(self.restore(entry, &path).map_err(at(&path))?);
            }
            disk::sync(&restored)?;
            self.disarm()?;
        }
        self.sweep(&self.folder)?;
        disk::remove_tree(&self.folder)
    }

    /// Gives what must reach the disk.
    fn restore(&self, entry: &Entry, path: &Path) -> io::Result<Vec<PathBuf>> {
        let present = Fingerprint::of_file(path)?;
        // What is neither old nor new was written by a person since.
        if present != entry.new {
            return Ok(Vec::new());
        }
        let destination = Destination::of(path)?;
        let folder = destination.folder().to_owned();
        if entry.old.is_none() {
            disk::remove_file(&destination.real)?;
            return Ok(vec![folder]);
        }
        self.move_back(&entry.kept_in(&self.folder), &destination)?;
        Ok(vec![folder, destination.real])
    }

    /// Within one file system this takes no room, so it works on a full disk.
    fn move_back(&self, kept: &Path, destination: &Destination) -> io::Result<()> {
        match disk::rename(kept, &destination.real) {
            Err(error) if error.kind() == ErrorKind::CrossesDevices => {
                let temporary = self.temporary_in(destination.folder(), &Operation::unkept())?;
                disk::copy(kept, &temporary)?;
                disk::sync(&BTreeSet::from([temporary.clone()]))?;
                disk::rename(&temporary, &destination.real)
            }
            moved => moved,
        }
    }

    /// Removes the temporary files and the empty folders that the list in `folder` names.
    pub(super) fn sweep(&self, folder: &Path) -> io::Result<()> {
        let list = folder.join(MADE_FILE);
        let bytes = optional(fs::read(&list))?.unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        for line in text
            .lines()
            .rev()
            .filter_map(|it| it.strip_suffix(MADE_END))
        {
            let path_after = |kind| {
                let path = manifest::unescape(line.strip_prefix(kind)?)?;
                Some(self.home.join(path))
            };
            if let Some(temporary) = path_after(MADE_TEMPORARY) {
                disk::remove_file(&temporary).map_err(at(&temporary))?;
            } else if let Some(folder) = path_after(MADE_FOLDER) {
                disk::remove_folder_if_empty(&folder)?;
            }
        }
        disk::remove_file(&list)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        // If this fails too, the next command that uses the home tries again.
        let _ = self.take_back();
    }
}
