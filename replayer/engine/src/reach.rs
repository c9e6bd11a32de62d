//! Input that a record holds, and that no person could have given.

use dacapo_format::Interaction;
use dacapo_protocol::{Failure, Request, codes};
use dacapo_target::Target;

use crate::context::Context;
use crate::differences;
use crate::verify::is_from_person;

/// What a replay does about such input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// It warns, as records from ITC rely on such input.
    Lenient,
    /// Input behind a modal dialog fails.
    Strict,
    /// The same, as a hand-written step never means such input.
    HandWritten,
    /// All of it fails: a baseline must show what a person would get.
    Updating,
}

impl Strictness {
    pub(crate) fn of(request: &Request) -> Self {
        if request.update {
            Self::Updating
        } else if request.strict {
            Self::Strict
        } else {
            Self::Lenient
        }
    }

    pub(crate) fn for_step(self, step: &Interaction) -> Self {
        if self != Self::Updating && step.is_hand_written() {
            Self::HandWritten
        } else {
            self
        }
    }
}

/// An error or a warning, unless a person could give this input to the node.
pub(crate) fn verify<T: Target>(
    context: &mut Context<T>,
    node: T::Node,
    interaction: &Interaction,
    strictness: Strictness,
) -> Result<(), Failure> {
    if strictness == Strictness::Updating {
        verify_usable(&context.target, node, interaction)?;
    }
    let target = &context.target;
    let Some(dialog) = target.obstacle(node) else {
        return Ok(());
    };
    if !is_from_person(target, interaction) {
        return Ok(());
    }
    let dialog = target.path(dialog);
    let advice = match strictness {
        Strictness::Lenient => {
            // One warning for each dialog, at the first input that goes behind it.
            if !context.bypassed_dialogs.contains(&dialog) {
                let id = &interaction.id;
                let warning =
                    format!("{id}: the modal dialog {dialog} is open, and input goes behind it");
                context.outcome.warnings.push(warning);
                context.bypassed_dialogs.push(dialog);
            }
            return Ok(());
        }
        Strictness::Strict => "Find out why it is open. Without --strict this is a warning.",
        Strictness::HandWritten => "Find out why it is open, or add the line that answers it.",
        Strictness::Updating => {
            "No person could do this step, so nothing was updated. Find out why the dialog is \
             open. If it is meant to be, capture again from the step before."
        }
    };
    let failure = Failure::new(codes::STATE, "a modal dialog is in the way", advice);
    let failure = failure.differing([differences::unexpected_node(&dialog)]);
    Err(failure.comparing("no modal dialog over the target", dialog))
}

/// A record that was written by hand may expect a hidden or disabled node, or expect nothing.
fn verify_usable<T: Target>(
    target: &T,
    node: T::Node,
    interaction: &Interaction,
) -> Result<(), Failure> {
    let status = target.status(node);
    let is_shown = status.shown || !target.compares_visibility(node);
    if (is_shown && status.enabled) || !is_from_person(target, interaction) {
        return Ok(());
    }
    let advice = "Nothing was updated. Add the steps that bring the target within reach.";
    let failure = Failure::new(codes::STATE, "a person could not use the target", advice);
    Err(failure.comparing("shown and enabled", status))
}
