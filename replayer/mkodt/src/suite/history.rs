//! How each test fared when it last ran here.
//!
//! It is a cache: losing it loses only the order of the tests, and `--failed`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use dacapo_report::{Report, Verdict};
use dacapo_store::NewFile;

use super::workspace::Test;

const FOLDER: &str = ".mkodt";
const FILE: &str = "history.json";
const LOCK_FILE: &str = "history.lock";

/// The seconds that a test took, and whether it failed.
type Entry = (f64, bool);

/// What sets a run apart from the plain replay of the full suite, as a few words.
///
/// A pass in one way does not undo a failure in another.
#[derive(Debug)]
pub(crate) struct Way(pub(crate) Vec<&'static str>);

impl Way {
    /// `Framework/Name`, then each word after a `/`, which no test's name has.
    fn key(&self, id: String) -> String {
        self.0.iter().fold(id, |key, word| format!("{key}/{word}"))
    }
}

pub(crate) struct History {
    folder: PathBuf,
    /// By [`Way::key`].
    tests: BTreeMap<String, Entry>,
}

impl History {
    /// A file that is missing or damaged gives an empty history.
    pub(crate) fn read(results: &Path) -> Self {
        let folder = results.join(FOLDER);
        let tests = read_entries(&folder);
        Self { folder, tests }
    }

    /// Whether it failed when it last ran, in any way.
    pub(crate) fn has_failed(&self, test: &Test) -> bool {
        self.entries(test).any(|(_, has_failed)| has_failed)
    }

    /// Whether it failed when it last ran in this way.
    pub(crate) fn has_failed_in(&self, test: &Test, way: &Way) -> bool {
        let entry = self.tests.get(&way.key(test.id()));
        entry.is_some_and(|(_, has_failed)| *has_failed)
    }

    /// Whether tests have run here, and each passed the last time.
    pub(crate) fn is_all_passed(&self) -> bool {
        !self.tests.is_empty() && self.tests.values().all(|(_, has_failed)| !has_failed)
    }

    /// That of the plain replay comes first.
    fn entries(&self, test: &Test) -> impl Iterator<Item = Entry> {
        let id = test.id();
        let prefix = format!("{id}/");
        let from_prefix = self.tests.range(prefix.clone()..);
        let other_ways = from_prefix.take_while(move |(key, _)| key.starts_with(&prefix));
        let plain = self.tests.get(&id).into_iter();
        plain.chain(other_ways.map(|(_, entry)| entry)).copied()
    }

    /// The longest first, so that no long test starts when the other workers are nearly done.
    pub(crate) fn order(&self, tests: &mut [Test]) {
        tests.sort_by_cached_key(|test| Reverse(self.milliseconds(test)));
    }

    fn milliseconds(&self, test: &Test) -> u64 {
        match self.entries(test).next() {
            Some((seconds, _)) => (seconds * 1e3) as u64,
            // A test that has never run may be long too.
            None => u64::MAX,
        }
    }

    /// Adds the tests of a run to the file, keeping what other runs have added since it was read.
    pub(crate) fn add(&self, report: &Report, way: &Way) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join(LOCK_FILE))?;
        // A file system that has no locks is used all the same.
        let _ = lock.lock();

        let mut latest = read_entries(&self.folder);
        for test in &report.tests {
            if test.verdict == Verdict::NotRun || test.is_stand_in {
                continue;
            }
            let key = way.key(test.id());
            // A run beside this one may have had another build, whose failure still stands.
            let entry = latest.get(&key);
            let has_failed_meanwhile =
                entry != self.tests.get(&key) && entry.is_some_and(|(_, has_failed)| *has_failed);
            if !has_failed_meanwhile {
                latest.insert(key, (test.seconds, test.verdict == Verdict::Failed));
            }
        }
        NewFile::replace(&self.folder.join(FILE), &serde_json::to_vec(&latest)?)?;
        fs::write(self.folder.join(".gitignore"), "*\n")
    }
}

fn read_entries(folder: &Path) -> BTreeMap<String, Entry> {
    let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}
