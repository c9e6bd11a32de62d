//! Files that change together or not at all.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::commit::{self, ChangedFile, Part, Replacement};
use super::destination::Destination;
use super::disk::{self, Output, at};
use super::fingerprint::Fingerprint;
use super::operation::Operation;
use super::pending::Pending;
use super::{home, lock};
use crate::real_path::{plain_path, real_path};

/// With more homes than this, the usual limit on open files is near.
const MANY_HOMES: usize = 200;

/// Changes to some records, their side files and their baselines.
///
/// It holds a lock from [`begin`](Self::begin) on, so what is read after that is not changed by
/// another. Dropped without a [`commit`](Self::commit), it leaves nothing.
pub struct Transaction<'a> {
    operation: &'a Operation,
    /// One for each home.
    parts: Vec<Part>,
    /// Which of them a home is, as the caller spells it.
    homes: BTreeMap<PathBuf, usize>,
    /// What each real file is to become, since links can lead to one file twice.
    planned: HashMap<PathBuf, Option<Fingerprint>>,
}

/// A file that is being written for a transaction. It counts once it has been added to that.
pub struct StagedFile<'a> {
    operation: &'a Operation,
    file: BufWriter<Output>,
    written: Fingerprint,
    replacement: Replacement,
}

/// Takes back a transaction that was killed half way, so that a record and its files fit again.
pub fn recover(record: &Path) -> io::Result<()> {
    // Those that stand in for the usual home cost one system call each.
    let homes = home::candidates(record);
    homes.iter().try_for_each(|home| Pending::recover(home))
}

impl<'a> Transaction<'a> {
    /// Waits for the locks of these records, which need not exist. There must be one at least.
    pub fn begin(operation: &'a Operation, records: &[impl AsRef<Path>]) -> io::Result<Self> {
        // Every process takes its locks in the order of their real paths, so none can deadlock.
        let mut spellings: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
        for record in records.iter().map(AsRef::as_ref) {
            let destination = Destination::of(record).map_err(at(record))?;
            let home = home::existing(record);
            spellings.entry(real_path(&home)).or_default().insert(home);
            // Others may reach a linked record from its own home.
            let own_home = home::existing(&destination.real);
            spellings.entry(own_home).or_default();
        }
        if spellings.len() > MANY_HOMES {
            lock::allow_many();
        }

        let mut transaction = Self {
            operation,
            parts: Vec::new(),
            homes: BTreeMap::new(),
            planned: HashMap::new(),
        };
        for (real_home, spelt) in spellings {
            let pending = match Pending::open(&real_home, operation) {
                Ok(pending) => pending,
                // A link into a read-only store is no fault until its file is written.
                Err(error) if spelt.is_empty() && is_forbidden(&error) => continue,
                Err(error) => return Err(error),
            };
            for home in spelt {
                transaction.homes.insert(home, transaction.parts.len());
            }
            transaction.parts.push(Part::new(pending, operation));
        }
        Ok(transaction)
    }

    /// Starts a file that will replace `path`, with whatever folders it lacks.
    pub fn create(&mut self, path: &Path) -> io::Result<StagedFile<'a>> {
        self.create_like(path, None)
    }

    /// A file that replaces none has the mode of `model`, if there is one.
    fn create_like(&mut self, path: &Path, model: Option<&Metadata>) -> io::Result<StagedFile<'a>> {
        self.operation.check()?;
        let destination = Destination::of(path)?;
        let (part, _) = self.locate(path);
        let pending = &self.parts[part].pending;
        let temporary = pending.temporary_in(destination.folder(), self.operation)?;
        let file = disk::create(&temporary, destination.existing.as_ref().or(model))?;
        Ok(StagedFile {
            operation: self.operation,
            file: BufWriter::new(file),
            written: Fingerprint::EMPTY,
            replacement: Replacement {
                path: path.to_owned(),
                destination,
                temporary: Some(temporary),
            },
        })
    }

    /// Adds a file that has been written. It is closed, as there may be thousands.
    pub fn add(&mut self, file: StagedFile<'_>) -> io::Result<()> {
        file.file.into_inner()?;
        self.plan(file.replacement, Some(file.written))
    }

    /// Gives `path` these bytes.
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.create(path).map_err(at(path))?;
        file.write_all(bytes).map_err(at(path))?;
        self.add(file).map_err(at(path))
    }

    /// Gives `to` the bytes of `from` and, if it is a new file, its mode.
    pub fn copy(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let mut source = File::open(from).map_err(at(from))?;
        let model = source.metadata()?;
        let mut file = self.create_like(to, Some(&model)).map_err(at(to))?;
        io::copy(&mut source, &mut file).map_err(at(to))?;
        self.add(file).map_err(at(to))
    }

    /// Removes `path`, if it exists. A link is refused: its file is another's too, and no undo
    /// could bring the link itself back.
    pub fn remove(&mut self, path: &Path) -> io::Result<()> {
        if path.is_symlink() && path.exists() {
            let reason =
                "it would have to go, but is a link to another file; put a copy in its place";
            return Err(at(path)(io::Error::other(reason)));
        }
        self.remove_written(path)
    }

    /// Removes the file that a write to `path` has made, wherever a link has led that.
    pub(super) fn remove_written(&mut self, path: &Path) -> io::Result<()> {
        let replacement = Replacement {
            path: path.to_owned(),
            destination: Destination::of(path).map_err(at(path))?,
            temporary: None,
        };
        self.plan(replacement, None).map_err(at(path))
    }

    fn plan(&mut self, replacement: Replacement, new: Option<Fingerprint>) -> io::Result<()> {
        let destination = &replacement.destination;
        let earlier = self.planned.insert(destination.real.clone(), new);
        if earlier.is_some_and(|earlier| earlier != new) {
            let reason = "links lead to it twice, and it would need two different contents";
            return Err(io::Error::other(reason));
        }
        let old = Fingerprint::of_file(&destination.real)?;
        // A file that stays as it is keeps its time too.
        if earlier.is_some() || old == new {
            return replacement.discard();
        }

        let (part, path) = self.locate(&replacement.path);
        self.parts[part].add(path, old, new, replacement);
        Ok(())
    }

    /// The part that a file belongs to, and its path as that part's manifest has it.
    fn locate(&self, path: &Path) -> (usize, PathBuf) {
        let path = plain_path(path);
        for folder in path.ancestors().skip(1) {
            if let Some(part) = self.homes.get(folder)
                && let Ok(relative) = path.strip_prefix(folder)
            {
                return (*part, relative.to_owned());
            }
        }
        let first = self.homes.values().next();
        (*first.expect("a transaction has a record"), path)
    }

    /// Changes all the files, or none. Gives those that now differ from what they were.
    pub fn commit(self) -> io::Result<Vec<ChangedFile>> {
        commit::commit(self.parts, self.operation)
    }
}

fn is_forbidden(error: &io::Error) -> bool {
    [ErrorKind::PermissionDenied, ErrorKind::ReadOnlyFilesystem].contains(&error.kind())
}

impl Write for StagedFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.operation.check()?;
        let length = self.file.write(bytes)?;
        self.written.add(&bytes[..length]);
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
