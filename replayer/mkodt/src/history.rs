//! How each test fared when it last ran here. It is a cache: losing it loses only the order, and `--failed`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_report::{Report, Verdict};
use dacapo_store::NewFile;

use crate::workspace::Test;

pub(crate) struct History {
    folder: PathBuf,
    /// The seconds that it took, and whether it failed.
    tests: BTreeMap<String, (f64, bool)>,
}

impl History {
    pub(crate) fn read(results: &Path) -> Self {
        let folder = results.join(".mkodt");
        let tests = fs::read(folder.join("history.json"))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self {
            folder,
            tests: tests.unwrap_or_default(),
        }
    }

    pub(crate) fn has_failed(&self, test: &Test) -> bool {
        self.tests
            .get(&test.id())
            .is_some_and(|(_, has_failed)| *has_failed)
    }

    /// The longest first. A test that has never run may be long too.
    pub(crate) fn order(&self, tests: &mut [Test]) {
        tests.sort_by_cached_key(|test| {
            std::cmp::Reverse(
                self.tests
                    .get(&test.id())
                    .map_or(u64::MAX, |(seconds, _)| (seconds * 1e3) as u64),
            )
        });
    }

    pub(crate) fn add(mut self, report: &Report) -> io::Result<()> {
        let ran = report
            .tests
            .iter()
            .filter(|test| test.verdict != Verdict::NotRun);
        self.tests
            .extend(ran.map(|test| (test.id(), (test.seconds, test.verdict == Verdict::Failed))));
        NewFile::replace(
            &self.folder.join("history.json"),
            &serde_json::to_vec(&self.tests)?,
        )?;
        fs::write(self.folder.join(".gitignore"), "*\n")
    }
}
