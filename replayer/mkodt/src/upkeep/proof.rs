//! Whether a repair that passes is borne out: the test must fail without the steps that were mended.

use dacapo_format::Edit;
use dacapo_protocol::Likeness;

use super::UpkeepError;
use super::lab::Lab;
use super::search::{Change, Ground, Repair};

/// Why a change is not proved. `None` if it is.
pub(super) fn doubt(
    lab: &mut Lab<'_>,
    repair: &Repair,
    change: &Change,
) -> Result<Option<&'static str>, UpkeepError> {
    let (draft, is_mended) = (&repair.draft, |step: &dacapo_format::Interaction| {
        change.steps.contains(&step.id)
    });
    let baseline = draft.baseline.as_ref().filter(|_| repair.has_effects);
    let node = change.edits.last().and_then(|edit| {
        if let Edit::SubPath { new, .. } = edit {
            Some(new)
        } else {
            None
        }
    });
    let has_checkpoint = draft
        .steps
        .iter()
        .skip_while(|step| !is_mended(step))
        .any(|step| step.is_checkpoint());
    let is_only_checked = draft
        .steps
        .iter()
        .filter(|step| is_mended(step))
        .all(|step| step.is_checkpoint());
    let (without, doubt) = match change.ground {
        Ground::Proved => return Ok(None),
        Ground::Likeness(Likeness::Unlike) => {
            return Ok(Some(
                "it has neither the name nor the label of the lost node",
            ));
        }
        _ if baseline.is_none() && !has_checkpoint => {
            return Ok(Some("no effects baseline or later checkpoint bears it out"));
        }
        Ground::Likeness(Likeness::Same) if is_only_checked => return Ok(None),
        // The baseline lists all that was made with the node, so there was no other to take for it.
        Ground::Likeness(_)
            if baseline
                .zip(node)
                .is_some_and(|(baseline, node)| baseline.makes(node)) =>
        {
            return Ok(None);
        }
        Ground::Answer | Ground::Likeness(Likeness::Same) => (
            draft.keeping(|_, step| !is_mended(step) || step.is_checkpoint()),
            "no effect or checkpoint depends on the step: the test passes without it too",
        ),
        // Any editor takes text, and any check button a tick. Only what follows from that tells one from another.
        Ground::Likeness(_) => {
            let mut without = draft.keeping(|_, step| !is_mended(step));
            without
                .baseline
                .iter_mut()
                .zip(node)
                .for_each(|(baseline, node)| baseline.forget(node));
            (
                without,
                "its name is not the same, and no effect or checkpoint on another node depends on it",
            )
        }
    };
    Ok(lab.replay(&without)?.has_passed().then_some(doubt))
}
