//! Trial runs of a test, which leave its outputs and its input data alone.

use std::mem;
use std::path::Path;
use std::time::Duration;

use dacapo_format::{Baseline, EntryKind};
use dacapo_protocol::{Exploration, Failure, Lost, Reasked, Survey, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::{JOURNAL_FILE, NewBaselines, RowFiles, baselines};
use tempfile::TempDir;

use super::draft::Draft;
use super::error::{UpkeepError, cannot_read, cannot_write};
use crate::run::context::Context;
use crate::run::executor::Job;
use crate::run::input_copy::InputCopy;
use crate::run::verdict;
use crate::suite::workspace::Test;

/// A step may take so many times as long as the test's whole run did, without having hung.
const SLOWDOWN: f64 = 2.0;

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
    survey: Option<Survey>,
    reasked: Vec<Reasked>,
}

/// What a draft's steps do.
pub(super) struct Gathered {
    pub(super) trial: Trial,
    /// `None` if the test fails, or keeps no effects.
    pub(super) effects: Option<Baseline>,
    /// The questions that are not the stored ones.
    pub(super) reasked: Vec<Reasked>,
}

impl Trial {
    pub(super) fn has_passed(&self) -> bool {
        self.result.verdict == Verdict::Passed
    }
}

/// Where one test is tried, as often as need be.
pub(super) struct Sandbox<'a> {
    context: &'a Context<'a>,
    test: &'a Test,
    scratch: TempDir,
    input: InputCopy<'a>,
    /// `None` leaves it to the script's time limit.
    hang_after: Option<Duration>,
    /// How many have been run.
    pub(super) trials: u64,
}

impl<'a> Sandbox<'a> {
    /// `first` is the test's own run, which shows how long a step may take without having hung.
    pub(super) fn new(
        context: &'a Context<'a>,
        test: &'a Test,
        first: Option<&TestResult>,
    ) -> Result<Self, UpkeepError> {
        let temporary = &context.config.folders.temporary;
        let scratch = tempfile::tempdir_in(temporary).map_err(cannot_write(temporary))?;
        let mut hang_after = context.config.replay.hang_after;
        if let Some(first) = first
            && first.engine_code != Some(codes::TIMEOUT)
        {
            hang_after = hang_after.max(Duration::from_secs_f64(SLOWDOWN * first.seconds));
        }
        Ok(Self {
            context,
            test,
            input: context
                .input_copies
                .lend(temporary)
                .map_err(cannot_write(temporary))?,
            scratch,
            hang_after: Some(hang_after),
            trials: 0,
        })
    }

    /// For the trials of a record that is meant to pass, where nothing says how long a step takes.
    pub(super) fn with_time_limit_only(self) -> Self {
        Self {
            hang_after: None,
            ..self
        }
    }

    /// Where an exploration's files go.
    pub(super) fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// Effects are compared if the draft has a baseline, and the script asks for that.
    pub(super) fn replay(&mut self, draft: &Draft) -> Result<Trial, UpkeepError> {
        let record = self.folder().join(draft.file_name());
        draft.write_scratch(&record)?;
        let mut job = self.job();
        job.request.record = Some(record.clone());
        job.request.candidates = true;
        self.run(&job, &record)
    }

    /// What the draft's steps bring up, and the controls before the step with this number.
    ///
    /// An application of a release that knows no survey refuses it, and so has seen nothing.
    pub(super) fn survey(&mut self, draft: &Draft, step: usize) -> Result<Survey, UpkeepError> {
        let record = self.folder().join(draft.file_name());
        draft.without_baseline().write_scratch(&record)?;
        let mut job = self.job();
        job.request.record = Some(record.clone());
        job.request.candidates = true;
        job.request.survey = Some(step as u64);
        Ok(self.run(&job, &record)?.survey.unwrap_or_default())
    }

    /// The effects that a draft's steps have. `None` if the test fails, or keeps no effects.
    pub(super) fn gather_effects(
        &mut self,
        draft: &Draft,
    ) -> Result<Option<Baseline>, UpkeepError> {
        Ok(self.gather(draft, self.job())?.effects)
    }

    /// The same, and a question that differs gets its stored answer all the same.
    pub(super) fn gather_with_questions(&mut self, draft: &Draft) -> Result<Gathered, UpkeepError> {
        let mut job = self.job();
        job.request.reask = true;
        self.gather(draft, job)
    }

