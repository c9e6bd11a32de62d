//! The results of a whole run.

use std::borrow::Cow;

use dacapo_protocol::Coverage;
use serde::{Deserialize, Serialize};

use crate::run::Run;
use crate::test_result::{TestResult, Verdict};

/// The version of `TestResults.json`.
pub const FORMAT: u32 = 1;

/// One part of a selection that was split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which part, from 1.
    pub index: usize,
    /// Of how many.
    pub count: usize,
    /// How many tests all the parts have together.
    pub selected: usize,
}

/// A run's results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// [`FORMAT`].
    pub format: u32,
    /// Which run it is of.
    #[serde(default)]
    pub run: Run,
    /// `None` for a whole selection.
    pub shard: Option<Shard>,
    /// How long the run took.
    pub seconds: f64,
    /// By framework, then by name.
    pub tests: Vec<TestResult>,
    /// `None` unless it was asked for.
    #[serde(default)]
    pub coverage: Option<Coverage>,
}

impl Report {
    /// A report of these tests.
    pub fn new(mut tests: Vec<TestResult>, shard: Option<Shard>, seconds: f64) -> Self {
        tests.sort_by(|a, b| (&a.framework, &a.name).cmp(&(&b.framework, &b.name)));
        Self {
            format: FORMAT,
            run: Run::default(),
            shard,
            seconds,
            tests,
            coverage: None,
        }
    }

    /// How many tests ended so.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.tests
            .iter()
            .filter(|test| test.verdict == verdict)
            .count()
    }

    /// With each case as a test of its own.
    pub fn flattened(&self) -> Cow<'_, Self> {
        if self.tests.iter().all(|test| test.cases.is_empty()) {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self {
            tests: self.tests.iter().flat_map(TestResult::flattened).collect(),
            coverage: self.coverage.clone(),
            run: self.run.clone(),
            ..*self
        })
    }
}
