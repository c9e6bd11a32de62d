//! Bringing back what an operation replaced.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::fingerprint::Fingerprint;
use super::manifest::{Entry, MANIFEST_FILE, Manifest};
use super::operation::{Operation, UNDO_SHELF};
use super::transaction::Transaction;
use super::{disk, home, shelf};
use crate::layout::{RECORD_FILE, is_own_record};
use crate::real_path::plain_path;
use crate::scenario_files::ScenarioFiles;

/// The folder in `.dacapo` for what an undo has replaced, so that it loses nothing either.
const UNDONE_SHELF: &str = "undone";

/// Why nothing was undone.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum UndoError {
    #[error("there is nothing to undo in {}", .0.display())]
    Nothing(PathBuf),
    #[error(
        "{} has changed since {description}, and undoing that would lose the change; \
         nothing was undone. The earlier files are in {}",
        path.display(),
        kept.display()
    )]
    ChangedSince {
        path: PathBuf,
        description: String,
        kept: PathBuf,
    },
    #[error("the kept file {} is damaged or missing; nothing was undone", .0.display())]
    Damaged(PathBuf),
    #[error("{0}; nothing was undone")]
    Io(#[from] io::Error),
}

/// What an undo did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Undone {
    /// The operation's.
    pub description: String,
    /// The files that are as they were before it.
    pub restored: Vec<PathBuf>,
    /// The files that it had made.
    pub removed: Vec<PathBuf>,
    /// The folder that has the files as they were before the undo.
    pub kept: Option<PathBuf>,
}

/// One of an operation's transactions.
struct Shelved {
    home: PathBuf,
    folder: PathBuf,
    /// The entries to take back.
    chosen: Vec<Entry>,
    /// The manifest without them.
    rest: Manifest,
}

/// The way back for one file, which an operation may have changed more than once.
struct Reversal<'a> {
    /// What the operation left.
    last: Option<Fingerprint>,
    /// The first change, and its transaction's folder.
    first: (&'a Entry, &'a Path),
}

/// Takes back the last operation in a workspace, or in the home that `folder` lies in.
///
/// With `records`, it is the last that changed any of their files, and only those are taken back.
pub fn undo(folder: &Path, records: Option<&[PathBuf]>) -> Result<Undone, UndoError> {
    undo_cancelled_by(folder, records, || false)
}

/// The same. Once `is_cancelled` is true it fails, unless it has begun to replace files.
pub fn undo_cancelled_by(
    folder: &Path,
    records: Option<&[PathBuf]>,
    is_cancelled: impl Fn() -> bool + Send + Sync + 'static,
) -> Result<Undone, UndoError> {
    let folder = plain_path(folder);
    let nothing = || UndoError::Nothing(folder.clone());
    let homes = home::all_in_use(&home::of(&folder.join(RECORD_FILE)));
    let Some(first) = homes.first() else {
        return Err(nothing());
    };
    let writable = homes.iter().filter(|home| home::is_writable(home));
    let mut locked: Vec<PathBuf> = writable.map(|home| home.join(RECORD_FILE)).collect();
    if locked.is_empty() {
        locked.push(first.join(RECORD_FILE));
    }
    let operation = Operation::new("an undo", Some(UNDONE_SHELF)).cancelled_by(is_cancelled);
    let transaction = Transaction::begin(&operation, &locked)?;

    let scope = records.map(|records| ScenarioFiles::of(records.iter().map(|it| plain_path(it))));
    let is_chosen = |path: &Path| scope.as_ref().is_none_or(|scope| scope.contains(path));
    let mut candidates = Vec::new();
    for home in &homes {
        candidates.extend(last_in(home, is_chosen)?);
    }
    // Each home numbers its own operations, so between homes only the clock can tell.
    let time = |operation: &Path| operation.metadata().and_then(|it| it.modified()).ok();
    let operations = candidates.iter().map(|(operation, _)| operation);
    let last = operations
        .max_by_key(|it| time(it))
        .ok_or_else(nothing)?
        .clone();
    candidates.retain(|(operation, _)| shelf::token_of(operation) == shelf::token_of(&last));
    let shelved: Vec<Shelved> = candidates.into_iter().flat_map(|(_, it)| it).collect();
    take_back(transaction, &shelved)
}

