//! Bringing back what an operation replaced.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::fingerprint::Fingerprint;
use super::manifest::{Entry, MANIFEST_FILE, Manifest};
use super::operation::{Operation, UNDO_SHELF};
use super::transaction::Transaction;
use super::{disk, home, shelf};
use crate::layout::RECORD_FILE;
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
    let folder = home::plain(folder);
    let nothing = || UndoError::Nothing(folder.clone());
    let home = home::of(&folder.join(RECORD_FILE));
    let shelf = home::state(&home).join(UNDO_SHELF);
    if !home::state(&home).exists() {
        return Err(nothing());
    }
    let operation = Operation::new("an undo", Some(UNDONE_SHELF));
    let transaction = Transaction::begin(&operation, &[home.join(RECORD_FILE)])?;

    let scope = records.map(|records| ScenarioFiles::of(records.iter().map(|it| home::plain(it))));
    let is_chosen = |entry: &Entry| match &scope {
        Some(scope) => scope.contains(&home.join(&entry.path)),
        None => true,
    };
    for kept in shelf::newest_first(&shelf)? {
        let shelved = read_chosen(&kept, is_chosen)?;
        if !shelved.is_empty() {
            return take_back(transaction, &home, &shelved);
        }
    }
    Err(nothing())
}

/// The transactions of an operation that have a chosen entry, the newest first.
fn read_chosen(operation: &Path, is_chosen: impl Fn(&Entry) -> bool) -> io::Result<Vec<Shelved>> {
    let mut shelved = Vec::new();
    for folder in shelf::newest_first(operation)? {
        let mut rest = Manifest::read(&folder)?.unwrap_or_default();
        let chosen: Vec<Entry> = rest.entries.extract_if(.., |it| is_chosen(it)).collect();
        if !chosen.is_empty() {
            shelved.push(Shelved {
                folder,
                chosen,
                rest,
            });
        }
    }
    Ok(shelved)
}

fn take_back(
    mut transaction: Transaction<'_>,
    home: &Path,
    shelved: &[Shelved],
) -> Result<Undone, UndoError> {
    let mut undone = Undone {
        description: shelved[0].rest.description.clone(),
        restored: Vec::new(),
        removed: Vec::new(),
        kept: None,
    };
    for (path, reversal) in reversals(home, shelved) {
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
            transaction.remove(&path)?;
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
    Ok(undone)
}

fn reversals<'a>(home: &Path, newest_first: &'a [Shelved]) -> BTreeMap<PathBuf, Reversal<'a>> {
    let mut reversals = BTreeMap::new();
    for shelved in newest_first {
        for entry in &shelved.chosen {
            let first = (entry, shelved.folder.as_path());
            let last = entry.new;
            let known = reversals.entry(home.join(&entry.path));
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
