//! A private copy of a test's `InputData`.
//!
//! A changed record may make the application save over a file that it opened there.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use dacapo_store::made;
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::suite::workspace::Test;

/// Enough of a file to see that it has been changed.
#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    length: u64,
    modified: SystemTime,
}

/// The copies that no test is using. A large `InputData` is thus copied once for each worker, and
/// not once for each test.
#[derive(Default)]
pub(crate) struct InputCopies(Mutex<Vec<Store>>);

/// A temporary folder, and the copy in it.
struct Store {
    home: TempDir,
    /// `None` while there is no whole copy.
    contents: Option<Contents>,
}

struct Contents {
    /// The test's own scenario, in the real `InputData`.
    scenario: PathBuf,
    /// Of all else there, when it was copied.
    originals: Vec<Stamp>,
    /// Of the copy, as it was made.
    as_made: Vec<Stamp>,
}

/// A copy that one test has to itself, until this is dropped.
pub(crate) struct InputCopy<'a> {
    pub(crate) folder: PathBuf,
    lender: &'a InputCopies,
    /// `None` only as this is dropped.
    store: Option<Store>,
    /// Whether it has been made for this test. An earlier borrower's record may have changed since.
    is_ours: bool,
}

impl InputCopies {
    /// Nothing is copied yet.
    pub(crate) fn lend(&self, temporary: &Path) -> io::Result<InputCopy<'_>> {
        let idle = self.lock().pop();
        let store = match idle {
            Some(store) => store,
            None => Store {
                home: tempfile::tempdir_in(temporary)?,
                contents: None,
            },
        };
        Ok(InputCopy {
            folder: store.home.path().join("InputData"),
            lender: self,
            store: Some(store),
            is_ours: false,
        })
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Store>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl InputCopy<'_> {
    /// Makes the copy, unless it is still as it was made. It has all but the other tests' scenarios.
    pub(crate) fn refresh(&mut self, test: &Test) -> io::Result<()> {
        let folder = &self.folder;
        let store = self.store.as_mut().expect("it is there until the drop");
        let is_intact = |it: &Contents| stamps(folder).is_ok_and(|now| now == it.as_made);
        let intact = store.contents.take().filter(is_intact);
        if self.is_ours && intact.is_some() {
            store.contents = intact;
            return Ok(());
        }

        let source = test.input_folder();
        let originals = shared_entries(&source).map(stamp);
        let originals = originals.collect::<io::Result<Vec<Stamp>>>()?;
        let place_of = |scenario: &Path| folder.join(scenario.file_name().unwrap_or_default());
        match intact.filter(|it| it.originals == originals) {
            Some(earlier) => remove_if_there(&place_of(&earlier.scenario))?,
            None => {
                remove_if_there(folder)?;
                fs::create_dir(folder)?;
                copy(shared_entries(&source), &source, folder)?;
            }
        }
        let scenario = test.record_folder();
        copy(entries_of(&scenario, 0), &source, folder)?;
        store.contents = Some(Contents {
            scenario,
            originals,
            as_made: stamps(folder)?,
        });
        self.is_ours = true;
        Ok(())
    }
}

impl Drop for InputCopy<'_> {
    fn drop(&mut self) {
        self.lender.lock().extend(self.store.take());
    }
}

fn remove_if_there(folder: &Path) -> io::Result<()> {
    if folder.exists() {
        made::remove_tree(folder)?;
    }
    Ok(())
}

/// All in an `InputData` that is in no scenario.
fn shared_entries(input_folder: &Path) -> impl Iterator<Item = DirEntry> {
    entries_of(input_folder, 1)
}

/// Those from `least_depth` on, but for the scenarios below this folder.
fn entries_of(folder: &Path, least_depth: usize) -> impl Iterator<Item = DirEntry> {
    let is_wanted = |entry: &DirEntry| {
        let is_scenario = entry.path().extension().is_some_and(|it| it == "rec");
        // Other tests' copies of their inputs come and go in `.dacapo`.
        entry.depth() == 0 || (!is_scenario && entry.file_name() != ".dacapo")
    };
    let walk = WalkDir::new(folder).min_depth(least_depth);
    let walk = walk.follow_links(true).sort_by_file_name();
    // What cannot be listed, such as a broken link, is no more use to the test than to its copy.
    walk.into_iter().filter_entry(is_wanted).flatten()
}

fn copy(
    entries: impl Iterator<Item = DirEntry>,
    source: &Path,
    destination: &Path,
) -> io::Result<()> {
    for entry in entries {
        let below = entry.path().strip_prefix(source);
        let copy = destination.join(below.map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &copy)?;
            // It fails on a read-only file, which the application cannot save over either.
            let _ = backdate(&copy);
        }
    }
    Ok(())
}

/// With an old time, a save shows even if it comes within the same tick of the clock.
fn backdate(file: &Path) -> io::Result<()> {
    let file = File::options().write(true).open(file)?;
    file.set_modified(SystemTime::UNIX_EPOCH)
}

fn stamps(folder: &Path) -> io::Result<Vec<Stamp>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| stamp(entry?)).collect()
}

fn stamp(entry: DirEntry) -> io::Result<Stamp> {
    let metadata = entry.metadata()?;
    Ok(Stamp {
        path: entry.into_path(),
        length: metadata.len(),
        modified: metadata.modified()?,
    })
}
