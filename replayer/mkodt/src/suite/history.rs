//! How each test fared when it last ran here.
//!
//! It is a cache: losing it loses only the order of the tests, and `--failed`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_report::{Report, TestResult, Verdict};
use dacapo_store::{NewFile, locks};

use super::failed_cases::FailedCases;
use super::workspace::{Suite, Test};

const FOLDER: &str = ".mkodt";
/// Within that folder.
const LIVE_FOLDER: &str = "live";
const FILE: &str = "history.json";
/// Failures that are not in that file yet, one a line. A run that is killed leaves them here.
const JOURNAL_FILE: &str = "failures.jsonl";
/// The [`FailedCases`] of each test that has any, by [`Way::key`].
const CASES_FILE: &str = "failed-cases.json";
/// The [`Way::key`] of each test that was skipped when it last ran.
const SKIPPED_FILE: &str = "skipped.json";
const LOCK_FILE: &str = "history.lock";
/// The word of a [`Way`] for the smoke suite. It comes before any other.
pub(crate) const SMOKE: &str = "smoke";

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

/// How much of each test a run has taken.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// A filter may have left out some step tests.
    pub(crate) is_filtered: bool,
    /// The run is to show that failures are mended, which a case that is gone does not.
    pub(crate) only_failed: bool,
}

pub(crate) struct History {
    folder: PathBuf,
    /// By [`Way::key`].
    tests: BTreeMap<String, Entry>,
    /// The IDs of tests that are gone, and that a run which gets to its end takes out.
    forgotten: Vec<String>,
}

impl History {
    /// A file that is missing or damaged gives an empty history.
    pub(crate) fn read(results: &Path) -> Self {
        Self::read_folder(results.join(FOLDER))
    }

    /// Live runs have their own, since a server that is down says nothing of the application.
    pub(crate) fn read_live(results: &Path) -> Self {
        Self::read_folder(results.join(FOLDER).join(LIVE_FOLDER))
    }

    fn read_folder(folder: PathBuf) -> Self {
        let tests = read_entries(&folder);
        Self {
            folder,
            tests,
            forgotten: Vec::new(),
        }
    }

    /// Whether it failed when it last ran, in any way.
    pub(crate) fn has_failed(&self, test: &Test) -> bool {
        self.entries(test).any(|(_, has_failed)| has_failed)
    }

    /// How each fared when it last ran. A failure in any way counts.
    pub(crate) fn verdicts(&self, tests: &[Test]) -> Vec<Verdict> {
        let skipped = self.read_skipped();
        let verdict = |test: &Test| {
            let id = test.id();
            if self.has_failed(test) {
                Verdict::Failed
            } else if skipped.contains(&id) {
                Verdict::Skipped
            } else if self.tests.contains_key(&id) || self.has_run_in_another_way(&id, &skipped) {
                Verdict::Passed
            } else {
                Verdict::NotRun
            }
        };
        tests.iter().map(verdict).collect()
    }

    /// Not counting the smoke suite, whose script of that name is another test.
    fn has_run_in_another_way(&self, id: &str, skipped: &BTreeSet<String>) -> bool {
        let prefix = format!("{id}/");
        let keys = self.tests.range(prefix.clone()..).map(|(key, _)| key);
        let mut keys = keys.take_while(|key| key.starts_with(&prefix));
        keys.any(|key| !key[prefix.len()..].starts_with(SMOKE) && !skipped.contains(key))
    }

    /// Whether it failed when it last ran in this way.
    pub(crate) fn has_failed_in(&self, test: &Test, way: &Way) -> bool {
        let entry = self.tests.get(&way.key(test.id()));
        entry.is_some_and(|(_, has_failed)| *has_failed)
    }

    /// The IDs of the suite's tests that failed when they last ran, and that are not in `listed`.
    pub(crate) fn failed_and_gone(&self, suite: Suite, listed: &[Test]) -> BTreeSet<String> {
        let mut ids = BTreeSet::new();
        for (key, (_, has_failed)) in &self.tests {
            let mut words = key.split('/');
            let id: Vec<&str> = words.by_ref().take(2).collect();
            let is_smoke = words.next() == Some(SMOKE);
            if *has_failed && is_smoke == (suite == Suite::Smoke) {
                ids.insert(id.join("/"));
            }
        }
        for test in listed {
            ids.remove(&test.id());
        }
        ids
    }

