//! Trial runs of a test, which leave its outputs and its input data alone.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use dacapo_protocol::{Exploration, Failure, Lost, Request, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::{JOURNAL_FILE, RECORD_FILE};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::UpkeepError;
use super::draft::Draft;
use crate::launch::{Aside, Launcher};
use crate::verdict;
use crate::workspace::Test;

/// How a trial ended.
pub(super) struct Trial {
    pub(super) result: TestResult,
    /// The engine's failure, whatever the script made of it.
    pub(super) failure: Option<Failure>,
    /// Whether the application hung or died, and so said nothing of its end.
    pub(super) is_silent: bool,
    /// How many interactions were started.
    pub(super) reached: usize,
    pub(super) lost: Option<Lost>,
    /// Whether the script has `Check=effects`.
    pub(super) checks_effects: bool,
}

impl Trial {
    pub(super) fn has_passed(&self) -> bool {
        self.result.verdict == Verdict::Passed
    }
}

/// Each file's path, length and time.
type Stamps = Vec<(PathBuf, u64, SystemTime)>;

pub(super) struct Lab<'a> {
    launcher: &'a Launcher,
    test: &'a Test,
    scratch: TempDir,
    /// Of the copy of `InputData`. A changed record may make the application save over a file that it opened there.
    stamps: Option<Stamps>,
    stall: Duration,
    pub(super) trials: u64,
}

impl<'a> Lab<'a> {
    /// `first` is the test's own run, which shows how long a step may take without having hung.
    pub(super) fn new(
        launcher: &'a Launcher,
        test: &'a Test,
        first: Option<&TestResult>,
    ) -> Result<Self, UpkeepError> {
        let scratch = tempfile::tempdir_in(&launcher.temporary)
            .map_err(|error| UpkeepError::Write(launcher.temporary.clone(), error))?;
        let taken = first
            .filter(|first| first.engine_code != Some(codes::TIMEOUT))
            .map_or(0.0, |first| first.seconds);
        let stall = launcher
            .arguments
            .hang_after()
            .max(Duration::from_secs_f64(2.0 * taken));
        Ok(Self {
            launcher,
            test,
            scratch,
            stamps: None,
            stall,
            trials: 0,
        })
    }

    /// Effects are compared if the draft has a baseline, and the script asks for that.
    pub(super) fn replay(&mut self, draft: &Draft) -> Result<Trial, UpkeepError> {
        let record = self.scratch.path().join(RECORD_FILE);
        draft.write(&record, true)?;
        self.run(
            &record,
            Request {
                record: Some(record.clone()),
                candidates: true,
                ..self.launcher.aside()
            },
        )
    }

    /// Where an exploration's files go.
    pub(super) fn folder(&self) -> &Path {
        self.scratch.path()
    }

    pub(super) fn explore(&mut self, exploration: &Exploration) -> Result<Trial, UpkeepError> {
        self.run(
            &exploration.journal.join(JOURNAL_FILE),
            Request {
                explore: Some(exploration.clone()),
                ..self.launcher.aside()
            },
        )
    }

    fn run(&mut self, record: &Path, request: Request) -> Result<Trial, UpkeepError> {
        let (input, results) = (
            self.scratch.path().join("InputData"),
            self.scratch.path().join("Output"),
        );
        self.refresh(&input)
            .map_err(|error| UpkeepError::Write(input.clone(), error))?;
        self.trials += 1;
        let aside = Aside {
            request,
            results: &results,
            input: Some(&input),
            stall: Some(self.stall),
        };
        let run = self.launcher.launch(self.test, Some(&aside))?;
        if self.launcher.cancellation.is_cancelled() {
            return Err(UpkeepError::Interrupted);
        }
        let outcome = run
            .replies
            .as_ref()
            .and_then(|replies| replies.outcome.as_ref());
        let mut trial = Trial {
            result: TestResult::default(),
            failure: verdict::engine_failure(&run, record),
            is_silent: outcome.is_none(),
            reached: run.reached() as usize,
            lost: outcome.and_then(|outcome| outcome.lost.clone()),
            checks_effects: run.params.checks_effects,
        };
        verdict::judge(&mut trial.result, run, record, false);
        Ok(trial)
    }

    /// Copies `InputData`, but for the other scenarios, unless the copy is as it was made.
    fn refresh(&mut self, copy: &Path) -> io::Result<()> {
        if self.stamps.is_some() {
            if stamps(copy).ok() == self.stamps {
                return Ok(());
            }
            fs::remove_dir_all(copy)?;
        }
        fs::create_dir(copy)?;
        let (source, own) = (self.test.home.join("InputData"), self.test.record_folder());
        let is_wanted = |path: &Path| {
            path == own || path.extension().is_none_or(|extension| extension != "rec")
        };
        let entries = WalkDir::new(&source)
            .min_depth(1)
            .follow_links(true)
            .into_iter();
        // What cannot be listed, such as a broken link, is no more use to the test than to its copy.
        for entry in entries
            .filter_entry(|entry| is_wanted(entry.path()))
            .flatten()
        {
            let to = copy.join(
                entry
                    .path()
                    .strip_prefix(&source)
                    .map_err(io::Error::other)?,
            );
            match entry.file_type() {
                kind if kind.is_dir() => fs::create_dir(to)?,
                kind if kind.is_file() => {
                    // An old time, so that a save within the clock's tick still shows.
                    fs::copy(entry.path(), &to)?;
                    let _ = fs::File::options()
                        .write(true)
                        .open(&to)
                        .and_then(|file| file.set_modified(SystemTime::UNIX_EPOCH));
                }
                _ => {}
            }
        }
        self.stamps = Some(stamps(copy)?);
        Ok(())
    }
}

fn stamps(folder: &Path) -> io::Result<Stamps> {
    let stamp = |entry: walkdir::Result<walkdir::DirEntry>| {
        let (entry, metadata) =
            entry.and_then(|entry| entry.metadata().map(|metadata| (entry, metadata)))?;
        Ok((entry.into_path(), metadata.len(), metadata.modified()?))
    };
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(stamp)
        .collect()
}
