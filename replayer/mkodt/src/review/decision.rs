//! Accepting and rejecting changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_store::parts::{Library, Sharing, Users};
use dacapo_store::{Fingerprint, NewBaselines, Operation, RowFiles, Transaction};

use super::offer::{self, Offer, Offers};
use super::pending::{Effects, Failed, Pending, Subject, Target};
use crate::suite::parts::may_change;

/// Why a decision was not carried out.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReviewError {
    #[error(
        "no change {0} is pending, so nothing was done. An ID is for the tests and the lines that \
         were listed with it: list the changes again, with the same selection"
    )]
    Unknown(String),
    #[error("{} has changed since the test ran: run it again", .0.display())]
    OtherPicture(PathBuf),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The pending changes of some tests.
pub(crate) struct Review {
    pub(crate) offers: Offers,
    /// The IDs of the tests. `None` is all.
    pub(crate) selected: Option<BTreeSet<String>>,
    /// All that is accepted is undone together.
    pub(crate) operation: Operation,
}

impl Review {
    pub(crate) fn pending(&self) -> Pending {
        Pending::load(&self.offers, self.selected.as_ref())
    }

    /// Fails unless all these changes are pending.
    pub(crate) fn verify(&self, ids: &[String]) -> Result<(), ReviewError> {
        targets(&self.pending(), ids).map(drop)
    }

    /// Makes all these changes or none, and gives the files that it has written.
    pub(crate) fn accept(&self, ids: &[String]) -> Result<Vec<PathBuf>, ReviewError> {
        let workspace = &self.offers.workspace;
        let unlocked = self.pending();
        let tests = targets(&unlocked, ids)?.into_keys();
        let record_of = |test: usize| workspace.join(&unlocked.tests[test].offer.record);
        let records: Vec<PathBuf> = tests.map(record_of).collect();
        let mut transaction = Transaction::begin(&self.operation, &records)?;

        // An ID that is still there stands for the same lines, in files that are as they were.
        let pending = self.pending();
        let mut rewritten = Vec::new();
        for (test, targets) in targets(&pending, ids)? {
            let test = &pending.tests[test];
            rewritten.push((test, new_files(workspace, test, &targets)?));
        }
        let files = divided_among_parts(rewritten)?;
        let before: Vec<String> = files.paths().map(offer::state).collect();
        files.stage(&mut transaction)?;
        let written = transaction.commit()?;
        self.note_written(files.paths().zip(before).collect())?;
        Ok(written.into_iter().map(|file| file.path).collect())
    }

    /// They are not asked again until a run offers them anew.
    pub(crate) fn reject(&self, ids: &[String]) -> Result<(), ReviewError> {
        let pending = self.pending();
        for (test, targets) in targets(&pending, ids)? {
            let folder = &pending.tests[test].folder;
            let mut offer = Offer::read(folder)?;
            let signatures = targets.iter().map(|target| target.signature.clone());
            offer.rejected.extend(signatures);
            self.offers.save(folder, &offer)?;
        }
        Ok(())
    }

    /// Keeps the offers that fitted these files valid, so that their other changes stay pending.
    /// Each file has the state that it had.
    fn note_written(&self, files: Vec<(&Path, String)>) -> io::Result<()> {
        let mut changes = BTreeMap::new();
        for (path, before) in files {
            changes.insert(self.offers.relative(path), (before, offer::state(path)));
        }
        for folder in self.offers.folders() {
            let Ok(mut offer) = Offer::read(&folder) else {
                continue;
            };
            let mut has_changed = false;
            for (path, known) in &mut offer.sources {
                if let Some((before, after)) = changes.get(path)
                    && known.contains(before)
                {
                    has_changed |= known.insert(after.clone());
                }
            }
            if has_changed {
                self.offers.save(&folder, &offer)?;
            }
        }
        Ok(())
    }
}

/// What these changes do, by the position of each test.
fn targets<'a>(
    pending: &'a Pending,
    ids: &[String],
) -> Result<BTreeMap<usize, Vec<&'a Target>>, ReviewError> {
    let mut targets: BTreeMap<usize, Vec<&Target>> = BTreeMap::new();
    let changes = pending.changes.iter();
    let by_id: BTreeMap<_, _> = changes.map(|change| (&change.id, change)).collect();
    for id in ids {
        let change = by_id.get(&id.trim().to_ascii_lowercase());
        let change = change.ok_or_else(|| ReviewError::Unknown(id.clone()))?;
        for target in &change.targets {
            targets.entry(target.test).or_default().push(target);
        }
    }
    Ok(targets)
}

