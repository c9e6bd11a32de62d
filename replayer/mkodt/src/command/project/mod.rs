//! The command, for a program with a window. **This module may still change in any release.**
//!
//! A [`Project`] does what a command line would, by the same code: it heeds `mkodt.toml`, builds,
//! keeps the history and writes the reports that are asked for. It gives events where the command
//! prints a test's result, and leaves signals to its caller.

mod steps;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use dacapo_format::Id;
use dacapo_report::files::{self, Destination, Form};
use dacapo_store::record_in;

pub use self::steps::{ListedStep, Steps};
use super::error::CommandError;
use super::mode::Mode;
use super::plan::Place;
use super::session::{Caller, Session};
use super::{arguments, undo, watch};
use crate::review::decision::Review;
pub use crate::review::pending::{Change, Kind, Place as ChangePlace, Variant};
use crate::runner::{Cancellation, Event, Suite, Test, TestResult, Tracing, Verdict, Workspace};
use crate::suite::parts::parts_of;

/// Why a project could not do what it was asked, in the command's words.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ProjectError(String);

impl From<CommandError> for ProjectError {
    fn from(error: CommandError) -> Self {
        Self(error.to_string())
    }
}

/// What is done with some tests.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub enum Action {
    /// Replays them with no windows, and traces failures.
    Replay,
    /// The same, again after each change, until it is cancelled.
    Watch,
    /// Replays them with no windows, and traces all.
    Trace,
    /// Replays them in their windows.
    Show,
    /// `-C`.
    Capture,
    /// `-C --insert`, after this step.
    Insert(String),
    /// `--until` this step or, with `None`, until the start.
    OpenAfter(Option<String>),
    /// `--heal`.
    FindRepairs,
    /// `--heal --update`.
    ApplyRepairs,
}

impl Action {
    /// Whether a person works the application, so that the result is no verdict on the test.
    pub fn is_for_person(&self) -> bool {
        matches!(self, Self::Capture | Self::Insert(_) | Self::OpenAfter(_))
    }

    fn flags(&self) -> Vec<String> {
        let words = |text: &str| text.split(' ').map(str::to_owned).collect();
        match self {
            Self::Replay | Self::Watch | Self::Trace => words("--headless"),
            Self::Show => words("--headed --jobs=1"),
            Self::Capture => words("--capture"),
            Self::Insert(step) => vec!["--capture".to_owned(), format!("--insert={step}")],
            Self::OpenAfter(step) => {
                vec![format!(
                    "--until={}",
                    step.clone().unwrap_or(Id::start_up().to_string())
                )]
            }
            Self::FindRepairs => words("--heal"),
            Self::ApplyRepairs => words("--heal --update"),
        }
    }

    fn tracing(&self) -> Tracing {
        match self {
            Self::Trace => Tracing::All,
            _ if self.is_for_person() => Tracing::Off,
            _ => Tracing::Failures,
        }
    }
}

/// A workspace's tests.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Overview {
    /// The workspace.
    pub folder: PathBuf,
    /// Each test's ID, in order, and its verdict when it last ran here.
    pub tests: Vec<(String, Verdict)>,
    /// What gives no tests, and should.
    pub warnings: Vec<String>,
}

/// What an undo has taken back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Undone {
    /// The command that it was.
    pub description: String,
    /// Those that are restored or removed.
    pub files: Vec<PathBuf>,
    /// The IDs of the tests whose record, parts or baselines are among them.
    pub tests: Vec<String>,
}

/// A workspace, with its `mkodt.toml`. Each call reads the disk anew.
#[derive(Clone, Debug)]
pub struct Project {
    folder: Option<PathBuf>,
}

impl Project {
    /// As `-d` names it. `None` is found from the current folder.
    pub fn at(folder: Option<&Path>) -> Self {
        let folder = folder.map(Path::to_owned);
        Self { folder }
    }

    /// It opens no script and no record.
    pub fn overview(&self) -> Result<Overview, ProjectError> {
        let (place, session) = self.place()?;
        let listing = place
            .workspace
            .listing(Suite::Full)
            .map_err(CommandError::from)?;
        let verdicts = place.history(&session.config).verdicts(&listing.tests);
        let ids = listing.tests.iter().map(|test| test.id());
        let unlisted = listing.unlisted.iter().map(|it| it.error.to_string());
        let suspects = listing.suspects.into_iter().map(|it| it.warning);
        Ok(Overview {
            folder: place.workspace.folder().to_owned(),
            tests: ids.zip(verdicts).collect(),
            warnings: unlisted.chain(suspects).collect(),
        })
    }

