//! The tests that a stream has announced, and still owes a result for.

use std::collections::BTreeMap;
use std::iter;

use dacapo_report::TestResult;

/// A suite's own steps are started under these names, and have a result only if they fail.
const FIXTURE_ENDINGS: [&str; 2] = [".(Setup)", ".(TearDown)"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TestName {
    pub(super) program: String,
    pub(super) name: String,
}

impl TestName {
    fn of(test: &TestResult) -> Self {
        Self {
            program: test.framework.clone(),
            name: test.name.clone(),
        }
    }

    fn is_fixture(&self) -> bool {
        FIXTURE_ENDINGS.iter().any(|end| self.name.ends_with(end))
    }
}

/// Names, each as many times as it was put in: a program may be run twice.
#[derive(Debug, Default)]
struct Names(BTreeMap<TestName, usize>);

impl Names {
    fn insert(&mut self, name: TestName) {
        *self.0.entry(name).or_default() += 1;
    }

    /// Takes the name out once, and says whether it was there.
    fn remove(&mut self, name: &TestName) -> bool {
        match self.0.get_mut(name) {
            None => return false,
            Some(1) => drop(self.0.remove(name)),
            Some(count) => *count -= 1,
        }
        true
    }

    fn iter(&self) -> impl Iterator<Item = &TestName> {
        let counts = self.0.iter();
        counts.flat_map(|(name, count)| iter::repeat_n(name, *count))
    }
}

#[derive(Debug, Default)]
pub(super) struct DueTests {
    planned: Names,
    running: Names,
    /// The suite's own steps, until there is other news.
    fixture: Option<TestName>,
}

impl DueTests {
    pub(super) fn plan(&mut self, test: &TestResult) {
        self.planned.insert(TestName::of(test));
    }

    pub(super) fn start(&mut self, test: &TestResult) {
        let name = TestName::of(test);
        if name.is_fixture() {
            self.fixture = Some(name);
            return;
        }
        self.end_fixture();
        self.planned.remove(&name);
        self.running.insert(name);
    }

    pub(super) fn settle(&mut self, test: &TestResult) {
        self.end_fixture();
        // Other senders announce nothing, and their results need no look-up.
        if self.is_empty() {
            return;
        }
        let name = TestName::of(test);
        if !self.running.remove(&name) {
            self.planned.remove(&name);
        }
    }

    pub(super) fn end_fixture(&mut self) {
        self.fixture = None;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.running().next().is_none() && self.not_started().next().is_none()
    }

    pub(super) fn running(&self) -> impl Iterator<Item = &TestName> {
        self.running.iter().chain(&self.fixture)
    }

    pub(super) fn not_started(&self) -> impl Iterator<Item = &TestName> {
        self.planned.iter()
    }
}
