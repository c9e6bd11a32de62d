//! Files as they were before an application ran that replaces them with no transaction.
//!
//! One that was built with the first release does that, and which release it is shows only once it
//! has run. So `mkodt` reads beforehand what it may replace.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::disk::{self, at, optional};
use super::fingerprint::Fingerprint;
use super::manifest::{Entry, MANIFEST_FILE, Manifest};
use super::new_baselines::NewBaselines;
use super::operation::{Operation, UNDO_SHELF};
use super::pending::Pending;
use super::transaction::Transaction;
use super::{home, inputs, shelf};

/// Some files of a record, in memory.
#[derive(Debug)]
pub struct Snapshot {
    record: PathBuf,
    /// Each with its version, if it was there.
    files: Vec<(PathBuf, Option<Version>)>,
}

#[derive(Debug)]
struct Version {
    bytes: Vec<u8>,
    metadata: Metadata,
    /// Where it led, if it was a symbolic link.
    link: Option<PathBuf>,
}

/// What [`Snapshot::put_back`] has found in the files' places.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Displaced {
    /// The files that had other bytes.
    pub baselines: NewBaselines,
    /// For each of them, a warning that says where those are kept.
    pub warnings: Vec<String>,
}

impl Version {
    /// `None` if there is no plain file.
    fn read(path: &Path) -> io::Result<Option<Self>> {
        let metadata = optional(fs::metadata(path)).map_err(at(path))?;
        let Some(metadata) = metadata.filter(Metadata::is_file) else {
            return Ok(None);
        };
        Ok(Some(Self {
            bytes: fs::read(path).map_err(at(path))?,
            metadata,
            link: fs::read_link(path).ok(),
        }))
    }

    /// A rename onto a file keeps neither of these.
    fn restore_link_and_mode(&self, path: &Path) -> io::Result<()> {
        #[cfg(unix)]
        if let Some(link) = &self.link
            && !path.is_symlink()
        {
            let temporary = path.with_file_name(Operation::unkept().temporary_name());
            std::os::unix::fs::symlink(link, &temporary)?;
            return disk::rename(&temporary, path);
        }
        if self.link.is_none() && fs::metadata(path)?.permissions() != self.metadata.permissions() {
            fs::set_permissions(path, self.metadata.permissions())?;
        }
        Ok(())
    }
}

impl Snapshot {
    /// Reads these files of `record`, which need not exist. All the paths are absolute.
    pub fn take(record: &Path, paths: impl IntoIterator<Item = PathBuf>) -> io::Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            let version = Version::read(&path)?;
            files.push((path, version));
        }
        let record = record.to_owned();
        Ok(Self { record, files })
    }

    /// Makes the files as they were, all together. What they have become is kept for good.
    pub fn put_back(&self) -> io::Result<Displaced> {
        let mut displaced = Displaced::default();
        let mut changed = Vec::new();
        for (path, earlier) in &self.files {
            // No application removes a baseline, so a file that has gone is meant to have.
            let Some(present) = Version::read(path)? else {
                continue;
            };
            if earlier.as_ref().is_none_or(|it| it.bytes != present.bytes) {
                let way_back = inputs::keep_for_good(path, &self.record)?.unwrap_or_default();
                displaced.warnings.push(format!(
                    "{} was written during the test, and has been put back. {way_back}",
                    path.display()
                ));
                displaced.baselines.0.insert(path.clone(), present.bytes);
                changed.push((path, earlier));
            }
        }
        if !changed.is_empty() {
            // Not even Ctrl-C cancels this one.
            let operation = Operation::unkept();
            let mut transaction = Transaction::begin(&operation, &[&self.record])?;
            for (path, earlier) in changed {
                match earlier {
                    Some(version) => transaction.write(path, &version.bytes)?,
                    None => transaction.remove_written(path)?,
                }
            }
            transaction.commit()?;
        }
        for (path, earlier) in &self.files {
            if let Some(version) = earlier
                && path.exists()
            {
                version.restore_link_and_mode(path).map_err(at(path))?;
            }
        }
        Ok(displaced)
    }

    /// Whether one of the files has other bytes than it had.
    pub(super) fn has_changed(&self, path: &Path) -> io::Result<bool> {
        let earlier = self.version_of(path).map(|it| Fingerprint::of(&it.bytes));
        Ok(Fingerprint::of_file(path)? != earlier)
    }

    fn version_of(&self, path: &Path) -> Option<&Version> {
        let (_, version) = self.files.iter().find(|(known, _)| known == path)?;
        version.as_ref()
    }

    /// Lets an undo take back what has become of the files, as if a transaction had changed them.
    ///
    /// `present` are the record's files now, of which some may be new.
    pub(super) fn shelve(&self, present: BTreeSet<PathBuf>, description: &str) -> io::Result<()> {
        let operation = Operation::undoable(description);
        let pending = Pending::open(&home::existing(&self.record), &operation)?;
        disk::create_own_folder(&pending.folder)?;
        let mut manifest = Manifest {
            description: description.to_owned(),
            entries: Vec::new(),
        };
        let mut written = BTreeSet::from([pending.draft()]);
        for path in present {
            let earlier = self.version_of(&path);
            let entry = Entry {
                number: manifest.entries.len(),
                old: earlier.map(|it| Fingerprint::of(&it.bytes)),
                new: Fingerprint::of_file(&path)?,
                path: path.strip_prefix(&pending.home).unwrap_or(&path).to_owned(),
            };
            if entry.old == entry.new {
                continue;
            }
            if let Some(version) = earlier {
                let kept = entry.kept_in(&pending.folder);
                disk::create(&kept, Some(&version.metadata))?.write_all(&version.bytes)?;
                written.insert(kept);
            }
            manifest.entries.push(entry);
        }
        disk::create(&pending.draft(), None)?.write_all(manifest.text().as_bytes())?;
        disk::sync(&written)?;

        let shelf = home::state(&pending.home).join(UNDO_SHELF);
        let folder = shelf::folder_of(&operation, &shelf)?;
        pending.create_folders(&folder)?;
        let shelved = folder.join(operation.next_number().to_string());
        let draft = shelved.join(pending.draft().file_name().unwrap_or_default());
        // It becomes a manifest only on the shelf. While pending, a kill would roll the files back.
        disk::rename(&pending.folder, &shelved)?;
        disk::rename(&draft, &shelved.join(MANIFEST_FILE))?;
        let _ = pending.sweep(&shelved);
        let _ = shelf::prune(&shelf);
        Ok(())
    }
}
