//! Starting the application once, for random input or for that of a guide.

use std::path::PathBuf;

use dacapo_format::Interaction;
use dacapo_protocol::{Exploration, Seen, Tried};
use dacapo_store::JOURNAL_FILE;

use super::lessons::Lessons;
use crate::run::config::ExploreOptions;
use crate::upkeep::draft::Draft;
use crate::upkeep::error::{UpkeepError, cannot_read, cannot_write};
use crate::upkeep::sandbox::{Sandbox, Trial};

/// What one run is to do.
pub(super) struct Plan<'a> {
    pub(super) seed: u64,
    /// The inputs to make first.
    pub(super) guide: &'a [Interaction],
    /// How many random steps follow, before it tries to end the application.
    pub(super) steps: u64,
    pub(super) tried: &'a Tried,
    pub(super) seen: &'a Seen,
}

/// What came of it.
pub(super) struct Run {
    pub(super) trial: Trial,
    /// `None` if no application took up the record.
    pub(super) journal: Option<Draft>,
    pub(super) seen: Seen,
}

/// Where the application of one test is explored.
pub(super) struct Launcher<'a> {
    pub(super) sandbox: Sandbox<'a>,
    pub(super) options: &'a ExploreOptions,
}

impl Launcher<'_> {
    fn file(&self, name: &str) -> PathBuf {
        self.sandbox.folder().join(name)
    }

    fn lessons_file(&self) -> PathBuf {
        self.file("learned.rec")
    }

    /// The runs from now on know these.
    pub(super) fn teach(&self, lessons: &Lessons) -> Result<(), UpkeepError> {
        lessons.write(&self.lessons_file())
    }

    pub(super) fn run(&mut self, plan: &Plan<'_>) -> Result<Run, UpkeepError> {
        let seen_file = self.file("seen.json");
        let guide_file = self.file("guide.rec");
        let exploration = Exploration {
            seed: plan.seed,
            steps: plan.steps,
            avoid: self.options.avoid.clone(),
            journal: self.sandbox.folder().to_owned(),
            tried: self.file("tried.json"),
            seen: Some(seen_file.clone()),
            learned: Some(self.lessons_file()),
            guide: Some(guide_file.clone()),
        };
        let written = exploration.write_tried(plan.tried);
        written.map_err(cannot_write(&exploration.tried))?;
        let mut seen = plan.seen.clone();
        seen.uses.clear();
        seen.has_ended = false;
        seen.write(&seen_file).map_err(cannot_write(&seen_file))?;
        Draft::of_steps(plan.guide.to_vec()).write_scratch(&guide_file)?;
        // A run that fails in its part starts no journal, and must not be given an earlier one's.
        let journal = self.file(JOURNAL_FILE);
        Draft::of_steps(Vec::new()).write_scratch(&journal)?;

        let part = self.options.after.as_deref();
        let trial = self.sandbox.explore(&exploration, part)?;
        let is_taken = trial.result.engine_code.is_some();
        Ok(Run {
            journal: Draft::read(&journal).ok().filter(|_| is_taken),
            seen: Seen::read(&seen_file).map_err(cannot_read(&seen_file))?,
            trial,
        })
    }
}
