//! The workspace that is open, and the results that are known of it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use mkodt::project::Project;
use mkodt::runner::TestResult;

use crate::messages::Outcome;
use crate::messages::scenarios::Listing;

/// Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Backend(Arc<Mutex<Opened>>);

#[derive(Default)]
pub(super) struct Opened {
    /// As the person named it. `None` is found from the current folder.
    given: Option<PathBuf>,
    /// `None` if there is no workspace there.
    found: Option<PathBuf>,
    /// By test. They hold the traces, which are too large to send to the window whole.
    pub(super) results: HashMap<String, Known>,
    /// When the last run of our own started.
    pub(super) run_started: Option<SystemTime>,
}

pub(super) struct Known {
    /// `None` if the test's files have changed since it last ran.
    pub(super) result: Option<TestResult>,
    /// When the run of the report that it is from started. `None` for a run of our own.
    pub(super) reported_at: Option<String>,
    /// When our own run started.
    pub(super) run_started: Option<SystemTime>,
}

impl Backend {
    /// A folder with no workspace is opened all the same, as user tests need none.
    pub(crate) fn open(&self, folder: Option<PathBuf>) -> Outcome<Listing> {
        *self.lock() = Opened {
            given: folder,
            ..Opened::default()
        };
        self.list()
    }

    /// Another program may have run the tests since, so what is known of them is dropped.
    pub(crate) fn reload(&self) -> Outcome<Listing> {
        self.lock().results.clear();
        self.list()
    }

    pub(crate) fn list(&self) -> Outcome<Listing> {
        let overview = self.project().overview().map_err(|it| it.to_string())?;
        self.lock().found = Some(overview.folder.clone());
        let tests = overview.tests.into_iter();
        Ok(Listing {
            folder: overview.folder,
            tests: tests.map(|(id, verdict)| (id, verdict.into())).collect(),
            warnings: overview.warnings,
        })
    }

    pub(super) fn project(&self) -> Project {
        Project::at(self.lock().given.as_deref())
    }

    /// Where user tests and their results are kept.
    pub(super) fn root(&self) -> PathBuf {
        let opened = self.lock();
        let folder = opened.found.as_ref().or(opened.given.as_ref());
        folder.cloned().unwrap_or_else(|| ".".into())
    }

    pub(super) fn remember(&self, test: String, result: Option<TestResult>) {
        let mut opened = self.lock();
        let known = Known {
            result,
            reported_at: None,
            run_started: opened.run_started,
        };
        opened.results.insert(test, known);
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Opened> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
