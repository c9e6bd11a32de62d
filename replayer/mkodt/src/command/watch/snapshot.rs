//! The files that a run depends on, and their state at one moment.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fs::Permissions;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use dacapo_report::warn;
use walkdir::{DirEntry, WalkDir};

use crate::command::config_file::FILE_NAME;
use crate::command::console::PROGRAM;
use crate::command::error::CommandError;
use crate::command::session::Session;
use crate::local::executor::search_path;
use crate::runner::Workspace;

/// Those of a framework's `FunctionTests` that a run reads.
const TEST_FOLDERS: [&str; 4] = ["TestCases", "SwitchTestCases", "InputData", "OutputRef"];

/// What `--watch` looks at.
pub(super) struct Watched {
    workspace: Workspace,
    /// Files, and folders with all that is below them.
    trees: Vec<PathBuf>,
    /// Files, and folders with the files that are directly in them.
    programs: BTreeSet<PathBuf>,
    /// Whether each run starts with a build.
    has_build: bool,
}

/// Each file's size, its mode, and when it was last written.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Snapshot(BTreeMap<PathBuf, (u64, Permissions, Option<SystemTime>)>);

impl Watched {
    pub(super) fn of(session: &Session) -> Result<Self, CommandError> {
        let workspace = Workspace::find(session.selection.workspace.as_deref())?;
        let mut trees = vec![workspace.folder().join(FILE_NAME)];
        trees.extend(session.config.replay.record.clone());
        trees.extend(session.selection.filter.list_file.clone());
        let mut has_build = false;
        if let Some(file) = &session.config_file {
            trees.push(file.path());
            trees.extend(file.watched.iter().cloned());
            for absent in file.watched.iter().filter(|path| !path.exists()) {
                let absent = absent.display();
                warn(
                    PROGRAM,
                    format!("`watch` names {absent}, which is not there"),
                );
            }
            has_build = file.build.is_some();
        }

        let folders = &session.config.folders.programs;
        let mut programs = BTreeSet::from_iter(folders.iter().cloned());
        let search_path = search_path(folders);
        for word in words_of_scripts(&workspace) {
            if let Some((_, below)) = word.split_once("WSROOT/") {
                programs.extend(Some(workspace.folder().join(below)).filter(|it| it.is_file()));
                continue;
            }
            // An absolute path is found as itself, in any folder.
            let mut places = env::split_paths(&search_path).map(|folder| folder.join(&word));
            programs.extend(places.find(|place| place.is_file()));
        }
        Ok(Self {
            workspace,
            trees,
            programs,
            has_build,
        })
    }

    /// Whether it is the run's own build that changes this file.
    pub(super) fn is_built(&self, path: &Path) -> bool {
        let is_program = |it: &Path| self.programs.contains(it);
        self.has_build && (is_program(path) || path.parent().is_some_and(is_program))
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        for tree in test_folders(&self.workspace).iter().chain(&self.trees) {
            snapshot.add(WalkDir::new(tree));
        }
        for program in &self.programs {
            snapshot.add(WalkDir::new(program).max_depth(1));
        }
        snapshot
    }
}

impl Snapshot {
    /// The files that were made, removed or written in between.
    pub(super) fn changes_since(&self, earlier: &Self) -> Vec<PathBuf> {
        let paths: BTreeSet<&PathBuf> = self.0.keys().chain(earlier.0.keys()).collect();
        let has_changed = |path: &&PathBuf| self.0.get(*path) != earlier.0.get(*path);
        paths.into_iter().filter(has_changed).cloned().collect()
    }

    fn add(&mut self, walk: WalkDir) {
        let entries = walk.follow_links(true).into_iter();
        // A file that cannot be read counts as absent, and so changes when it can be.
        for entry in entries.filter_entry(|it| !is_litter(it)).flatten() {
            if let Ok(metadata) = entry.metadata()
                && metadata.is_file()
            {
                let state = (
                    metadata.len(),
                    metadata.permissions(),
                    metadata.modified().ok(),
                );
                self.0.insert(entry.into_path(), state);
            }
        }
    }
}

/// What editors and our own locks leave beside the files that matter.
fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    entry.depth() > 0 && (name.starts_with(b".") || name.ends_with(b"~"))
}

fn test_folders(workspace: &Workspace) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for framework in workspace.frameworks().unwrap_or_default() {
        let home = framework.join("FunctionTests");
        folders.extend(TEST_FOLDERS.map(|name| home.join(name)));
    }
    folders
}

/// Any of these may be the application. A script that tests share counts too.
fn words_of_scripts(workspace: &Workspace) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for folder in test_folders(workspace) {
        for entry in WalkDir::new(folder).max_depth(1).into_iter().flatten() {
            if entry.path().extension().is_none_or(|it| it != "sh") {
                continue;
            }
            let text = dacapo_store::read_text(entry.path()).unwrap_or_default();
            let text = text.replace(['"', '\'', '{', '}'], "");
            let is_between_words = |c: char| c.is_whitespace() || ";&|()".contains(c);
            words.extend(text.split(is_between_words).map(str::to_owned));
        }
    }
    words
}
