//! The fewest steps that fail in the same way.

use std::collections::HashSet;

use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict};

use super::draft::Draft;
use super::error::UpkeepError;
use super::findings;
use super::sandbox::Sandbox;
use super::whole::Whole;
use crate::run::context::Context;
use crate::run::event::Event;
use crate::run::rerun;
use crate::suite::workspace::Test;

/// Runs of up to so many steps are taken out at every place: a dialog's opening, use and closing go
/// only together.
const LONGEST_RUN: usize = 4;
/// Up to this length, every two steps are taken out together too.
const MOST_FOR_PAIRS: usize = 30;

/// Adds to a result where its shrunk record is, or why there is none.
pub(crate) fn shrink(context: &Context<'_>, test: &Test, result: &mut TestResult) {
    let summary = if result.verdict == Verdict::Failed {
        write_shrunk(context, test, result).unwrap_or_else(|error| format!("not shrunk: {error}"))
    } else {
        "nothing to shrink: the test does not fail".to_owned()
    };
    result.remarks.push(summary.clone());
    let result = result.clone();
    context.emit(Event::UpkeepFinished {
        result,
        summary,
        has_repair: false,
    });
}

/// Says what it did. `first` is the test's own run.
fn write_shrunk(
    context: &Context<'_>,
    test: &Test,
    first: &TestResult,
) -> Result<String, UpkeepError> {
    let config = context.config;
    let mut sandbox = Sandbox::new(context, test, Some(first))?;
    let draft = Whole::of_test(config, test)?.draft;
    let Some(failure) = sandbox.replay(&draft)?.failure else {
        return Ok("nothing to shrink: the replay itself does not fail".to_owned());
    };
    let own_step = first.failure.as_ref().and_then(|it| it.step.as_ref());
    if let Some((own, tried)) = own_step.zip(failure.step.as_ref())
        && own.path != tried.path
    {
        let (step, cause) = (&tried.id, &failure.cause);
        return Ok(format!(
            "not shrunk: a second replay fails at {step} instead: {cause}"
        ));
    }
    let least = minimise(&mut sandbox, &draft, &failure)?;
    let folder = findings::keep(&least, context, test, "min")?;
    Ok(format!(
        "shrunk from {} steps to {}, in {} replays:{}\nreplay it: {}",
        draft.steps.len(),
        least.steps.len(),
        sandbox.trials,
        least.words(),
        rerun::command(config, test, Some(&folder))
    ))
}

/// The draft must fail with `failure`. No one step can be taken from the result.
pub(super) fn minimise(
    sandbox: &mut Sandbox<'_>,
    draft: &Draft,
    failure: &Failure,
) -> Result<Draft, UpkeepError> {
    let mut shrinker = Shrinker {
        sandbox,
        failure,
        best: draft.clone(),
    };
    // While there is a baseline, most steps cannot go without changing the effects.
    if draft.baseline.is_some() {
        shrinker.attempt(draft.without_baseline())?;
    }
    // A step that fails by itself is common, and spares a hang many waits.
    if let Some(failed) = &failure.step {
        let alone = shrinker.best.keeping(|_, it| it.id.is_named(&failed.id));
        shrinker.attempt(alone)?;
    }
    shrinker.drop_long_runs()?;
    while shrinker.drop_short_runs()? || shrinker.drop_a_pair()? {}

    let mut least = shrinker.best;
    if let Some(baseline) = &mut least.baseline {
        let kept: HashSet<_> = least.steps.iter().map(|step| &step.id).collect();
        baseline
            .blocks
            .retain(|block| block.is_start_up() || kept.contains(&block.id));
    }
    Ok(least)
}

/// Whether two failures are the same fault.
pub(super) fn is_same(one: &Failure, other: &Failure) -> bool {
    if one.signature() != other.signature() {
        return false;
    }
    // A checkpoint that finds another value has failed for want of the dropped steps, and not for
    // the fault.
    one.code != codes::DIFFERENT || (one.expected == other.expected && one.found == other.found)
}

/// Each method that gives a `bool` says whether it has made `best` better.
struct Shrinker<'a, 'b> {
    sandbox: &'a mut Sandbox<'b>,
    failure: &'a Failure,
    best: Draft,
}

impl Shrinker<'_, '_> {
    /// Keeps the draft, up to the step that failed, if it fails in the same way.
    fn attempt(&mut self, mut draft: Draft) -> Result<bool, UpkeepError> {
        if draft.steps.is_empty() {
            return Ok(false);
        }
        let trial = self.sandbox.replay(&draft)?;
        let failure = trial.failure.as_ref();
        if !failure.is_some_and(|failure| is_same(failure, self.failure)) {
            return Ok(false);
        }
        // An application that died may have got further than it said.
        let has_died = trial.is_silent && self.failure.code != codes::TIMEOUT;
        if !has_died {
            draft = draft.up_to(trial.reached.max(1));
        }
        self.best = draft;
        Ok(true)
    }

    /// Takes out each run of `length` steps that can go. After one that cannot, it tries the next
    /// `stride` steps on.
    fn drop_runs(&mut self, length: usize, stride: usize) -> Result<bool, UpkeepError> {
        let mut has_shrunk = false;
        let mut start = 0;
        while start < self.best.steps.len() {
            let run = start..start + length;
            let without_run = self.best.keeping(|index, _| !run.contains(&index));
            if self.attempt(without_run)? {
                has_shrunk = true;
            } else {
                start += stride;
            }
        }
        Ok(has_shrunk)
    }

    /// Halves, then quarters, and so on.
    fn drop_long_runs(&mut self) -> Result<(), UpkeepError> {
        let mut length = self.best.steps.len() / 2;
        while length > LONGEST_RUN {
            self.drop_runs(length, length)?;
            length = length.min(self.best.steps.len()) / 2;
        }
        Ok(())
    }

    fn drop_short_runs(&mut self) -> Result<bool, UpkeepError> {
        let mut has_shrunk = false;
        for length in (1..=LONGEST_RUN).rev() {
            has_shrunk |= self.drop_runs(length, 1)?;
        }
        Ok(has_shrunk)
    }

    fn drop_a_pair(&mut self) -> Result<bool, UpkeepError> {
        let count = self.best.steps.len();
        if count > MOST_FOR_PAIRS {
            return Ok(false);
        }
        for first in 0..count {
            // Two neighbours have been tried as a run.
            for second in first + 2..count {
                let pair = [first, second];
                let without_pair = self.best.keeping(|index, _| !pair.contains(&index));
                if self.attempt(without_pair)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