    /// Does this with the tests that have these IDs or, with none, with all.
    ///
    /// A run that gets to its end gives [`Event::RunFinished`]. Under [`Action::Watch`], one that
    /// cannot start gives [`Event::NotStarted`].
    pub fn run(
        &self,
        action: &Action,
        tests: &[String],
        cancellation: &Cancellation,
        mut on_event: impl FnMut(&Event),
    ) -> Result<(), ProjectError> {
        let read = || {
            let mut session = self.session(&action.flags())?;
            session.selection.filter.names = tests.to_vec();
            // It would otherwise come only with a page, which would replace the night's.
            session.config.tracing = action.tracing();
            Ok(session)
        };
        let run = |session: Session, on_event: &mut dyn FnMut(&Event)| {
            session.check_outputs()?;
            let place = Place::find(&session.selection, &session.config)?;
            let caller = Caller {
                cancellation,
                on_event,
            };
            session.execute(place, Some(caller))
        };
        if *action != Action::Watch {
            run(read()?, &mut on_event)?;
            return Ok(());
        }
        watch::watch(read()?, cancellation, read, |session| {
            if let Err(error) = session.and_then(|session| run(session, &mut on_event)) {
                let reason = error.to_string();
                on_event(&Event::NotStarted { reason });
            }
        })?;
        Ok(())
    }

    /// The steps of a test's record, with those of its parts in their places.
    pub fn steps(&self, test: &str) -> Result<Steps, ProjectError> {
        let (place, _) = self.place()?;
        let tests = place
            .workspace
            .listing(Suite::Full)
            .map_err(CommandError::from)?
            .tests;
        let found = tests.iter().find(|it| it.id() == test);
        let gone = || ProjectError(format!("there is no test {test} any more"));
        Ok(Steps::of(found.ok_or_else(gone)?))
    }

    /// A test's failure in `TestResults.json`, and when that run started.
    pub fn reported_failure(&self, test: &str) -> Option<(TestResult, String)> {
        let (place, _) = self.place().ok()?;
        let path = Destination::named(Form::Json, &place.results, None).path;
        let report = files::read(&path).ok()?;
        let mut results = report.tests.into_iter();
        let result = results.find(|it| it.verdict == Verdict::Failed && it.id() == test)?;
        Some((result, report.run.started.unwrap_or_default()))
    }

    /// What `--review` would ask, and why some failed tests have no change.
    pub fn pending_changes(&self) -> Result<(Vec<Change>, Vec<String>), ProjectError> {
        let pending = self.review()?.pending();
        Ok((pending.changes, pending.warnings))
    }

    /// As `--review --accept`. Gives the files that it has written.
    pub fn accept(&self, change: &str) -> Result<Vec<PathBuf>, ProjectError> {
        Ok(self
            .review()?
            .accept(&[change.to_owned()])
            .map_err(CommandError::from)?)
    }

    /// As `--review --reject`.
    pub fn reject(&self, change: &str) -> Result<(), ProjectError> {
        Ok(self
            .review()?
            .reject(&[change.to_owned()])
            .map_err(CommandError::from)?)
    }

    /// As `--undo`.
    pub fn undo(&self) -> Result<Undone, ProjectError> {
        // A folder that has only user tests is no workspace, and can still be undone.
        let workspace = self.place().ok().map(|(place, _)| place.workspace);
        let folder = workspace
            .as_ref()
            .map(Workspace::folder)
            .or(self.folder.as_deref());
        let undone = undo::undo_last(folder, &Cancellation::new())?;
        let files = [undone.restored, undone.removed].concat();
        Ok(Undone {
            description: undone.description,
            tests: self.tests_that_use(&files),
            files,
        })
    }

    /// The IDs of the tests that have one of these files as a record, a part or a baseline.
    pub fn tests_that_use(&self, files: &[PathBuf]) -> Vec<String> {
        let place = self.place().ok();
        let listing = place.and_then(|(place, _)| place.workspace.listing(Suite::Full).ok());
        let mut tests = listing.unwrap_or_default().tests;
        tests.retain(|test| {
            let parts = parts_of(test, &record_in(&test.record_folder()));
            let is_used = |file: &PathBuf| is_file_of(test, file) || parts.contains(file);
            files.iter().any(is_used)
        });
        tests.iter().map(Test::id).collect()
    }

    fn review(&self) -> Result<Review, CommandError> {
        match arguments::parse_from(self.words(&["--review".to_owned()]))? {
            Mode::Review(command) => Ok(command.open()?.0),
            _ => unreachable!("--review is a mode of its own"),
        }
    }

    fn place(&self) -> Result<(Place, Session), CommandError> {
        let session = self.session(&[])?;
        Ok((Place::find(&session.selection, &session.config)?, session))
    }

    /// It is quiet, so that the error of a build holds the build's output.
    fn session(&self, flags: &[String]) -> Result<Session, CommandError> {
        let mut words = self.words(flags);
        words.extend(["--all".into(), "--quiet".into()]);
        arguments::parse_session_from(words)
    }

    fn words(&self, flags: &[String]) -> Vec<OsString> {
        let mut words = vec![OsString::from("mkodt")];
        if let Some(folder) = &self.folder {
            let mut word = OsString::from("--workspace=");
            word.push(folder);
            words.push(word);
        }
        words.extend(flags.iter().map(OsString::from));
        words
    }
}

/// A baseline's name is its test's, and then a `.`, or the `@` of a row.
fn is_file_of(test: &Test, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let has_name = name
        .strip_prefix(&test.name)
        .is_some_and(|rest| rest.starts_with(['.', '@']));
    (has_name && file.starts_with(test.baseline_folder())) || file.starts_with(test.record_folder())
}
