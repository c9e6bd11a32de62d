//! What the person does in the middle of a record: its capture, and the folder that holds it.

use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};

use dacapo_format::Interaction;
use dacapo_format::answers::Verb;
use dacapo_protocol::{Middle, Screen};
use dacapo_report::TestResult;
use dacapo_store::parts::picture_name;
use dacapo_store::{locks, made, record_file};

use crate::run::attempt;
use crate::run::context::Context;
use crate::suite::workspace::Test;
use crate::upkeep::draft::Draft;
use crate::upkeep::error::{UpkeepError, cannot_read};
use crate::upkeep::steps;

/// New steps, under the IDs that their capture gave them. Their times count from its start.
pub(super) struct NewInput {
    pub(super) draft: Draft,
    folder: PathBuf,
}

impl NewInput {
    pub(super) fn read(folder: &Path) -> Result<Self, UpkeepError> {
        let record = record_file(folder);
        Ok(Self {
            draft: Draft::read(&record)?,
            folder: record.parent().unwrap_or(folder).to_owned(),
        })
    }

    /// Drops the items of these streams that have come after all that the person did.
    pub(super) fn drop_last_items(&mut self, streams: &[&str]) {
        let is_own = |step: &Interaction| steps::is_by_person(step) || step.is_checkpoint();
        let last = self.draft.steps.iter().rposition(is_own).unwrap_or(0);
        self.draft = self.draft.keeping(|index, step| match step.arrival() {
            Some((Verb::Item, name)) => index < last || !streams.contains(&name),
            _ => true,
        });
    }

    /// The baseline of a step, if that is a picture checkpoint.
    pub(super) fn picture_of(&self, step: &Interaction) -> Result<Option<Vec<u8>>, UpkeepError> {
        let Some(name) = picture_name(step) else {
            return Ok(None);
        };
        let path = self.folder.join(format!("{name}.png"));
        fs::read(&path).map(Some).map_err(cannot_read(&path))
    }
}

/// `<Name>.new.rec` beside the test's outputs or, as that may hold an earlier attempt,
/// `<Name>.new%run2.rec` and so on.
pub(super) fn free_folder(context: &Context<'_>, test: &Test) -> PathBuf {
    let Ok(folder) = locks::first_free(|run| {
        let suffix = match run {
            None => "new.rec".to_owned(),
            Some(run) => format!("new%{run}.rec"),
        };
        let folder = context.config.folders.beside_output(test, &suffix);
        let is_free = folder.symlink_metadata().is_err();
        Ok::<_, Infallible>(is_free.then_some(folder))
    });
    folder
}

/// Replays up to the step `stop`, and captures what the person does then.
pub(super) fn capture(
    context: &Context<'_>,
    test: &Test,
    (stop, middle): (String, Middle),
) -> TestResult {
    let mut job = context.job(test);
    job.is_capture = true;
    job.has_time_limit = false;
    job.request.screen = Screen::Automatic;
    job.request.live = context.config.replay.live;
    job.request.stop = Some(stop);
    job.request.middle = Some(middle);
    attempt::once(context, &job).result
}

/// Removes input that is in its record now. What cannot be removed harms nothing.
pub(super) fn discard(folder: &Path) {
    let _ = made::remove_tree(folder);
}
