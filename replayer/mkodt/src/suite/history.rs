//! How each test fared when it last ran here.
//!
//! It is a cache: losing it loses only the order of the tests, and `--failed`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_report::{Report, Verdict};
use dacapo_store::NewFile;

use super::workspace::Test;

const FOLDER: &str = ".mkodt";
const FILE: &str = "history.json";

pub(crate) struct History {
    folder: PathBuf,
    /// By a test's ID, the seconds that it took and whether it failed.
    tests: BTreeMap<String, (f64, bool)>,
}

impl History {
    /// A file that is missing or damaged gives an empty history.
    pub(crate) fn read(results: &Path) -> Self {
        let folder = results.join(FOLDER);
        let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
        let tests = serde_json::from_slice(&bytes).unwrap_or_default();
        Self { folder, tests }
    }

    pub(crate) fn has_failed(&self, test: &Test) -> bool {
        let last_run = self.tests.get(&test.id());
        last_run.is_some_and(|(_, has_failed)| *has_failed)
    }

    /// The longest first, so that no long test starts when the other workers are nearly done.
    pub(crate) fn order(&self, tests: &mut [Test]) {
        tests.sort_by_cached_key(|test| Reverse(self.milliseconds(test)));
    }

    fn milliseconds(&self, test: &Test) -> u64 {
        match self.tests.get(&test.id()) {
            Some((seconds, _)) => (seconds * 1e3) as u64,
            // A test that has never run may be long too.
            None => u64::MAX,
        }
    }

    /// Adds the tests of a run, and writes the file.
    pub(crate) fn add(mut self, report: &Report) -> io::Result<()> {
        for test in &report.tests {
            if test.verdict != Verdict::NotRun {
                let has_failed = test.verdict == Verdict::Failed;
                self.tests.insert(test.id(), (test.seconds, has_failed));
            }
        }
        NewFile::replace(&self.folder.join(FILE), &serde_json::to_vec(&self.tests)?)?;
        fs::write(self.folder.join(".gitignore"), "*\n")
    }
}