/// A test's baselines with these changes, as if it had no parts.
fn new_files(
    workspace: &Path,
    test: &Failed,
    targets: &[&Target],
) -> Result<NewBaselines, ReviewError> {
    let mut files = NewBaselines::default();
    let mut edits = Vec::new();
    let mut has_effects = false;
    for target in targets {
        match target.subject {
            Subject::Edit(index) => edits.push(index),
            Subject::AllEffects => has_effects = true,
            Subject::Picture(index) => {
                let picture = &test.offer.pictures[index];
                let image = picture.image(&test.folder, "actual");
                let png = fs::read(&image)?;
                if Fingerprint::of(&png).to_string() != picture.state {
                    return Err(ReviewError::OtherPicture(image));
                }
                files.add_picture(workspace.join(&picture.path), png);
            }
        }
    }
    let effects = match &test.effects {
        Effects::New(baseline) if has_effects => Some(baseline.clone()),
        Effects::Compared(comparison) if !edits.is_empty() => Some(comparison.with(&edits)),
        _ => None,
    };
    if let Some((offered, baseline)) = test.offer.effects.as_ref().zip(effects) {
        files.add_effects(workspace.join(&offered.path), &baseline);
    }
    Ok(files)
}

/// Moves what a part does to the part's own files, if every test that includes it is rewritten.
/// Otherwise a test keeps the change as its own, as it does in an update.
fn divided_among_parts(tests: Vec<(&Failed, NewBaselines)>) -> io::Result<NewBaselines> {
    let mut by_folder: BTreeMap<&Path, Vec<(&Failed, NewBaselines)>> = BTreeMap::new();
    for (test, mut files) in tests {
        test.record.keep_own(&mut files).map_err(io::Error::other)?;
        let input_folder = test.record.record().ancestors().nth(2);
        let of_folder = by_folder.entry(input_folder.unwrap_or(Path::new("")));
        of_folder.or_default().push((test, files));
    }

    let mut all = NewBaselines::default();
    for (folder, mut tests) in by_folder {
        let has_parts = tests
            .iter()
            .any(|(it, _)| !it.record.inclusions().is_empty());
        let users = if has_parts {
            Users::in_folder(folder)
        } else {
            Users::default()
        };
        let mut sharing = Sharing {
            open: open_parts(folder, &users, &tests),
            ..Sharing::default()
        };
        // A part that is a test too goes before its users. Of those, the first gives a part its
        // files, and so should have the least that is its own.
        tests.sort_by_cached_key(|(test, files)| {
            let user_count = users.of(name_of(test)).len();
            (
                std::cmp::Reverse(user_count),
                own_blocks_of_parts(files, &users),
            )
        });
        for (test, mut files) in tests {
            let shared = test.record.share(&mut files, &mut sharing);
            shared.map_err(io::Error::other)?;
            sharing.pending.extend(&files);
        }
        all.extend(&sharing.pending);
    }
    Ok(all)
}

/// The records of the parts that may change along with these tests.
fn open_parts(
    folder: &Path,
    users: &Users,
    tests: &[(&Failed, NewBaselines)],
) -> BTreeSet<PathBuf> {
    let library = Library::new(folder);
    let is_updated = |name: &str| {
        let runs = tests.iter().filter(|(test, _)| name_of(test) == name);
        let rows: Vec<Option<&str>> = runs.map(|(test, _)| test.offer.row.as_deref()).collect();
        let all_rows = RowFiles::names(&library.record_of(name));
        !rows.is_empty() && all_rows.iter().all(|row| rows.contains(&Some(row)))
    };
    let open = users
        .parts()
        .filter(|part| may_change(folder, users, part, is_updated));
    open.map(|part| library.record_of(part)).collect()
}

fn own_blocks_of_parts(files: &NewBaselines, users: &Users) -> usize {
    let baselines = files.paths().filter_map(|path| files.effects(path));
    let blocks = baselines.flat_map(|baseline| baseline.blocks);
    blocks
        .filter(|it| users.parts().any(|part| it.id.is_within(part)))
        .count()
}

fn name_of(test: &Failed) -> &str {
    test.offer.test.split_once('/').unwrap_or_default().1
}
