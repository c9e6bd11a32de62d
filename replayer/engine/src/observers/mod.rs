//! The observers that a request can ask for.

mod coverage;
mod effects;
mod expected_effects;
mod interactions;
mod kept_effects;
mod mismatch;
mod pictures;
mod tracer;
pub(crate) mod update;

use dacapo_protocol::{Failure, Request};
use dacapo_target::Target;

use self::coverage::CoverageCounter;
pub(crate) use self::coverage::{control_names, used_control};
use self::effects::{EffectsCheck, EffectsGatherer, baseline_path};
use self::interactions::InteractionKeeper;
use self::kept_effects::KeptEffects;
use self::pictures::{PictureCheck, PictureGatherer};
use self::tracer::Tracer;
use crate::context::Context;
use crate::observer::Observer;
use crate::record::Record;

/// The observers of one replay, in the order in which they are told of each stage.
pub(crate) fn for_request<T: Target>(
    request: &Request,
    record: &Record,
    context: &mut Context<T>,
) -> Result<Vec<Box<dyn Observer<T>>>, Failure> {
    // Effects and pictures are compared afterwards, when the new steps are among the old.
    if request.middle.is_some() {
        return Ok(vec![Box::new(InteractionKeeper::default())]);
    }
    update::announce(request)?;
    let mut observers: Vec<Box<dyn Observer<T>>> = Vec::new();
    // The tracer comes first, so that a trace holds the step at which another observer fails.
    if let Some(trace) = &request.trace {
        observers.push(Box::new(Tracer::new(trace.clone())));
    }
    if request.effects {
        if request.after_part {
            observers.push(Box::new(KeptEffects::default()));
        } else if request.stop.is_some() {
            let path = baseline_path(request, &context.scenario);
            observers.push(Box::new(KeptEffects::open(&path, record)?));
        } else if request.update {
            observers.push(Box::new(EffectsGatherer::new(request, &context.scenario)));
        } else if let Some(check) = EffectsCheck::open(request, record, context)? {
            observers.push(Box::new(check));
        }
    } else {
        let warning = effects::unused_baseline(request, &context.scenario);
        context.outcome.warnings.extend(warning);
    }
    if request.update || record.is_journal() {
        observers.push(Box::new(PictureGatherer::new(request, record)));
    } else {
        observers.push(Box::new(PictureCheck));
    }
    if request.coverage {
        observers.push(Box::new(CoverageCounter::new()));
    }
    if request.stop.is_some() {
        observers.push(Box::new(InteractionKeeper::default()));
    }
    Ok(observers)
}
