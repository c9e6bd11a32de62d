//! Which tests the command takes, and what follows for the run from how many they are.

use std::path::{Path, PathBuf};

use dacapo_report::{Run, files};
use dacapo_store::canonical;

use super::error::CommandError;
use crate::local::script;
use crate::runner::{Config, Route, Screen, Suite, Task, Test, Workspace};
use crate::suite::history::{History, SMOKE, Way};
use crate::suite::listing::{Listing, Unlisted};
use crate::suite::parts::{self, PartMeans};
use crate::suite::selection::Filter;
use crate::suite::shards::{self, Checksums, Part, PartChoice};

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

impl Selection {
    /// The tests that its filter takes. A part's name stands for those that include it.
    pub(super) fn tests_in(mut self, workspace: &Workspace) -> Result<Vec<Test>, CommandError> {
        let mut tests = workspace.tests(self.suite)?;
        parts::resolve(&mut self.filter, &mut tests, PartMeans::Users);
        Ok(self.filter.apply(tests)?)
    }
}

/// Only a part of the tests that are otherwise selected.
pub(super) struct Sharding {
    pub(super) part: PartChoice,
    /// An earlier report, whose times balance the parts.
    pub(super) timings: Option<PathBuf>,
}

impl Selection {
    /// Which shard this is, if it is one. A shard that joins an earlier run changes `run`.
    pub(super) fn part(&self, run: &mut Run, place: &Place) -> Result<Option<Part>, CommandError> {
        match &self.sharding {
            Some(sharding) => Ok(Some(sharding.part.resolve(run, &place.results)?)),
            None => Ok(None),
        }
    }
}

/// Where the tests are, and where their results go.
pub(super) struct Place {
    pub(super) workspace: Workspace,
    /// The folder for the reports and the history.
    pub(super) results: PathBuf,
}

impl Place {
    pub(super) fn find(selection: &Selection, config: &Config) -> Result<Self, CommandError> {
        let workspace = Workspace::find(selection.workspace.as_deref())?;
        let results = config.folders.results.as_deref();
        let results = results.unwrap_or(workspace.folder()).to_owned();
        Ok(Self { workspace, results })
    }

    /// How the tests fared in earlier runs like this one.
    pub(super) fn history(&self, config: &Config) -> History {
        if config.is_live() {
            History::read_live(&self.results)
        } else {
            History::read(&self.results)
        }
    }
}

pub(super) struct Plan {
    pub(super) tests: Vec<Test>,
    /// Of the whole selection, if `tests` are a shard of it.
    pub(super) checksums: Option<Checksums>,
    /// The frameworks that should have given tests to the selection, and could not.
    pub(super) unlisted: Vec<Unlisted>,
    pub(super) warnings: Vec<String>,
    pub(super) config: Config,
    pub(super) history: History,
    /// How the run goes into the history, if it does.
    pub(super) way: Option<Way>,
    /// Whether the person asked for one result. The exit code is then that test's.
    pub(super) is_single: bool,
}

