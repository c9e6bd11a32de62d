//! About a workspace's tests. A test is named by its ID, `Framework/Name`.

use std::path::PathBuf;

use mkodt::project::Action;
use serde::{Deserialize, Serialize};

use super::Png;
use super::review::Repair;
use super::state::State;

#[derive(Serialize, Deserialize)]
pub(crate) struct Listing {
    pub(crate) folder: PathBuf,
    pub(crate) tests: Vec<(String, State)>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct RunRequest {
    pub(crate) action: Action,
    /// With none, all.
    pub(crate) tests: Vec<String>,
    /// The step that the action is about, as it was shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) step: Option<StepOf>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Progress {
    /// Under watch, it comes for each run.
    RunStarted,
    Test(String, State),
    Repair(Repair),
    /// What belongs to no test's result, and should be known.
    Notice(String),
    /// With a sentence on how it went. The failures now have their traces.
    RunFinished(String),
    /// With the reason.
    NotStarted(String),
    /// The last item.
    Ended,
}

/// All that is shown of one test, but for its pictures.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Detail {
    pub(crate) has_record: bool,
    pub(crate) steps: Vec<StepRow>,
    /// Why it failed, or why its steps cannot be read.
    pub(crate) cause: String,
    /// Where the result is from, if not from a run in this window.
    pub(crate) source: String,
    pub(crate) expected: String,
    pub(crate) found: String,
    /// The result, as the command prints it.
    pub(crate) report: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StepRow {
    pub(crate) id: String,
    pub(crate) words: String,
    pub(crate) state: State,
    /// `None` unless it was traced.
    pub(crate) effects: Option<Vec<String>>,
    /// The part that it is written in, if not in the test's own record.
    pub(crate) part: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct StepOf {
    pub(crate) test: String,
    pub(crate) id: String,
    /// An edit is refused if the step has other words by now.
    pub(crate) words: String,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Pictures {
    /// The window before the step.
    pub(crate) before: Option<Png>,
    /// These are of the step that failed.
    pub(crate) after: Option<Png>,
    pub(crate) expected: Option<Png>,
    pub(crate) actual: Option<Png>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct DoneEdit {
    /// What `recordtools` has printed.
    pub(crate) said: String,
    /// Those that play the record, whose results are now out of date.
    pub(crate) tests: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct NewText {
    pub(crate) test: String,
    /// The text that was edited. If the record has changed since, the edit is refused.
    pub(crate) old: String,
    pub(crate) new: String,
}