/// The folder of the last transaction that changed a record, or any of its files.
pub(super) fn last_change_of(record: &Path) -> io::Result<Option<PathBuf>> {
    let files = ScenarioFiles::of(std::iter::once(record.to_owned()));
    let last = last_in(&home::existing(record), |path| files.contains(path))?;
    Ok(last.map(|(_, shelved)| shelved[0].folder.clone()))
}

/// The folder of a home's last operation that changed a chosen file, and its transactions.
fn last_in(
    home: &Path,
    is_chosen: impl Fn(&Path) -> bool,
) -> io::Result<Option<(PathBuf, Vec<Shelved>)>> {
    for operation in shelf::newest_first(&home::state(home).join(UNDO_SHELF))? {
        let shelved = read_chosen(home, &operation, |it| is_chosen(&home.join(&it.path)))?;
        if !shelved.is_empty() {
            return Ok(Some((operation, shelved)));
        }
    }
    Ok(None)
}

/// The transactions of an operation that have a chosen entry, the newest first.
fn read_chosen(
    home: &Path,
    operation: &Path,
    is_chosen: impl Fn(&Entry) -> bool,
) -> io::Result<Vec<Shelved>> {
    let mut shelved = Vec::new();
    for folder in shelf::newest_first(operation)? {
        let mut rest = Manifest::read(&folder)?.unwrap_or_default();
        let chosen: Vec<Entry> = rest.entries.extract_if(.., |it| is_chosen(it)).collect();
        if !chosen.is_empty() {
            shelved.push(Shelved {
                home: home.to_owned(),
                folder,
                chosen,
                rest,
            });
        }
    }
    Ok(shelved)
}

fn take_back(mut transaction: Transaction<'_>, shelved: &[Shelved]) -> Result<Undone, UndoError> {
    let mut undone = Undone {
        description: shelved[0].rest.description.clone(),
        restored: Vec::new(),
        removed: Vec::new(),
        kept: None,
    };
    for (path, reversal) in reversals(shelved) {
        let (entry, folder) = reversal.first;
        let present = Fingerprint::of_file(&path)?;
        // A file that is back already, as after `git restore`, is in nobody's way.
        if present != reversal.last && present != entry.old && present.is_some() {
            return Err(UndoError::ChangedSince {
                path,
                description: undone.description,
                kept: folder.to_owned(),
            });
        }
        let kept = entry.kept_in(folder);
        if entry.old.is_none() {
            transaction.remove_written(&path)?;
            undone.removed.push(path);
        } else if Fingerprint::of_file(&kept)? == entry.old {
            transaction.copy(&kept, &path)?;
            undone.restored.push(path);
        } else {
            return Err(UndoError::Damaged(kept));
        }
    }
    // The manifests change with the files, so that nothing is ever undone twice.
    for Shelved { folder, rest, .. } in shelved {
        transaction.write(&folder.join(MANIFEST_FILE), rest.text().as_bytes())?;
    }
    let changed = transaction.commit()?;

    let replaced = changed.iter().find_map(|file| file.kept.as_deref());
    undone.kept = replaced.and_then(Path::parent).map(Path::to_owned);
    // If this fails, empty manifests wait for their turn to be pruned.
    let _ = remove_spent(shelved);
    // An empty scenario would be in the way of making it again.
    for record in undone.removed.iter().filter(|it| is_own_record(it)) {
        let folder = record.parent().unwrap_or(record);
        if folder.extension().is_some_and(|it| it == "rec") {
            let _ = disk::remove_folder_if_empty(folder);
        }
    }
    Ok(undone)
}

fn reversals(newest_first: &[Shelved]) -> BTreeMap<PathBuf, Reversal<'_>> {
    let mut reversals = BTreeMap::new();
    for shelved in newest_first {
        for entry in &shelved.chosen {
            let first = (entry, shelved.folder.as_path());
            let last = entry.new;
            let known = reversals.entry(shelved.home.join(&entry.path));
            known.or_insert(Reversal { last, first }).first = first;
        }
    }
    reversals
}

fn remove_spent(shelved: &[Shelved]) -> io::Result<()> {
    let mut operations = HashSet::new();
    for spent in shelved.iter().filter(|it| it.rest.entries.is_empty()) {
        disk::remove_tree(&spent.folder)?;
        operations.extend(spent.folder.parent());
    }
    operations
        .into_iter()
        .try_for_each(disk::remove_folder_if_empty)
}