    /// For a run that takes these tests too, if they live on under other names.
    pub(crate) fn forget(&mut self, ids: Vec<String>) {
        self.forgotten = ids;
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

    /// Remembers a failure at once, in case its run does not get to its end.
    pub(crate) fn add_failure(&mut self, test: &TestResult, way: &Way) -> io::Result<()> {
        let key = way.key(test.id());
        // A whole number reads back as it was written, so `add` knows the entry for this run's.
        let entry = (test.seconds.ceil(), true);
        // The line feed comes first, to end any line that a killed run has left half written.
        let line = format!("\n{}", serde_json::to_string(&(&key, entry))?);
        let _lock = self.lock()?;
        let path = self.folder.join(JOURNAL_FILE);
        let mut journal = File::options().append(true).create(true).open(path)?;
        journal.write_all(line.as_bytes())?;
        self.tests.insert(key.clone(), entry);

        if !test.cases.is_empty() {
            let mut cases = self.read_cases();
            cases.entry(key).or_default().update(test);
            self.write_cases(cases)?;
        }
        Ok(())
    }

    /// Adds the tests of a run to the file, keeping what other runs have added since it was read.
    ///
    /// By its ID, it gives a warning for each test that did not fail, and left out what had failed.
    pub(crate) fn add(
        &self,
        report: &Report,
        way: &Way,
        scope: Scope,
    ) -> io::Result<BTreeMap<String, String>> {
        let _lock = self.lock()?;
        let mut latest = read_entries(&self.folder);
        let earlier_cases = self.read_cases();
        let mut cases = earlier_cases.clone();
        let earlier_skipped = self.read_skipped();
        let mut skipped = earlier_skipped.clone();
        let mut warnings = BTreeMap::new();
        if report.count(Verdict::NotRun) == 0 {
            for id in &self.forgotten {
                latest.remove(&way.key(id.clone()));
            }
        }
        for test in &report.tests {
            if test.verdict == Verdict::NotRun || test.is_stand_in {
                continue;
            }
            let key = way.key(test.id());
            if test.verdict == Verdict::Skipped || test.has_only_skipped_cases() {
                skipped.insert(key.clone());
            } else {
                skipped.remove(&key);
            }
            // A run beside this one may have had another build, whose failure still stands.
            let entry = latest.get(&key);
            let had_failed = entry.is_some_and(|(_, has_failed)| *has_failed);
            let is_of_other_run = entry != self.tests.get(&key);
            if had_failed && is_of_other_run {
                continue;
            }
            let has_failed = test.verdict == Verdict::Failed;
            let failed_cases = cases.entry(key.clone()).or_default();
            failed_cases.update(test);
            let is_partial = is_partial(test, scope.is_filtered);
            if !has_failed && !is_partial && !scope.only_failed {
                failed_cases.keep_only_skipped(test);
            }
            if had_failed && !has_failed && (is_partial || !failed_cases.is_empty()) {
                warnings.insert(test.id(), unmended_warning(test, failed_cases));
            } else {
                latest.insert(key, (test.seconds, has_failed));
            }
        }

        if skipped != earlier_skipped {
            let bytes = serde_json::to_vec(&skipped)?;
            NewFile::replace(&self.folder.join(SKIPPED_FILE), &bytes)?;
        }
        NewFile::replace(&self.folder.join(FILE), &serde_json::to_vec(&latest)?)?;
        let has_failed = |key: &String| latest.get(key).is_some_and(|(_, has_failed)| *has_failed);
        cases.retain(|key, failed_cases| has_failed(key) && !failed_cases.is_empty());
        if cases != earlier_cases {
            self.write_cases(cases)?;
        }
        match fs::remove_file(self.folder.join(JOURNAL_FILE)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(warnings),
        }
    }

    fn read_skipped(&self) -> BTreeSet<String> {
        let bytes = fs::read(self.folder.join(SKIPPED_FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    fn read_cases(&self) -> BTreeMap<String, FailedCases> {
        let bytes = fs::read(self.folder.join(CASES_FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    fn write_cases(&self, cases: BTreeMap<String, FailedCases>) -> io::Result<()> {
        NewFile::replace(&self.folder.join(CASES_FILE), &serde_json::to_vec(&cases)?)
    }

    /// Makes the folder, which is this run's until the lock is dropped.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let ignore_file = self.folder.join(".gitignore");
        if !ignore_file.exists() {
            fs::write(ignore_file, "*\n")?;
        }
        let lock = File::create(self.folder.join(LOCK_FILE))?;
        locks::lock(&lock);
        Ok(lock)
    }
}

/// Whether the test may have left out the very check that had failed.
fn is_partial(test: &TestResult, is_filtered: bool) -> bool {
    let may_lack_cases = is_filtered && !test.cases.is_empty();
    test.verdict == Verdict::Skipped || test.has_only_skipped_cases() || may_lack_cases
}

fn unmended_warning(test: &TestResult, failed_cases: &FailedCases) -> String {
    let check = match failed_cases.first() {
        Some(id) => format!("its case {id} did not run"),
        None => "some or all of it was left out".to_owned(),
    };
    format!(
        "{} is not known to be mended, and stays in --failed: {check}",
        test.id()
    )
}

fn read_entries(folder: &Path) -> BTreeMap<String, Entry> {
    let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
    let mut entries: BTreeMap<_, _> = serde_json::from_slice(&bytes).unwrap_or_default();
    let journal = fs::read(folder.join(JOURNAL_FILE)).unwrap_or_default();
    let lines = journal.split(|byte| *byte == b'\n');
    entries.extend(lines.filter_map(|line| serde_json::from_slice::<(String, Entry)>(line).ok()));
    entries
}
