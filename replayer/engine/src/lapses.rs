//! What a replay has left undone while it went on: a click that missed, a message that was held.
//!
//! A lapse fails a test only at the end. Until then it is a warning, which explains whatever fails
//! sooner, and a record that exploring has made still reaches the fault that it was made for.

use dacapo_format::Id;
use dacapo_protocol::Failure;
use dacapo_target::{Lapse, Target};

use crate::context::Context;

/// Notes it if the step's input may have missed its node.
pub(crate) fn note_miss<T: Target>(context: &mut Context<T>, step: &Id) {
    if let Some(mut lapse) = context.target.take_miss() {
        lapse.cause = format!("{step}: {}", lapse.cause);
        note(context, lapse);
    }
}

fn note<T>(context: &mut Context<T>, lapse: Lapse) {
    context.outcome.warnings.push(lapse.cause.clone());
    context.lapses.push(lapse);
}

/// Notes what the application has ended without.
pub(crate) fn note_undelivered<T: Target>(context: &mut Context<T>) {
    for lapse in context.target.undelivered() {
        note(context, lapse);
    }
}

/// At the end of the record, an error for the first lapse that is more than a warning.
pub(crate) fn verify_none<T: Target>(
    context: &mut Context<T>,
    is_strict: bool,
) -> Result<(), Failure> {
    let mut lapses = context.lapses.iter();
    let Some(lapse) = lapses.find(|it| it.is_certain || is_strict) else {
        return Ok(());
    };
    context.outcome.warnings.retain(|it| *it != lapse.cause);
    let mut advice = lapse.advice.to_owned();
    if !lapse.is_certain {
        advice += " Without --strict this is a warning.";
    }
    Err(Failure::new(lapse.code, &lapse.cause, advice))
}
