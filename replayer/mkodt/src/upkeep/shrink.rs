//! `--shrink`: the fewest steps that fail in the same way.

use std::collections::HashSet;
use std::path::Path;

use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::RECORD_FILE;

use super::UpkeepError;
use super::draft::Draft;
use super::lab::Lab;
use crate::launch::Launcher;
use crate::runner;
use crate::workspace::Test;

/// Runs of up to so many steps are taken out at every place: a dialog's opening, use and closing go only together.
const LONGEST_RUN: usize = 4;
/// Up to this length, every two steps are taken out together too.
const MOST_FOR_PAIRS: usize = 30;

/// Adds to a result where its shrunk record is, or why there is none.
pub(crate) fn shrink(launcher: &Launcher, test: &Test, result: &mut TestResult) {
    let work = || {
        let (mut lab, draft) = (
            Lab::new(launcher, test, Some(result))?,
            Draft::read(&launcher.record(test))?,
        );
        let Some(failure) = lab.replay(&draft)?.failure else {
            return Ok("nothing to shrink: the replay itself does not fail".to_owned());
        };
        let (least, folder) = (
            minimise(&mut lab, &draft, &failure)?,
            launcher.beside_output(test, "min.rec"),
        );
        least.write(&folder.join(RECORD_FILE), false)?;
        let (from, to, trials) = (draft.steps.len(), least.steps.len(), lab.trials);
        Ok(format!(
            "shrunk from {from} steps to {to}, in {trials} replays:{}\n{}",
            least.words(),
            replay_line(launcher, test, &folder)
        ))
    };
    let remark = match result.verdict {
        Verdict::Failed => {
            work().unwrap_or_else(|error: UpkeepError| format!("not shrunk: {error}"))
        }
        _ => "nothing to shrink: the test does not fail".to_owned(),
    };
    result.remarks.push(remark);
}

fn replay_line(launcher: &Launcher, test: &Test, record: &Path) -> String {
    format!(
        "replay it: {}",
        runner::command(launcher, test, Some(record))
    )
}

/// The draft must fail with `failure`. No one step can be taken from the result.
pub(super) fn minimise(
    lab: &mut Lab<'_>,
    draft: &Draft,
    failure: &Failure,
) -> Result<Draft, UpkeepError> {
    let mut shrinker = Shrinker {
        lab,
        failure,
        best: draft.clone(),
    };
    if draft.baseline.is_some() {
        shrinker.attempt(draft.without_baseline())?;
    }
    // A step that fails by itself is common, and spares a hang many waits.
    let step = failure.step.as_ref().map(|step| step.id.as_str());
    shrinker.attempt(
        shrinker
            .best
            .keeping(|_, it| step.is_some_and(|id| it.id.is_named(id))),
    )?;
    shrinker.halve()?;
    while shrinker.slide()? || shrinker.pair()? {}
    let mut least = shrinker.best;
    let kept: HashSet<_> = least.steps.iter().map(|step| &step.id).collect();
    least
        .baseline
        .iter_mut()
        .for_each(|baseline| baseline.blocks.retain(|block| kept.contains(&block.id)));
    Ok(least)
}

/// A checkpoint that finds another value has failed for want of the dropped steps, and not for the fault.
pub(super) fn is_same(one: &Failure, other: &Failure) -> bool {
    one.signature() == other.signature()
        && (one.code != codes::DIFFERENT
            || (&one.expected, &one.found) == (&other.expected, &other.found))
}

struct Shrinker<'a, 'b> {
    lab: &'a mut Lab<'b>,
    failure: &'a Failure,
    best: Draft,
}

impl Shrinker<'_, '_> {
    /// Keeps the draft, up to the step that failed, if it fails in the same way.
    fn attempt(&mut self, draft: Draft) -> Result<bool, UpkeepError> {
        if draft.steps.is_empty() {
            return Ok(false);
        }
        let trial = self.lab.replay(&draft)?;
        let has_failed_alike = trial
            .failure
            .as_ref()
            .is_some_and(|failure| is_same(failure, self.failure));
        // An application that died may have got further than it said.
        let has_died = trial.is_silent && self.failure.code != codes::TIMEOUT;
        if has_failed_alike {
            self.best = draft.keeping(|at, _| has_died || at < trial.reached.max(1));
        }
        Ok(has_failed_alike)
    }

    /// Takes out each run of `length` steps that can go, and looks for the next `stride` steps on.
    fn sweep(&mut self, length: usize, stride: usize) -> Result<bool, UpkeepError> {
        let (mut start, mut has_shrunk) = (0, false);
        while start < self.best.steps.len() {
            if self.attempt(
                self.best
                    .keeping(|at, _| !(start..start + length).contains(&at)),
            )? {
                has_shrunk = true;
            } else {
                start += stride;
            }
        }
        Ok(has_shrunk)
    }

    fn halve(&mut self) -> Result<(), UpkeepError> {
        let mut length = self.best.steps.len() / 2;
        while length > LONGEST_RUN {
            self.sweep(length, length)?;
            length = length.min(self.best.steps.len()) / 2;
        }
        Ok(())
    }

    fn slide(&mut self) -> Result<bool, UpkeepError> {
        (1..=LONGEST_RUN)
            .rev()
            .try_fold(false, |has_shrunk, length| {
                Ok(self.sweep(length, 1)? || has_shrunk)
            })
    }

    fn pair(&mut self) -> Result<bool, UpkeepError> {
        let count = Some(self.best.steps.len())
            .filter(|count| *count <= MOST_FOR_PAIRS)
            .unwrap_or(0);
        for (first, second) in
            (0..count).flat_map(|first| (first + 2..count).map(move |second| (first, second)))
        {
            if self.attempt(self.best.keeping(|at, _| at != first && at != second))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
