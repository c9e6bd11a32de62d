//! Whether a test notices that a control is wrong.

use dacapo_protocol::codes;
use dacapo_report::Verdict;

use super::claim::Claim;
use super::controls::{self, Control};
use crate::upkeep::draft::Draft;
use crate::upkeep::error::UpkeepError;
use crate::upkeep::sandbox::{Sandbox, Trial};

/// What becomes of the test if the mended steps give other values.
#[derive(PartialEq, Eq)]
pub(super) enum OtherValue {
    Noticed,
    Unnoticed,
    /// The steps give no value, or the node refuses the other one, as a list does.
    Impossible,
}

pub(super) fn effect_of_other_value(
    claim: &Claim<'_>,
    sandbox: &mut Sandbox<'_>,
) -> Result<OtherValue, UpkeepError> {
    let Some(control) = controls::with_other_values(claim) else {
        return Ok(OtherValue::Impossible);
    };
    let trial = sandbox.replay(&control.draft.without_baseline())?;
    let is_refused = trial.result.engine_code == Some(codes::STATE)
        && ends_at_mended_step(&trial, &control.draft, claim);
    if is_refused {
        return Ok(OtherValue::Impossible);
    }
    if has_failed(&trial) || effects_differ(claim, sandbox, &control)? {
        return Ok(OtherValue::Noticed);
    }
    Ok(OtherValue::Unnoticed)
}

/// Whether a later step, a checkpoint, the script or an effect shows that the control is wrong.
pub(super) fn notices(
    claim: &Claim<'_>,
    sandbox: &mut Sandbox<'_>,
    control: &Control,
) -> Result<bool, UpkeepError> {
    let trial = sandbox.replay(&control.draft.without_baseline())?;
    Ok(has_failed(&trial) || effects_differ(claim, sandbox, control)?)
}

pub(super) fn ends_at_mended_step(trial: &Trial, draft: &Draft, claim: &Claim<'_>) -> bool {
    let last_step = draft.steps.get(trial.reached.saturating_sub(1));
    last_step.is_some_and(|step| claim.is_mended(step))
}

/// A trial that was skipped, hung or died has compared nothing.
fn has_failed(trial: &Trial) -> bool {
    trial.result.verdict == Verdict::Failed && !trial.is_silent
}

/// A replay cannot be told to ignore a node: if a baseline lacks that node's effects, they fail it
/// as unexpected. So the effects of both records are gathered, and compared here.
fn effects_differ(
    claim: &Claim<'_>,
    sandbox: &mut Sandbox<'_>,
    control: &Control,
) -> Result<bool, UpkeepError> {
    if !claim.repair.has_effects {
        return Ok(false);
    }
    let right = sandbox.gather_effects(&claim.repair.draft)?;
    let wrong = sandbox.gather_effects(&control.draft)?;
    let both = right.zip(wrong);
    Ok(both.is_some_and(|(right, wrong)| control.sees_difference(right, wrong)))
}