    fn gather(&mut self, draft: &Draft, mut job: Job<'a>) -> Result<Gathered, UpkeepError> {
        // An update would replace the test's own pictures.
        let mut draft = draft.without_baseline();
        draft.wait_instead_of(|step| step.kind() == EntryKind::CheckPicture);
        let record = self.folder().join(draft.file_name());
        draft.write_scratch(&record)?;
        job.request.record = Some(record.clone());
        job.request.update = true;
        let staging = tempfile::tempdir_in(self.folder()).map_err(cannot_write(self.folder()))?;
        job.request.staging = Some(staging.path().to_owned());
        let mut trial = self.run(&job, &record)?;
        let mut effects = None;
        if trial.has_passed() {
            effects = offered_effects(staging.path(), &baselines::path_beside(&record))?;
        }
        Ok(Gathered {
            effects,
            reasked: mem::take(&mut trial.reasked),
            trial,
        })
    }

    pub(super) fn explore(
        &mut self,
        exploration: &Exploration,
        after_part: Option<&str>,
    ) -> Result<Trial, UpkeepError> {
        let mut job = self.job();
        job.request.stop = after_part.map(str::to_owned);
        job.request.after_part = after_part.is_some();
        job.request.explore = Some(exploration.clone());
        self.run(&job, &exploration.journal.join(JOURNAL_FILE))
    }

    /// The test with each of its rows, if those have files of their own. Else it is the test alone.
    pub(super) fn rows(&mut self) -> Result<Vec<Test>, UpkeepError> {
        let alone = vec![self.test.clone()];
        if RowFiles::names(&self.context.config.record_of(self.test)).is_empty() {
            return Ok(alone);
        }
        self.refresh_input()?;
        let job = self.job();
        let execution = self.context.execute_once(&job);
        match execution.map_err(UpkeepError::Execute)?.awaited_data(&job) {
            Some(file) => self
                .test
                .rows(file)
                .map_err(|it| UpkeepError::Execute(it.into())),
            None => Ok(alone),
        }
    }

    /// Replays the test's own record, and adds the controls that it uses to the run's coverage.
    pub(super) fn replay_for_coverage(&mut self) -> Result<(), UpkeepError> {
        let mut job = self.job();
        job.request.coverage = true;
        let record = self.context.config.record_of(self.test);
        self.run(&job, &record).map(drop)
    }

    fn job(&self) -> Job<'a> {
        let outputs = self.folder().join("Output");
        let mut job = self.context.scratch_job(self.test, &outputs);
        job.input_folder = self.input.folder.clone();
        job.hang_after = self.hang_after;
        job
    }

    fn refresh_input(&mut self) -> Result<(), UpkeepError> {
        let refreshed = self.input.refresh(self.test);
        refreshed.map_err(cannot_write(&self.input.folder))
    }

    /// `record` is where the job's steps can be looked up.
    fn run(&mut self, job: &Job<'_>, record: &Path) -> Result<Trial, UpkeepError> {
        self.refresh_input()?;
        self.trials += 1;
        let execution = self.context.execute(job).map_err(UpkeepError::Execute)?;
        if self.context.is_cancelled() {
            return Err(UpkeepError::Cancelled);
        }
        let outcome = execution.outcome();
        let mut trial = Trial {
            result: TestResult::default(),
            failure: verdict::engine_failure(&execution, record),
            is_silent: outcome.is_none(),
            reached: execution.reached() as usize,
            lost: outcome.and_then(|outcome| outcome.lost.clone()),
            survey: outcome.and_then(|outcome| outcome.survey.clone()),
            reasked: outcome.map(|it| it.reasked.clone()).unwrap_or_default(),
            checks_effects: execution.params.checks_effects,
        };
        verdict::judge(&mut trial.result, execution, record, job.is_capture);
        Ok(trial)
    }
}

/// The baseline that an update has left in `staging` for `file`.
fn offered_effects(staging: &Path, file: &Path) -> Result<Option<Baseline>, UpkeepError> {
    let offered = NewBaselines::load(staging).map_err(cannot_read(staging))?;
    // An application of the first release writes the file itself.
    match offered.effects(file) {
        Some(baseline) => Ok(Some(baseline)),
        None => baselines::read_optional(file).map_err(cannot_read(file)),
    }
}
