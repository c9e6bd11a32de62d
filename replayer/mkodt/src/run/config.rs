//! What a run is to do, and how.

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dacapo_protocol::{Route, Screen};
use dacapo_report::Shard;
use dacapo_store::{JOURNAL_FILE, record_file, record_in};

use crate::suite::workspace::Test;

const DEFAULT_HANG_AFTER: Duration = Duration::from_secs(2);
const DEFAULT_EXPLORED_STEPS: u64 = 2000;

/// All that a run is told. By default it replays each test once, with no display.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Config {
    /// What is done with the tests.
    pub task: Task,
    /// What the application is asked.
    pub replay: ReplayOptions,
    /// How each script is run.
    pub script: ScriptOptions,
    /// How many tests run at once, and how often each does.
    pub schedule: Schedule,
    /// Where files are found, and where they go.
    pub folders: Folders,
    /// Which tests get a trace in the report.
    pub tracing: Tracing,
    /// Which part of a larger selection the tests are, for the report to say.
    pub shard: Option<Shard>,
}

/// What a run does with its tests.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// Replays them.
    #[default]
    Replay,
    /// Captures what a person does, from the start or after [`ReplayOptions::stop_after`].
    Capture,
    /// Captures new steps for the middle of a record, and keeps them if the old ending still fits.
    Splice(SpliceOptions),
    /// Replays up to [`ReplayOptions::stop_after`], and hands the window to a person.
    HandOver,
    /// Replays them, and looks for repairs to the records that fail on a missing path.
    Heal,
    /// Replays them, and cuts each failing record to the fewest steps that fail alike.
    Shrink,
    /// Runs their applications under random input.
    Explore(ExploreOptions),
}

impl Task {
    /// Whether a person will work the application.
    pub(crate) fn is_interactive(&self) -> bool {
        matches!(self, Self::Capture | Self::HandOver)
    }
}

/// How the middle of a record is changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpliceOptions {
    /// Where the new steps go.
    pub place: Place,
    /// The folder in which an earlier attempt has kept them. `None` captures them.
    pub resume: Option<PathBuf>,
}

impl SpliceOptions {
    /// For new steps that a person is to capture.
    pub fn at(place: Place) -> Self {
        Self {
            place,
            resume: None,
        }
    }
}

/// A place in a record, as a person has typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// After the step with this ID.
    After(String),
    /// Instead of the step with this ID, or of a range `FIRST..LAST`.
    Instead(String),
}

/// How an application is explored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExploreOptions {
    /// Decides every choice. `None` is a new one.
    pub seed: Option<u64>,
    /// How many steps are made.
    pub steps: u64,
    /// Regular expressions for the paths to keep off.
    pub avoid: Vec<String>,
    /// The part that each run starts with.
    pub after: Option<String>,
    /// Whether walks are kept to the controls that no scenario uses.
    pub saves_walks: bool,
    /// Where they go. `None` is beside the test's outputs.
    pub walks_folder: Option<PathBuf>,
}

impl Default for ExploreOptions {
    fn default() -> Self {
        Self {
            seed: None,
            steps: DEFAULT_EXPLORED_STEPS,
            avoid: Vec::new(),
            after: None,
            saves_walks: false,
            walks_folder: None,
        }
    }
}

/// What the application is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayOptions {
    /// A record to replay in place of the test's own.
    pub record: Option<PathBuf>,
    /// The ID of the last interaction to replay, before a person takes over.
    pub stop_after: Option<String>,
    /// Whether `stop_after` names a part, which is played in the place of the test's own record.
    pub after_part: bool,
    /// The way that input takes.
    pub route: Route,
    /// Whether windows are shown.
    pub screen: Screen,
    /// Input behind a modal dialog fails.
    pub strict: bool,
    /// Baselines are rewritten or, in [`Task::Heal`], proved repairs are applied instead.
    pub update: bool,
    /// Calls and streams go to the real world, whose answers are compared with the stored ones.
    /// Repair, shrinking and exploration take no notice of it.
    pub live: bool,
    /// The report lists the controls that appeared, and whether each was used.
    pub coverage: bool,
    /// In the trial replays of upkeep, a step that takes longer has hung.
    pub hang_after: Duration,
}

