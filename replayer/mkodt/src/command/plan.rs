//! Which tests the command takes, and what follows for the run from how many they are.

use std::path::PathBuf;

use dacapo_report::files;

use super::error::CommandError;
use crate::local::script;
use crate::runner::{Config, Screen, Suite, Task, Test, Workspace};
use crate::suite::history::History;
use crate::suite::selection::Filter;
use crate::suite::shards::Part;

/// Which tests are asked for.
pub(super) struct Selection {
    /// `None` is found from the current folder.
    pub(super) workspace: Option<PathBuf>,
    pub(super) suite: Suite,
    pub(super) filter: Filter,
    /// Only those that failed when they last ran.
    pub(super) only_failed: bool,
    pub(super) sharding: Option<Sharding>,
}

/// Only a part of the tests that are otherwise selected.
pub(super) struct Sharding {
    pub(super) part: Part,
    /// An earlier report, whose times balance the parts.
    pub(super) timings: Option<PathBuf>,
}

pub(super) struct Plan {
    pub(super) tests: Vec<Test>,
    pub(super) config: Config,
    /// The folder for the reports and the history.
    pub(super) results: PathBuf,
    pub(super) history: History,
    /// Whether the run goes into the history.
    pub(super) is_remembered: bool,
    /// Whether the person asked for one result. The exit code is then that test's.
    pub(super) is_single: bool,
}

impl Plan {
    pub(super) fn new(selection: Selection, mut config: Config) -> Result<Self, CommandError> {
        let workspace = Workspace::find(selection.workspace.as_deref())?;
        let results = config.folders.results.as_deref();
        let results = results.unwrap_or(workspace.folder()).to_owned();
        let history = History::read(&results);

        let mut tests = selection.filter.apply(workspace.tests(selection.suite)?)?;
        if selection.only_failed {
            tests.retain(|test| history.has_failed(test));
        }
        let Some(first) = tests.first() else {
            return Err(CommandError::NoneFailed);
        };
        if let Some(second) = tests.get(1)
            && takes_one_test(&config)
        {
            return Err(CommandError::NotOne {
                count: tests.len(),
                first: first.id(),
                second: second.id(),
            });
        }
        if config.is_capture() {
            check_capture(&config, first)?;
        }
        config.replay.record = config.replay.record.map(|typed| first.locate(typed));

        // An exploration gives a result for each fault, and a shard is a part of several.
        let is_exploration = matches!(config.task, Task::Explore(_));
        let is_single = tests.len() == 1 && selection.sharding.is_none() && !is_exploration;
        if !is_single && config.replay.screen == Screen::Automatic {
            config.replay.screen = Screen::Headless;
        }

        if let Some(sharding) = selection.sharding {
            let timings = sharding.timings.as_deref().map(files::read).transpose()?;
            let (own, shard) = sharding.part.take(tests, timings.as_ref());
            tests = own;
            config.shard = Some(shard);
        }
        Ok(Self {
            // Only the replay of a whole record says how a test fares, and how long it takes.
            is_remembered: !config.task.is_interactive() && !is_exploration,
            tests,
            config,
            results,
            history,
            is_single,
        })
    }
}

fn takes_one_test(config: &Config) -> bool {
    match config.task {
        Task::Capture | Task::HandOver | Task::Shrink | Task::Explore(_) => true,
        Task::Replay | Task::Heal => config.replay.record.is_some(),
    }
}

/// A slip here would show only after the person has done the whole capture.
fn check_capture(config: &Config, test: &Test) -> Result<(), CommandError> {
    if config.replay.record.is_some() && config.replay.stop_after.is_none() {
        return Err(CommandError::RecordAtCapture);
    }
    if !script::may_record(&test.script) {
        eprintln!(
            "mkodt: warning: the script does not say `SetOdtParam TYPE=RECORD`. \
             Unless a file that it reads does, nothing is captured."
        );
    }
    Ok(())
}
