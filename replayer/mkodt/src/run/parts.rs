//! `--update` and parts: who may rewrite the baselines and the answers that tests share.
//!
//! An update must not fail a test that it has not run. So a part's files are rewritten only by a run
//! that has every test that includes it. One of those goes first and gives the part its files. The others
//! then keep as their own whatever differs from those, as they always do in a smaller run.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use dacapo_store::parts::{Library, Sharing, Users, included_by};
use dacapo_store::{NewBaselines, baselines, record_in};

use crate::suite::parts::{may_change, starts_with};
use crate::suite::workspace::Test;

/// So many tests are run by themselves for one part, until one passes.
const MOST_TRIES: usize = 3;

/// The parts of one run's tests.
#[derive(Default)]
pub(crate) struct SharedParts(Mutex<State>);

#[derive(Default)]
struct State {
    sharing: Sharing,
    /// The records of the parts that are tests too, and so update themselves.
    scripted: BTreeSet<PathBuf>,
}

/// A test that is to go before the others, for the sake of a part.
pub(crate) struct Forerunner {
    /// Its position among the run's tests.
    pub(crate) test: usize,
    /// The part's record. `None` if the test is that part.
    part: Option<PathBuf>,
}

impl SharedParts {
    /// Opens the parts that a run of these tests may rewrite, and says which tests should go first.
    pub(crate) fn open(&self, tests: &[Test]) -> Vec<Forerunner> {
        let mut folders: BTreeMap<PathBuf, BTreeMap<&str, usize>> = BTreeMap::new();
        for (position, test) in tests.iter().enumerate() {
            let selected = folders.entry(test.input_folder()).or_default();
            selected.insert(&test.name, position);
        }
        let mut forerunners = Vec::new();
        for (folder, selected) in folders {
            let has_parts = |it: &usize| !included_by(&record_of(&tests[*it])).is_empty();
            if selected.values().any(has_parts) {
                forerunners.extend(self.open_in(&folder, &selected, tests));
            }
        }
        forerunners
    }

    /// `selected` has the position of each of the folder's tests that is in the run.
    fn open_in(
        &self,
        folder: &Path,
        selected: &BTreeMap<&str, usize>,
        tests: &[Test],
    ) -> Vec<Forerunner> {
        let users = Users::in_folder(folder);
        let mut parts: Vec<&str> = users.parts().collect();
        // A part within another has more users, and must be settled before that one.
        parts.sort_by_cached_key(|part| std::cmp::Reverse(users.of(part).len()));

        let mut state = self.state();
        let mut forerunners = Vec::new();
        for part in parts {
            let record = Library::new(folder).record_of(part);
            if let Some(&test) = selected.get(part) {
                state.scripted.insert(record);
                forerunners.push(Forerunner { test, part: None });
                continue;
            }
            if !may_change(folder, &users, part, |name| selected.contains_key(name)) {
                continue;
            }
            let users = users.of(part);
            let users = users.iter().filter_map(|name| selected.get(name).copied());
            let mut users: Vec<usize> = users.collect();
            users.sort_by_cached_key(|it| oddness(&tests[*it], part));
            for test in users.into_iter().take(MOST_TRIES) {
                let part = Some(record.clone());
                forerunners.push(Forerunner { test, part });
            }
            state.sharing.open.insert(record);
        }
        forerunners
    }

    /// Whether no earlier test has done what this forerunner is for.
    pub(crate) fn needs(&self, forerunner: &Forerunner) -> bool {
        let is_open = |part| self.state().sharing.open.contains(part);
        forerunner.part.as_ref().is_none_or(is_open)
    }

    /// From now on no part changes, so that tests may run side by side.
    pub(crate) fn close(&self) {
        self.state().sharing.open.clear();
    }

    /// Divides what a test that has passed offers between it and its parts.
    pub(crate) fn share(&self, record: &Path, offered: &mut NewBaselines) -> io::Result<()> {
        if !included_by(record).is_empty() {
            let scenario = record.parent().unwrap_or(record);
            let whole = Library::around(scenario).read(record);
            let shared = whole.and_then(|it| it.share(offered, &mut self.state().sharing));
            shared.map_err(io::Error::other)?;
        }
        let mut state = self.state();
        if state.scripted.contains(record) {
            state.sharing.pending.extend(offered);
        }
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn record_of(test: &Test) -> PathBuf {
    record_in(&test.record_folder())
}

/// It is least for the test that is likeliest to get from a part what the others do.
fn oddness(test: &Test, part: &str) -> (bool, bool, usize) {
    let script = dacapo_store::read_text(&test.script).unwrap_or_default();
    let checks_effects = script.to_lowercase().contains("check=effects");
    // With no baseline, nothing is known of it.
    let own_blocks =
        baselines::read(&baselines::path_of(&record_of(test))).map_or(usize::MAX, |it| {
            let blocks = it.blocks.iter();
            blocks.filter(|block| block.id.is_within(part)).count()
        });
    (!checks_effects, !starts_with(test, part), own_blocks)
}
