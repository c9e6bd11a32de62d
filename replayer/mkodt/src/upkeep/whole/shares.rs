//! What a whole has of one use of a part.

use std::sync::Arc;

use dacapo_format::answers::Moment;
use dacapo_format::{Baseline, Id, Interaction};
use dacapo_store::parts::{Inclusion, picture_name};

use crate::upkeep::draft::Draft;
use crate::upkeep::exchanges::ByStep;

/// The name of the part, without the number of its use.
pub(super) fn name_of(inclusion: &Inclusion) -> &str {
    inclusion.label.split('#').next().unwrap_or_default()
}

/// The ID that a step has within this use of a part. `None` if it is not in it.
pub(super) fn inner_id(inclusion: &Inclusion, id: &Id) -> Option<Id> {
    let key = id.key();
    let inner = Id::from(key.strip_prefix(&inclusion.label)?.strip_prefix(':')?);
    // The part's own knows the line that it is written in.
    let mut known = inclusion.part.steps().iter().map(|step| &step.id);
    Some(known.find(|it| **it == inner).cloned().unwrap_or(inner))
}

/// What a whole has of one use of a part, under the part's own IDs, names and times.
pub(super) fn share_of(inclusion: &Inclusion, whole: &Draft) -> Draft {
    let mut share = whole.clone();
    share.steps.clear();
    for step in &whole.steps {
        let Some(id) = inner_id(inclusion, &step.id) else {
            continue;
        };
        let mut inner = Interaction {
            id,
            time: step.time.map(|time| time.saturating_sub(inclusion.start)),
            ..step.clone()
        };
        let prefix = format!("{}@", inclusion.label);
        if let Some(name) = picture_name(step).and_then(|it| it.strip_prefix(&prefix)) {
            inner.data[step.data.len() - step.arguments().len()] = name.into();
        }
        share.steps.push(inner);
    }
    share.baseline = whole.baseline.as_ref().map(|it| effects_of(inclusion, it));

    let mut exchanges = ByStep::default();
    for (id, mut own) in ByStep::of(whole.answers.as_deref()).steps {
        let Some(inner) = inner_id(inclusion, &id) else {
            continue;
        };
        for exchange in own.iter_mut().filter(|it| it.moment != Moment::Timer) {
            exchange.moment = Moment::Step(inner.clone());
        }
        exchanges.steps.insert(inner, own);
    }
    share.answers = exchanges.joined(&share.steps).map(Arc::new);
    share
}

fn effects_of(inclusion: &Inclusion, whole: &Baseline) -> Baseline {
    let mut effects = whole.emptied();
    for mut block in whole.blocks.iter().cloned() {
        if let Some(id) = inner_id(inclusion, &block.id) {
            block.id = id;
        } else if !(block.is_start_up() && inclusion.is_leading()) {
            continue;
        }
        effects.blocks.push(block);
    }
    effects
}

/// New steps before a part only make it start later.
pub(super) fn is_same_but_for_times(one: &Draft, other: &Draft) -> bool {
    let untimed = |draft: &Draft| {
        let mut draft = draft.clone();
        draft.steps.iter_mut().for_each(|step| step.time = None);
        draft
    };
    untimed(one).says_the_same(&untimed(other))
}

/// Whether two runs of steps are the same but for their IDs and their times.
pub(super) fn do_the_same(one: &[Interaction], other: &[Interaction]) -> bool {
    let is_alike = |(one, other): (&Interaction, &Interaction)| {
        one.path == other.path && one.event == other.event && one.data == other.data
    };
    one.len() == other.len() && one.iter().zip(other).all(is_alike)
}