impl Default for ReplayOptions {
    fn default() -> Self {
        Self {
            record: None,
            stop_after: None,
            after_part: false,
            route: Route::Direct,
            screen: Screen::Headless,
            strict: false,
            update: false,
            live: false,
            coverage: false,
            hang_after: DEFAULT_HANG_AFTER,
        }
    }
}

/// How each script is run.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ScriptOptions {
    /// It has no time limit.
    pub no_max_time: bool,
    /// Its temporary folder is kept.
    pub keep_temporary: bool,
    /// What it prints is emitted as events, beside going to its traces.
    pub emit_output: bool,
}

/// How many tests run at once, and how often each does.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Schedule {
    /// Tests at once. `None` is one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// No more tests start after one has failed.
    pub fail_fast: bool,
    /// Each test runs so many times, or until it fails. `None` is once.
    pub repeat: Option<NonZeroUsize>,
    /// A failed test runs up to so many more times. One that then passes is flaky.
    pub retries: usize,
}

/// Where files are found, and where they go.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Folders {
    /// Where the tests' outputs go. `None` is each framework's own `Output`.
    pub results: Option<PathBuf>,
    /// Where private folders are made: by default `MKODT_TMP`, or else the system's.
    pub temporary: PathBuf,
    /// Where scripts find programs, before the usual places.
    pub programs: Vec<PathBuf>,
}

impl Default for Folders {
    fn default() -> Self {
        let temporary = match env::var_os("MKODT_TMP") {
            Some(folder) if !folder.is_empty() => folder.into(),
            _ => env::temp_dir(),
        };
        Self {
            results: None,
            temporary,
            programs: Vec::new(),
        }
    }
}

/// Which tests are run a second time, to draw their last steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tracing {
    /// None.
    #[default]
    Off,
    /// A few failures of each cause.
    Failures,
    /// All, even those that pass.
    All,
}

impl Config {
    /// A script runs in a folder of its own, where a relative path would lead elsewhere.
    pub(crate) fn with_absolute_paths(&self) -> Self {
        let mut config = self.clone();
        config.replay.record = self.replay.record.as_deref().map(absolute);
        config.folders.results = self.folders.results.as_deref().map(absolute);
        config.folders.temporary = absolute(&self.folders.temporary);
        config
    }

    pub(crate) fn is_capture(&self) -> bool {
        self.task == Task::Capture
    }

    /// Whether each test's own run replays against the real world.
    pub(crate) fn is_live(&self) -> bool {
        match self.task {
            Task::Replay | Task::HandOver => self.replay.live,
            Task::Capture => self.replay.live && self.replay.stop_after.is_some(),
            // Only its capture may be live, and not the replays that follow that.
            Task::Splice(_) => false,
            Task::Heal | Task::Shrink | Task::Explore(_) => false,
        }
    }

    /// For the reports of a run whose pass says nothing of a test's own record.
    pub(crate) fn unusual_mode(&self) -> Option<String> {
        if matches!(self.task, Task::Explore(_)) {
            return Some("exploration".to_owned());
        }
        let record = self.replay.record.as_ref()?;
        Some(format!("replay of {}", record.display()))
    }

    /// The file that a test replays, or the journal that it captures to.
    pub(crate) fn record_of(&self, test: &Test) -> PathBuf {
        match &self.replay.record {
            Some(record) => record_file(record),
            None if self.is_capture() => test.record_folder().join(JOURNAL_FILE),
            None => record_in(&test.record_folder()),
        }
    }
}

impl Folders {
    /// `Output/<Name>.<suffix>`.
    pub(crate) fn beside_output(&self, test: &Test, suffix: &str) -> PathBuf {
        let output = test.output_folder(self.results.as_deref());
        output.with_added_extension(suffix)
    }
}

/// A path that cannot be made absolute is left as it is, and gets its error where it is used.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
