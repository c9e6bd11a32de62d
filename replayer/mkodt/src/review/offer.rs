//! What a failed test has left for review, in `.mkodt/review` beside the history of runs.
//!
//! It is a cache: another run makes it anew. Its paths start at the workspace, so it can be moved
//! with that.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_store::{Fingerprint, NewFile, made};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::suite::workspace::Test;

const FOLDER: &str = ".mkodt/review";
const FILE: &str = "offer.json";
/// The name of a test's folder, below that of its framework, ends so. A row's is within it.
const TEST_SUFFIX: &str = "test";

/// The baselines with which one test, or one row of it, would pass.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Offer {
    /// `Framework/Name`.
    pub(crate) test: String,
    pub(crate) row: Option<String>,
    pub(crate) script: PathBuf,
    pub(crate) record: PathBuf,
    /// Why there is nothing to accept, if the test fails with new baselines too.
    pub(crate) obstacle: Option<String>,
    pub(crate) effects: Option<OfferedEffects>,
    pub(crate) pictures: Vec<OfferedPicture>,
    /// The files that the run depended on. Each has what it was then, and what reviews have made of
    /// it since.
    pub(crate) sources: BTreeMap<PathBuf, BTreeSet<String>>,
    /// The signatures of the edits that a person has refused.
    pub(crate) rejected: BTreeSet<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct OfferedEffects {
    pub(crate) path: PathBuf,
    /// With the blocks of the record's parts.
    pub(crate) text: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct OfferedPicture {
    pub(crate) path: PathBuf,
    /// As its checkpoint has it.
    pub(crate) name: String,
    /// The [`state`] of its `actual` file.
    pub(crate) state: String,
    /// How it differs from its baseline, in words.
    pub(crate) difference: String,
}

/// Where the offers of a workspace are.
#[derive(Clone)]
pub(crate) struct Offers {
    pub(crate) workspace: PathBuf,
    folder: PathBuf,
}

impl Offers {
    /// `results` is the run's folder for them, if it has one.
    pub(crate) fn new(workspace: &Path, results: Option<&Path>) -> Self {
        Self {
            workspace: workspace.to_owned(),
            folder: results.unwrap_or(workspace).join(FOLDER),
        }
    }

    pub(crate) fn folder_of(&self, test: &Test) -> PathBuf {
        let name = format!("{}.{TEST_SUFFIX}", test.name);
        let mut folder = self.folder.join(&test.framework).join(name);
        folder.extend(test.row().map(|row| &row.name));
        folder
    }

    /// Drops what an earlier run of the test has left. For a test that has rows, that is all theirs.
    pub(crate) fn forget(&self, test: &Test) -> io::Result<()> {
        let folder = self.folder_of(test);
        if !folder.exists() {
            return Ok(());
        }
        made::remove_tree(&folder)
    }

    pub(crate) fn save(&self, folder: &Path, offer: &Offer) -> io::Result<()> {
        let ignore_file = self.folder.join(".gitignore");
        if !ignore_file.exists() {
            NewFile::replace(&ignore_file, b"*\n")?;
        }
        NewFile::replace(&folder.join(FILE), &serde_json::to_vec(offer)?)
    }

    /// The folders that hold an offer, in order.
    pub(super) fn folders(&self) -> Vec<PathBuf> {
        let entries = WalkDir::new(&self.folder).sort_by_file_name().into_iter();
        let files = entries.flatten().filter(|it| it.file_name() == FILE);
        let folders = files.filter_map(|file| file.path().parent().map(Path::to_owned));
        folders.collect()
    }

    /// The form in which an offer holds a path.
    pub(crate) fn relative(&self, path: &Path) -> PathBuf {
        let below = path.strip_prefix(&self.workspace);
        below.unwrap_or(path).to_owned()
    }
}

impl Offer {
    pub(super) fn read(folder: &Path) -> io::Result<Self> {
        Ok(serde_json::from_slice(&fs::read(folder.join(FILE))?)?)
    }

    /// `Framework/Name`, and then its row.
    pub(super) fn name(&self) -> String {
        match &self.row {
            Some(row) => format!("{}/{row}", self.test),
            None => self.test.clone(),
        }
    }

    /// A file that something other than a review has changed since the run.
    pub(super) fn changed_source(&self, workspace: &Path) -> Option<&Path> {
        let mut sources = self.sources.iter();
        let changed = sources.find(|(path, known)| !known.contains(&state(&workspace.join(path))));
        changed.map(|(path, _)| path.as_path())
    }
}

impl OfferedPicture {
    /// One of its images in an offer's folder: `expected`, `actual` or `difference`.
    pub(crate) fn image(&self, folder: &Path, kind: &str) -> PathBuf {
        folder.join(format!("{}.{kind}.png", self.name))
    }
}

/// A text that changes whenever a file does.
pub(crate) fn state(path: &Path) -> String {
    match Fingerprint::of_file(path) {
        Ok(Some(fingerprint)) => fingerprint.to_string(),
        Ok(None) => "missing".to_owned(),
        Err(_) => "unreadable".to_owned(),
    }
}