impl Plan {
    pub(super) fn new(
        place: &Place,
        mut selection: Selection,
        part: Option<Part>,
        mut config: Config,
        mut history: History,
    ) -> Result<Self, CommandError> {
        let mut listing = place.workspace.listing(selection.suite)?;
        let meaning = if takes_one_test(&config) {
            PartMeans::Itself
        } else {
            PartMeans::Users
        };
        parts::resolve(&mut selection.filter, &mut listing.tests, meaning);
        let filter = &selection.filter;
        let gone = failed_and_gone(&history, &selection, &listing);

        let mut warnings = Vec::new();
        if !filter.names_each_test() {
            let strays = place.workspace.strays(selection.suite);
            let suspects = listing.suspects.into_iter().chain(strays);
            let admitted = suspects.filter(|suspect| filter.admits(&suspect.framework));
            warnings.extend(admitted.map(|suspect| suspect.warning));
        }
        let mut unlisted = listing.unlisted;
        unlisted.retain(|it| filter.admits(&it.framework));
        let mut tests = match filter.apply(listing.tests) {
            Ok(tests) => tests,
            // What was not found may well be there.
            Err(error) if error.is_no_match() && !unlisted.is_empty() => {
                return Err(unlisted.swap_remove(0).error.into());
            }
            Err(error) => return Err(error.into()),
        };
        if filter.names_each_test() {
            // Each name was found, though a test of the same name may have been missed.
            warnings.extend(unlisted.drain(..).map(|it| it.error.to_string()));
        }
        if selection.only_failed {
            tests.retain(|test| history.has_failed(test));
            match gone_warning(&gone) {
                Some(text) if tests.is_empty() => return Err(CommandError::FailedAreGone(text)),
                warning => warnings.extend(warning),
            }
        } else if filter.takes_whole_frameworks() {
            history.forget(gone);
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
        // This slip would show only after the person has done the whole capture.
        if config.is_capture() && !script::may_record(&first.script) {
            let warning = "the script does not say `SetOdtParam TYPE=RECORD`. \
                Unless a file that it reads does, nothing is captured.";
            warnings.push(warning.to_owned());
        }
        config.replay.record = config.replay.record.map(|typed| first.locate(typed));
        let output = first.output_folder(config.folders.results.as_deref());
        if let Some(record) = &config.replay.record
            && lies_in(record, &output)
        {
            return Err(CommandError::RecordInOutput(record.clone()));
        }

        // An exploration gives a result for each fault, and a shard is a part of several.
        let is_exploration = matches!(config.task, Task::Explore(_));
        let is_single = tests.len() == 1 && selection.sharding.is_none() && !is_exploration;
        if !is_single && config.replay.screen == Screen::Automatic {
            config.replay.screen = Screen::Headless;
        }

        let mut checksums = None;
        if let Some((sharding, part)) = selection.sharding.zip(part) {
            let timings = sharding.timings.as_deref().map(files::read).transpose()?;
            checksums = Some(shards::checksums(&tests));
            let (own, shard) = part.take(tests, timings.as_ref());
            tests = own;
            config.shard = Some(shard);
        }
        Ok(Self {
            way: way(&config, selection.suite),
            tests,
            checksums,
            unlisted,
            warnings,
            config,
            history,
            is_single,
        })
    }

    /// It comes after the build, which may make those folders.
    pub(super) fn warn_of_missing_folders(&mut self) {
        let warnings = missing_program_folders(&self.config);
        self.warnings.splice(0..0, warnings);
    }

    /// For `--failed`, which takes the tests that failed in any way, and runs them in one.
    pub(super) fn warn_of_other_ways(&mut self) {
        let Some(way) = &self.way else {
            return;
        };
        let mut tests = self.tests.iter();
        if let Some(test) = tests.find(|test| !self.history.has_failed_in(test, way)) {
            self.warnings.push(format!(
                "{} failed with another choice of -S, --input or --strict, \
                 so a pass now does not show that it is mended",
                test.id()
            ));
        }
    }
}

/// The IDs of the tests that have failed, are no longer there, and might have been selected.
fn failed_and_gone(history: &History, selection: &Selection, listing: &Listing) -> Vec<String> {
    let filter = &selection.filter;
    if filter.names_each_test() {
        return Vec::new();
    }
    let is_wanted = |id: &String| {
        let (framework, _) = id.split_once('/').unwrap_or_default();
        // A framework that cannot be listed may still have the test, and has an error of its own.
        let is_unlisted = listing.unlisted.iter().any(|it| it.framework == framework);
        filter.admits(framework) && !is_unlisted
    };
    let gone = history.failed_and_gone(selection.suite, &listing.tests);
    gone.into_iter().filter(is_wanted).collect()
}

fn gone_warning(gone: &[String]) -> Option<String> {
    if gone.is_empty() {
        return None;
    }
    Some(format!(
        "what failed as {} has been renamed or removed, and is not known to be mended: \
         run all the tests, without --failed",
        gone.join(", ")
    ))
}

/// Whether the file, or the link that it is, would go if the folder were emptied.
fn lies_in(file: &Path, folder: &Path) -> bool {
    let Ok(folder) = canonical(folder) else {
        return false;
    };
    let is_inside = |path: &Path| canonical(path).is_ok_and(|it| it.starts_with(&folder));
    is_inside(file) || (file.is_symlink() && file.parent().is_some_and(is_inside))
}

/// The flags that decide what the tests check, in which the shards of a run must agree.
pub(super) fn checking_flags(config: &Config, suite: Suite) -> String {
    let mut flags = vec![match config.replay.route {
        Route::Direct => "--input direct",
        Route::View => "--input view",
        Route::Os => "--input os",
    }];
    if config.replay.strict {
        flags.push("--strict");
    }
    if config.is_live() {
        flags.push("--live");
    }
    if matches!(config.task, Task::Explore(_)) {
        flags.push("--explore");
    }
    if suite == Suite::Smoke {
        flags.push("-S");
    }
    flags.join(" ")
}

fn takes_one_test(config: &Config) -> bool {
    match config.task {
        Task::Capture | Task::HandOver | Task::Shrink => true,
        Task::Splice(_) | Task::Explore(_) => true,
        Task::Replay | Task::Heal => config.replay.record.is_some(),
    }
}

/// `None` unless each test replays the whole of its own record. Only that says how it fares.
fn way(config: &Config, suite: Suite) -> Option<Way> {
    let makes_steps = matches!(config.task, Task::Explore(_) | Task::Splice(_));
    if config.task.is_interactive() || makes_steps || config.replay.record.is_some() {
        return None;
    }
    let mut words = Vec::new();
    if suite == Suite::Smoke {
        words.push(SMOKE);
    }
    match config.replay.route {
        Route::Direct => {}
        Route::View => words.push("view"),
        Route::Os => words.push("os"),
    }
    if config.replay.strict {
        words.push("strict");
    }
    Some(Way(words))
}

/// With a slip in `-p`, the tests may pass on another build that is on the `PATH`.
fn missing_program_folders(config: &Config) -> Vec<String> {
    let folders = config.folders.programs.iter();
    folders
        .filter(|folder| !folder.is_dir() && !folder.as_os_str().is_empty())
        .map(|folder| {
            format!(
                "-p {} is not a folder, so no program is found there",
                folder.display()
            )
        })
        .collect()
}
