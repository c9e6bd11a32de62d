//! The cases of a test that have failed, and have not passed since.
//!
//! A script passes though some of its cases skip themselves, so its pass does not show that the
//! case which failed is mended.

use std::collections::{BTreeMap, HashMap};

use dacapo_report::{TestResult, Verdict};
use serde::{Deserialize, Serialize};

/// By a case's ID, how many passes would mend it: a script may run one program twice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FailedCases(BTreeMap<String, usize>);

impl FailedCases {
    /// Takes out the cases that have passed in this run of the test, and adds those that failed.
    pub(crate) fn update(&mut self, test: &TestResult) {
        let passes = count(test, Verdict::Passed);
        let passes_of = |id: &str| passes.get(id).copied().unwrap_or(0);
        self.0.retain(|id, needed| passes_of(id) < *needed);
        for (id, failures) in count(test, Verdict::Failed) {
            let runs = passes_of(&id) + failures;
            let needed = self.0.entry(id).or_default();
            *needed = runs.max(*needed);
        }
    }

    /// Takes out the cases that this run of the test did not skip, as they are gone.
    pub(crate) fn keep_only_skipped(&mut self, test: &TestResult) {
        let skips = count(test, Verdict::Skipped);
        self.0.retain(|id, _| skips.contains_key(id));
    }

    /// The ID of one of them.
    pub(crate) fn first(&self) -> Option<&str> {
        self.0.keys().next().map(String::as_str)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// How often each case has this verdict.
fn count(test: &TestResult, verdict: Verdict) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for case in &test.cases {
        if case.verdict == verdict && !is_reported_only_if_failed(case) {
            *counts.entry(case.id()).or_default() += 1;
        }
    }
    counts
}

/// Such as `(the run)`, `(load)` or `Suite.(Setup)`, for which no pass ever comes.
fn is_reported_only_if_failed(case: &TestResult) -> bool {
    let name = &case.name;
    name.ends_with(')') && (name.starts_with('(') || name.contains(".("))
}
